// Combat Lander's page, as a player sees it.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { open } from '../support/browser.mjs';
import { arrive, click, reach } from '../support/game-page.mjs';
import { CHECKOUT } from '../support/repository.mjs';

export { click, reach, text } from '../support/game-page.mjs';

export const SMALL_WINDOW = { width: 480, height: 300 };
export const PHONE = { width: 320, height: 560, isMobile: true, hasTouch: true };

export const visit = (t, browser, url, viewport = SMALL_WINDOW) => arrive(t, browser, url, viewport);

/** Goes into the lobby of the room that `url` names, or of a new one. */
export async function enter(t, browser, url, name, viewport) {
  const page = await visit(t, browser, url, viewport);
  await page.type('#name', name);
  await click(page, 'Play');
  await reach(page, 'screen', 'lobby');
  return page;
}

export const gauge = (page, id) => page.$eval(`#${id}`, (element) => Number(element.ariaValueNow));

/** Each row of a roster, as its name, status and score. */
export const roster = (page, id) => page.$$eval(`#${id} li`, (rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));

/** What the native server sends to one who watches. `kind` is `battle` or `crowd`. */
export function recording(kind, profile = 'debug') {
  return JSON.parse(execFileSync(path.join(CHECKOUT, 'target', profile, 'lander-recording'), [kind], { maxBuffer: 1 << 26 }));
}

/** Opens an empty page that has the site's own wasm module as `lander`. */
export async function openModule(browser, site) {
  const page = await open(browser, `${site}lander/icon.svg`, SMALL_WINDOW);
  await page.evaluate(async (url) => {
    window.lander = await import(url);
    await window.lander.default();
  }, `${site}lander/pkg/lander_web.js`);
  return page;
}
