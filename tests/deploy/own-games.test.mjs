// Every version of this repository's own game plays from hosts that are not `serve`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { launchChromium, open } from '../support/browser.mjs';
import { enterNetworkNamespace } from '../support/namespace.mjs';
import { startNginx } from '../support/nginx.mjs';
import { buildOwnSite } from '../support/own-site.mjs';
import { CHECKOUT, Repository, writeFiles } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';

const SITE = buildOwnSite();
enterNetworkNamespace();

const FROZEN = JSON.parse(fs.readFileSync(path.join(SITE, 'versions.json'))).map(({ version }) => `${version}/`);

async function assertEachPlays(t, urls) {
  const browser = await launchChromium();
  t.after(() => browser.close());
  for (const url of urls) {
    const page = await open(await browser.createBrowserContext(), url, { width: 480, height: 360 });
    await page.waitForSelector('body[data-screen="start"]');
    await page.locator('::-p-aria([name="Play"][role="button"])').click();
    await page.waitForSelector('body[data-screen="playing"][data-players="1"]');
    // A static host has no API, and a game plays alone without it.
    assert.deepEqual(page.faults.filter((fault) => !fault.includes('/api/')), [], url);
    await page.close();
  }
}

test('every version plays from nginx with the configuration that the site brings', async (t) => {
  const nginx = await startNginx(t, SITE, `include "${SITE}/_nginx.conf";`);
  assert.ok(FROZEN.includes('v1/'));
  await assertEachPlays(t, ['', ...FROZEN].map((folder) => nginx.url + folder));
});

test('every frozen version plays from a plain static server, on a site that has moved to a subpath', async (t) => {
  const repository = new Repository(t);
  fs.cpSync(path.join(CHECKOUT, 'archive'), path.join(repository.root, 'archive'), { recursive: true });
  writeFiles(repository.root, { 'index.html': '<!doctype html><title>today</title>', 'perennial.toml': 'base = "/games/orbita/"' });
  repository.tool('deploy', '--to', '../www');
  const host = await staticHost(t, path.join(repository.outside, 'www'), '/games/orbita/');
  await assertEachPlays(t, FROZEN.map((folder) => host.url + folder));
  assert.deepEqual(host.requests.filter((asked) => !/^\/(games\/orbita\/|api\/|favicon)/.test(asked)), []);
});

test('a wrong address gets the page for one, from nginx and from a host with no rules', async (t) => {
  const [nginx, host] = [await startNginx(t, SITE, `include "${SITE}/_nginx.conf";`), await staticHost(t, SITE)];
  host.sendsNotFoundPage = true;
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const wrong = ['verisons/', 'typo', 'plankton/typo/', ...FROZEN.flatMap((folder) => [`${folder}typo/`, `${folder}typo`])];
  for (const url of [nginx.url, host.url].flatMap((site) => wrong.map((rest) => site + rest))) {
    assert.equal((await page.goto(url)).status(), 404, url);
    assert.match(await page.evaluate(() => document.body.innerText), /Nothing to play here/, url);
  }
  // No game of ours has routes, so nothing on that page leads away from it.
  assert.doesNotMatch(fs.readFileSync(path.join(SITE, '404.html'), 'utf8'), /not-found\.js/);
});
