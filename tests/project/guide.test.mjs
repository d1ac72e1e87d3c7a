// A developer follows the guide from adopting to leaving, while one player plays on.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { launchChromium } from '../support/browser.mjs';
import { portal } from '../support/portal.mjs';
import { CHECKOUT, writeFiles } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';
import { Reader, blocksOf } from './guide.mjs';

const game = (name, code = '') => ({ 'index.html': `<!doctype html><title>Kite</title><h1>${name}</h1><script>localStorage.gold ??= 5; ${code}</script>` });

test('each page of the guide does what it says', async (t) => {
  const reader = new Reader(t, { 'v1.0.0': game('one'), 'v2.0.0': game('two') });
  const [host, browser] = [await staticHost(t, reader.live()), await launchChromium()];
  t.after(() => browser.close());
  const tab = await browser.newPage();
  const follow = (...page) => (reader.follow(...page), (host.folder = reader.live()));
  const shown = () => tab.evaluate(() => `${document.querySelector('h1').textContent} ${localStorage.gold}`);
  const visit = (rest) => tab.goto(host.url + rest).then(shown);
  const setGold = (gold) => tab.evaluate((it) => (localStorage.gold = it), gold);
  const press = (words) => tab.locator(`::-p-aria([name="${words}"][role="button"])`).click();
  await visit('');
  await setGold(500);

  follow('adopt');
  assert.equal(await visit(''), 'two 500');

  writeFiles(reader.outside, { 'jam/index.html': game('jam')['index.html'] });
  reader.run('python3', '-m', 'zipfile', '-c', '../jam.zip', '../jam');
  follow('old-versions');
  assert.deepEqual([await visit('v1/'), await visit('v0.9/')], ['one 500', 'jam 500']);
  assert.ok(fs.readdirSync(host.folder).some((name) => /^v20\d\d$/.test(name)));

  writeFiles(reader.root, game('three', 'if (localStorage.gold > 100) localStorage.gold = 0'));
  follow('preview', 0);
  assert.deepEqual([await visit('preview/beta/'), await visit('')], ['three 0', 'two 500']);
  follow('preview', 1);
  assert.ok(!fs.existsSync(path.join(host.folder, 'preview')));

  reader.git('commit', '-qam', 'Boats');
  follow('release');
  assert.equal(await visit(''), 'three 0');
  follow('roll-back');
  assert.equal(await visit(''), 'two 0');
  await tab.evaluate(`void (async () => { ${blocksOf('rescue-saves', 'js')[0].code.replace('backups[0]', 'backups[1]')} })()`);
  await until(async () => (await shown().catch(() => '')) === 'two 500');

  reader.follow('itch');
  const itch = await portal(t);
  await tab.goto(itch.upload(path.join(reader.outside, 'kite.zip'))('v1/index.html'));
  assert.equal(await tab.frames()[1].$eval('h1', (title) => title.textContent), 'one');

  await visit('v1/');
  await setGold(77);
  const workers = () => tab.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).map(({ scope }) => new URL(scope).pathname));
  const ownSite = (kept) => writeFiles((host.folder = path.join(reader.outside, kept)), game('four'));
  reader.follow('leave', 0);
  ownSite('keep');
  assert.deepEqual([await visit('v1/'), await visit('')], ['one 77', 'four 500']);
  await until(async () => (await workers()).filter((scope) => /^\/v1\/?$/.test(scope)).length === 2);

  reader.follow('leave', 1);
  ownSite('keep-saves');
  for (const rest of ['v1/', 'v1']) await tab.goto(host.url + rest).catch(() => {});
  await visit('');
  await until(async () => !(await workers()).some((scope) => /^\/v1\/?$/.test(scope)));
  await until(() => tab.evaluate(async () => !(await caches.keys()).some((name) => name.includes(' /v1/'))));
  await tab.goto(`${host.url}versions/`);
  await press('Saves of every version');
  await tab.locator('::-p-xpath(//li[contains(., "v1,")]//button)').click();
  await press('Continue in today’s game');
  await tab.waitForSelector('::-p-text(now has your progress)');
  assert.equal(await visit(''), 'four 77');
});

test('every link in the manual leads to a file, and to a heading that it has', () => {
  const pages = ['README.md', 'CHANGELOG.md', ...fs.readdirSync(path.join(CHECKOUT, 'docs'), { recursive: true }).map((name) => `docs/${name}`)];
  const textOf = (file) => fs.readFileSync(file, 'utf8').replaceAll(/^```[^]*?^```/gm, '');
  const anchorsOf = (file) => [...textOf(file).matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase().replaceAll(/[^\p{L}\d _-]/gu, '').replaceAll(' ', '-'));
  const broken = pages.filter((page) => page.endsWith('.md')).flatMap((page) => {
    const from = path.join(CHECKOUT, page);
    const isBroken = ([, target, anchor]) => {
      const file = target ? path.join(path.dirname(from), target) : from;
      return !fs.existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    };
    return [...textOf(from).matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)].filter(isBroken).map(([link]) => `${page} ${link}`);
  });
  assert.deepEqual(broken, []);
});
