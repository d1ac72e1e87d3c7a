// What a player has opened, or has asked to keep, plays with no network.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { writeFiles } from '../support/repository.mjs';
import { page, result, scenario, script, until } from './scenario.mjs';

const game = (words) => ({
  'index.html': page('<script src="main.js"></script>'),
  'main.js': `window.result = new Promise((resolve) => (new Worker('worker.js').onmessage = ({ data }) => resolve('${words} ' + data)))`,
  'worker.js': `fetch('levels/é 1.txt').then((reply) => reply.text()).then(postMessage)`,
  'levels/é 1.txt': 'first',
  'levels/2.txt': `second of ${words}`,
});
const TODAY_WITH_WORKER = {
  'index.html': script(`navigator.serviceWorker.register('sw.js'); window.result = navigator.serviceWorker.ready.then(() => 'today')`),
  'sw.js': `addEventListener('install', (event) => event.waitUntil(caches.open('app').then((cache) => cache.add('/'))));
    addEventListener('fetch', (event) => event.respondWith(caches.match(event.request)));`,
};

/** `gallery` has no runtime, so it sees every cache. */
const untilKept = (gallery, ...paths) => until(() => gallery.evaluate(async (paths) => (await Promise.all(paths.map((it) => caches.match(it)))).every(Boolean), paths));
const FIRST_VISIT = ['/v1/index.html', '/v1/perennial-runtime.js', '/v1/main.js', '/v1/worker.js', '/v1/levels/é 1.txt', '/versions/index.html', '/versions/offline.js', '/versions/style.css'];
const WITH_ALIAS = { old: game('old'), aliases: ['classic'] };
/** The scopes of the workers that are ready. */
const untilWorkers = (opened, ...scopes) => until(() => opened.evaluate(async (scopes) => (await Promise.all(scopes.map((it) => navigator.serviceWorker.getRegistration(it)))).every((found, index) => found?.active?.state === 'activated' && new URL(found.scope).pathname === scopes[index]), scopes));
const disabled = (opened, links) => opened.$$eval(`${links}[aria-disabled]`, (all) => all.map((link) => link.pathname));
const openList = async (opened) => (await (await opened.waitForSelector('perennial-switcher >>> nav > a')).click(), opened.waitForSelector('perennial-switcher >>> div a', { visible: true }));
const secondLevel = (opened) => opened.evaluate(() => fetch('levels/2.txt').then((reply) => reply.text(), () => 'missing'));
const status = (gallery) => gallery.$eval('[data-offline-status="/v1/"]', (it) => it.textContent);
async function press(gallery, label) {
  await until(() => gallery.$eval('[data-keep-offline="/v1/"]', (it, label) => !it.hidden && it.textContent.startsWith(label) && (it.click(), true), label));
}

scenario("one visit each is enough for a version, the gallery and today's game, also when the line stalls", { old: game('old'), current: TODAY_WITH_WORKER }, async ({ host, today, frozen }) => {
  await result(await today());
  await result(await frozen());
  await untilKept(await today('versions/'), ...FIRST_VISIT);
  for (const fault of ['down', 'stalls']) {
    Object.assign(host, { down: false, [fault]: true });
    assert.equal(await result(await frozen()), 'old first');
    assert.equal(await result(await today()), 'today');
    await (await today('versions/')).waitForSelector(fault === 'down' ? 'body[data-offline]' : '[data-keep-offline]:not([hidden])');
  }
});

scenario('offline, the gallery and the switcher show which versions are there', { old: game('old'), only: 'chromium' }, async ({ host, today, frozen }) => {
  await result(await frozen());
  await untilKept(await today('versions/'), ...FIRST_VISIT);
  host.down = true;
  const [gallery, old] = [await today('versions/'), await frozen()];
  await (await old.waitForSelector('perennial-switcher >>> nav > a')).click();
  for (const [opened, links] of [[gallery, '.card a.button'], [old, 'perennial-switcher >>> div a']]) {
    await opened.bringToFront();
    await opened.waitForSelector(`${links}[aria-disabled]`);
    assert.deepEqual(await opened.$$eval(`${links}[aria-disabled]`, (all) => all.map((link) => link.pathname)), ['/']);
  }
  host.down = false;
  for (const [opened, links] of [[old, 'perennial-switcher >>> div a'], [gallery, '.card a']]) {
    await opened.bringToFront();
    await until(async () => !(await disabled(opened, links)).length);
  }
});

