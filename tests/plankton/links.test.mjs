import assert from 'node:assert/strict';
import test from 'node:test';
import { launchChromium, open } from '../support/browser.mjs';
import { serveOwnSite } from '../support/own-site.mjs';
import { SMALL_WINDOW, reach } from './page.mjs';

const GAMES = { Órbita: '', Plankton: 'plankton/', 'Combat Lander': 'lander/' };

test("each game's start card leads to the others, and to the gallery", async (t) => {
  const [{ url }, browser] = [await serveOwnSite(t, { backends: true }), await launchChromium()];
  t.after(() => browser.close());
  const page = await open(browser, url, SMALL_WINDOW);
  const expected = Object.entries({ ...GAMES, 'All versions': 'versions/' }).map(([name, folder]) => [name, url + folder]);
  for (const next of ['Plankton', 'Combat Lander', 'Órbita']) {
    await reach(page, 'screen', 'start');
    assert.deepEqual(await page.$$eval('nav.games a', (links) => links.map((link) => [link.textContent, link.href])), expected);
    await Promise.all([page.waitForNavigation(), page.locator(`nav.games ::-p-text(${next})`).click()]);
    assert.equal(await page.title(), next);
  }
});
