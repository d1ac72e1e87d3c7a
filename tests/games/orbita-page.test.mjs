// Today's Órbita for one player, from a host that has nothing but its files.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, before, test } from 'node:test';
import { PHONE, assertReloadKeepsPlanet, launchPlainBrowser, play, press, reach, reads, roam, saves, text, visit, waitFor } from '../support/orbita.mjs';
import { buildOwnSite } from '../support/own-site.mjs';
import { temporaryFolder, writeFiles } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';

const SITE = buildOwnSite();
const ALONE = '[data-screen="playing"][data-players="1"][data-role="host"]';

let browser;
before(async () => (browser = await launchPlainBrowser()));
after(() => browser.close());

async function visitSite(t, address = '', options = {}) {
  return visit(t, browser, (await staticHost(t, SITE)).url + address, options);
}

test('a link to a room says that no relay answers, and offers a game alone', async (t) => {
  const page = await visitSite(t, '#ab cd');
  assert.equal(await page.$eval('#room', (field) => field.value), 'ABCD');
  await play(page);
  await reads(page, '#headline', 'No relay answers');
  await press(page, 'Play alone');
  await reach(page, ALONE);
  await reads(page, '#company', 'nobody can join');
  assert.deepEqual(page.faults, []);
});

test('a game alone goes on after a reload, with its planet', async (t) => {
  const page = await play(await visitSite(t));
  await reach(page, ALONE);
  await assertReloadKeepsPlanet(page, ALONE);
});

test('while the relay hangs, Invite gives no link', async (t) => {
  const host = await staticHost(t, SITE);
  host.before = (path) => path === '/api/relay' && new Promise(() => {});
  const page = await play(await visit(t, browser, host.url));
  await reach(page, ALONE);
  await press(page, 'Invite');
  await reads(page, '#log', 'relay');
  assert.doesNotMatch(await text(page, '#log'), /friend/);
});

test('on a narrow phone the longest line of chat shows whole, and earlier ones can be scrolled to', async (t) => {
  const page = await play(await visitSite(t, '', { viewport: PHONE }));
  await reach(page, ALONE);
  for (const letter of 'MW') {
    await page.$eval('#say', (field, line) => ((field.value = line), field.focus()), letter.repeat(160));
    await page.keyboard.press('Enter');
    await reads(page, '#log', letter.repeat(160));
  }
  const isWhole = (line) => page.$eval(line, (it) => {
    const [own, log] = [it, it.parentElement].map((element) => element.getBoundingClientRect());
    return own.top >= log.top - 1 && own.bottom <= log.bottom + 1 && own.top >= 0;
  });
  assert.deepEqual([await isWhole('#log :first-child'), await isWhole('#log :last-child')], [false, true]);
  await page.tap('#say');
  await page.hover('#log');
  await page.mouse.wheel({ deltaY: -1000 });
  await until(() => isWhole('#log :first-child'));
});

test('a room code that is none is refused, in a link and when typed', async (t) => {
  const page = await visitSite(t, '#<b>');
  assert.match(await text(page, '#fault'), /^This link names no room/);
  await page.type('#room', 'órbita');
  await play(page);
  assert.match(await text(page, '#fault'), /^A room code has/);
  await reach(page, '[data-screen="start"]');
});

test('a finger steers, and the name is saved beside the level of an earlier release', async (t) => {
  const page = await visitSite(t, '', { viewport: PHONE, prepare: () => localStorage.setItem('orbita.level', '2') });
  await reach(await play(page, 'Íñigo'), ALONE);
  const touch = await page.touchscreen.touchStart(160, 380);
  for (let angle = 0; !(await page.$eval('#growth', (bar) => bar.value > 0.03)); angle += 0.02) {
    await touch.move(160 + 60 * Math.cos(angle), 380 + 60 * Math.sin(angle));
  }
  assert.equal(await text(page, '#level'), '2');
  assert.deepEqual(await saves(page), ['Íñigo', '2']);
  assert.deepEqual(page.faults, []);
});

test('a new level is saved', { timeout: 240_000 }, async (t) => {
  // The page's clock and its worker's run fast together, so that a level is short.
  const hurry = `{ const now = performance.now.bind(performance), later = setTimeout;
    performance.now = () => now() * 5; globalThis.setTimeout = (call, wait) => later(call, wait / 5); }`;
  const host = await staticHost(t, copyOfSite(t));
  for (const file of ['main.js', 'host.js']) writeFiles(host.folder, { [file]: hurry + fs.readFileSync(`${SITE}/${file}`) });
  const page = await play(await visit(t, browser, host.url));
  await roam(page);
  await waitFor(page, () => Number(localStorage.getItem('orbita.level')) >= 2);
});

function copyOfSite(t) {
  const folder = temporaryFolder(t);
  fs.cpSync(SITE, folder, { recursive: true });
  return folder;
}

test('the app can be installed, plays offline, and never shows what is out of date', async (t) => {
  const host = await staticHost(t, copyOfSite(t));
  // A private window cannot install.
  const page = await visit(t, browser, host.url, { context: browser.defaultBrowserContext() });
  t.after(() => page.close());
  await page.evaluate(() => navigator.serviceWorker.ready);
  assert.deepEqual(host.requests.filter((path) => /^\/(plankton|lander|v\d)/.test(path)), []);
  assert.deepEqual(await (await page.createCDPSession()).send('Page.getInstallabilityErrors'), { installabilityErrors: [] });

  await page.reload();
  const fetched = (path) => page.evaluate((url) => fetch(url).then((answer) => answer.text(), () => 'failed'), path);
  const others = ['plankton/main.js', 'lander/index.html', 'rooms', 'api/turn'];
  for (const content of ['/* one */', '/* two */']) {
    for (const path of ['base.css', ...others]) {
      writeFiles(host.folder, { [path]: content });
      assert.equal(await fetched(path), content, path);
    }
  }
  writeFiles(host.folder, { 'base.css': fs.readFileSync(`${SITE}/base.css`) });
  await page.reload();
  await reach(page, '[data-screen="start"]');

  host.down = true;
  for (const path of others) assert.equal(await fetched(path), 'failed', path);
  await page.goto(`${host.url}?from=home`);
  await reach(page, '[data-screen="start"]');
  await reach(await play(page), ALONE);
});

test("a first visit to a frozen release starts from today's name and level, and cannot change them", async (t) => {
  const today = await visitSite(t);
  const [context, site] = [today.browserContext(), today.url()];
  await today.evaluate(() => localStorage.setItem('orbita.level', '7'));
  await today.reload();
  await reach(today, '[data-screen="start"]');
  await reach(await play(today, 'Íñigo'), ALONE);
  await today.close();

  const playsOnAs = async (page, name) => {
    assert.equal(await page.$eval('#name', (field) => field.value), 'Íñigo');
    await page.$eval('#name', (field) => (field.value = ''));
    await play(page, name);
    await reach(page, '[data-screen="playing"]');
    await reads(page, '#level', '7');
  };
  for (const release of ['v1/', 'v2/']) {
    const page = await visit(t, browser, site + release, { context });
    await playsOnAs(page, 'Someone else');
    await page.evaluate(() => localStorage.setItem('orbita.level', '40'));
    assert.deepEqual(await saves(page), ['Someone else', '40']);
    await page.evaluate(() => localStorage.clear());
    await page.close();
  }
  const again = await visit(t, browser, site, { context });
  assert.deepEqual(await saves(again), ['Íñigo', '7']);
  await playsOnAs(again, 'Íñigo');
});