scenario('a kept version has all its files, follows a replacement, and can be removed', { old: game('old'), only: 'chromium' }, async ({ host, today, frozen, repository }) => {
  const gallery = await today('versions/');
  await gallery.evaluate(() => (localStorage.level = 7));
  await press(gallery, 'Keep offline');
  await until(async () => (await status(gallery)).startsWith('Kept offline'));
  host.down = true;
  assert.equal(await secondLevel(await frozen()), 'second of old');

  writeFiles(path.join(repository.outside, 'mended'), game('mended'));
  repository.tool('archive', 'v1.0.1', '--from', '../mended', '--replace');
  Object.assign(host, { down: false, folder: repository.buildSite('next') });
  assert.equal(await result(await frozen()), 'mended first');
  await gallery.evaluate(async () => (await navigator.serviceWorker.getRegistration('/v1/')).update().then(() => {}));
  await until(() => gallery.evaluate(async () => (await (await caches.match('/v1/levels/2.txt'))?.text()) === 'second of mended'));
  host.down = true;
  assert.equal(await secondLevel(await frozen()), 'second of mended');

  await gallery.bringToFront();
  await gallery.evaluate(() => dispatchEvent(new Event('offline')));
  await until(async () => (await disabled(gallery, '.card a.button')).join() === '/');
  await press(gallery, 'Remove');
  await until(async () => !(await status(gallery)) && (await disabled(gallery, '.card a.button')).join() === '/,/v1/');
  assert.deepEqual(await gallery.evaluate(async () => [await caches.match('/v1/main.js'), localStorage.level]), [null, '7']);
});

scenario('a file that does not have its hash is not kept, and the card says so', { old: game('old'), only: 'chromium' }, async ({ host, today }) => {
  const file = path.join(host.folder, 'v1/levels/2.txt');
  fs.rmSync(file);
  fs.writeFileSync(file, 'Log in to use this network');
  const gallery = await today('versions/');
  await press(gallery, 'Keep offline');
  await until(async () => /not kept: .*levels\/2\.txt/.test(await status(gallery)));
  assert.equal(await gallery.evaluate(async () => !!(await caches.match('/v1/levels/2.txt'))), false);
});

scenario('a site that is slow to answer is not called offline, and its links work', { old: game('old'), except: 'webkit' }, async ({ host, today, frozen }) => {
  const asked = [];
  host.before = (path) => path === '/versions/online.js' && new Promise((resolve) => asked.push(resolve));
  const [gallery, old] = [await today('versions/'), await frozen()];
  await openList(old);
  await until(() => asked.length === 2);
  await new Promise((resolve) => setTimeout(resolve, 3500));
  assert.deepEqual([await gallery.$('body[data-offline]'), await disabled(gallery, '.card a'), await disabled(old, 'perennial-switcher >>> div a')], [null, [], []]);
  asked.forEach((answer) => answer());
  await (await old.$('perennial-switcher >>> div a')).click();
  await until(() => old.evaluate(() => location.pathname === '/').catch(() => false));
});

const NO_CONNECTIONS = { 'index.html': page('', `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self'">`) };
scenario('a policy that forbids requests does not make the switcher think that it is offline', { old: NO_CONNECTIONS, current: NO_CONNECTIONS, only: 'chromium' }, async ({ host, today, frozen }) => {
  for (const visit of [today, frozen]) {
    const opened = await visit();
    await Promise.all([opened.waitForResponse((it) => it.url().includes('/versions/online.js') && it.ok()), openList(opened)]);
    assert.deepEqual(await disabled(opened, 'perennial-switcher >>> div a'), []);
    host.down = true;
    await until(async () => (await opened.evaluate(() => dispatchEvent(new Event('offline'))), await disabled(opened, 'perennial-switcher >>> div a')).length);
    host.down = false;
  }
});

