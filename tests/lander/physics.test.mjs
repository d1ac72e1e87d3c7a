// The physics engine in the built site.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { launchChromium, open } from '../support/browser.mjs';
import { buildOwnSite } from '../support/own-site.mjs';
import { staticHost } from '../support/static-host.mjs';
import { SMALL_WINDOW, openModule, recording } from './page.mjs';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

test('the native server and the wasm client have the same checksums through 10,000 steps with collisions', async (t) => {
  const { frames, checksums, collisions } = recording('battle');
  assert.deepEqual(new Set(collisions), new Set(['Blast(Small)', 'Blast(Big)', 'Bump', 'Wreck', 'Landing']));

  const page = await openModule(browser, (await staticHost(t, buildOwnSite())).url);
  const settled = await page.evaluate((heard) => {
    const client = window.lander.Playback.start();
    return [...new Map(heard.map(([now, frame]) => (client.hear(now, new Uint8Array(frame)), [...client.settled()])))];
  }, frames);
  assert.ok(settled.length > 500 && settled.at(-1)[0] >= 10_000, `${settled.length} steps, up to ${settled.at(-1)}`);
  assert.deepEqual(settled.filter(([step, checksum]) => checksums[step] !== checksum).slice(0, 3), []);
  t.diagnostic(`${settled.length} checksums, ${collisions.length} collisions`);
});

test('no other game downloads the physics engine', async (t) => {
  const site = buildOwnSite();
  const games = ['', ...fs.readdirSync(site).filter((name) => fs.existsSync(path.join(site, name, 'pkg'))).map((name) => `${name}/`)];
  const downloaders = [];
  for (const game of games) {
    const host = await staticHost(t, site);
    const page = await open(browser, host.url + game, SMALL_WINDOW);
    await page.waitForSelector('::-p-aria([name="Play"][role="button"])');
    await page.waitForNetworkIdle();
    await page.close();
    const files = host.requests.map((request) => path.join(site, request)).filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
    assert.ok(files.some((file) => file.endsWith('.wasm')));
    // A module names the source files of its crates, for its panics.
    if (files.some((file) => /(rapier|parry)2d/.test(fs.readFileSync(file, 'latin1')))) downloaders.push(game);
  }
  assert.deepEqual(downloaders, ['lander/']);
});