scenario('a download that was stopped is not shown as playable, and can be removed or finished', { old: game('old'), only: 'chromium' }, async ({ host, today, frozen }) => {
  const gallery = await today('versions/');
  const buttons = () => gallery.$$eval('.card:not(.today) button[aria-label]:not([hidden], [data-saves])', (all) => all.map((it) => it.ariaLabel.replace(/ \(.*\)/, '')));
  async function stopHalfway() {
    host.before = (path) => path === '/v1/main.js' && new Promise(() => {});
    await press(gallery, 'Keep offline');
    await untilKept(gallery, '/v1/index.html');
    await press(gallery, 'Stop');
    await until(async () => (await status(gallery)) === 'Partly on this device');
    host.before = undefined;
  }
  await stopHalfway();
  assert.deepEqual(await buttons(), ['Keep offline, v1.0.0', 'Remove offline copy, v1.0.0']);
  host.down = true;
  await until(async () => (await gallery.evaluate(() => dispatchEvent(new Event('offline'))), await disabled(gallery, '.card a.button')).includes('/v1/'));
  await gallery.click('[data-keep-offline="/v1/"] + button');
  await until(async () => !(await status(gallery)));
  assert.deepEqual(await gallery.evaluate(async () => (await caches.keys()).filter((name) => name.includes('/v1/'))), []);

  host.down = false;
  await stopHalfway();
  await press(gallery, 'Keep offline');
  await until(async () => (await status(gallery)).startsWith('Kept offline'));
  host.down = true;
  assert.equal(await result(await frozen()), 'old first');
});

scenario('a version is kept from a host that edits its pages, and their shortened links work', { old: { 'index.html': page('<a href="Help.html">help</a><script></script>'), 'Help.html': script(`window.result = 'help'`), 'hud.html': '<a href="Help.html">?</a>' }, only: 'chromium' }, async ({ host, today, frozen }) => {
  for (const file of ['index.html', 'hud.html'].map((name) => path.join(host.folder, 'v1', name))) {
    const edited = fs.readFileSync(file, 'utf8').replace('"Help.html"', "'/v1/help'");
    fs.rmSync(file);
    fs.writeFileSync(file, edited);
  }
  const gallery = await today('versions/');
  await press(gallery, 'Keep offline');
  await until(async () => /kept/i.test(await status(gallery)));
  assert.match(await status(gallery), /^Kept offline/);
  host.down = true;
  const opened = await frozen();
  await opened.click('a');
  assert.equal(await result(opened), 'help');
});

scenario('after one visit to a version, its name with no slash, its alias and the gallery work offline', WITH_ALIAS, async ({ host, today, frozen }) => {
  await result(await frozen());
  const watcher = await today('404.html');
  await untilKept(watcher, ...FIRST_VISIT, '/versions/saves.js');
  await untilWorkers(watcher, '/v1/', '/v1', '/classic', '/versions/', '/versions');
  host.down = true;
  for (const address of ['v1', 'classic', 'classic/']) {
    const opened = await today(`${address}?a=1#room`);
    assert.deepEqual([await result(opened), await opened.evaluate(() => location.search + location.hash)], ['old first', '?a=1#room'], address);
  }
  await (await today('versions')).waitForSelector('body[data-offline]');
});

const BESIDE_AN_ALIAS = { ...TODAY_WITH_WORKER, 'sw.js': `addEventListener('fetch', (event) => event.request.url.endsWith('/classics') && event.respondWith(new Response('from the worker')))` };
scenario("today's worker keeps an address that only starts as an alias does, and its players get the gallery", { ...WITH_ALIAS, current: BESIDE_AN_ALIAS }, async ({ today, frozen }) => {
  await result(await today());
  const watcher = await today('404.html');
  await untilKept(watcher, '/versions/index.html');
  await frozen();
  await untilWorkers(watcher, '/', '/classic');
  assert.equal(await (await today('classics')).evaluate(() => document.body.innerText), 'from the worker');
});
