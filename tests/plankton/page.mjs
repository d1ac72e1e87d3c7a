// Plankton's page, as a player sees it.
import { once } from 'node:events';
import WebSocket from 'ws';
import { arrive, click, text } from '../support/game-page.mjs';
import { until } from '../support/until.mjs';

export { click, reach, text } from '../support/game-page.mjs';

export const SMALL_WINDOW = { width: 400, height: 400 };

export const shows = (page, selector, pattern) => until(async () => pattern.test(await text(page, selector)));
export const blob = (page) => page.$eval('body', (body) => body.dataset.blob);

/** Where the chart has the player, in units. */
export const place = (page) => page.$eval('#chart', ({ style }) => ['--x', '--y'].map((axis) => parseFloat(style.getPropertyValue(axis)) * 30));

/** The names and notes under the players' blobs that are on the screen. */
export const players = (page) => page.$$eval('#labels :not(.grazer)', (labels) => labels.map((label) => [label.textContent, label.dataset.note]));

export const visit = (t, browser, url, viewport = SMALL_WINDOW) => arrive(t, browser, url, viewport);

export async function play(page, name) {
  await page.locator('::-p-aria(Name)').fill(name);
  await click(page, 'Play');
  await page.waitForSelector('body[data-screen="playing"][data-blob] #labels .own');
  return page;
}

/** A spectator with no page, who takes a seat until the test `t` ends. */
export async function sitIn(t, site, code) {
  const socket = new WebSocket(`${site}rooms/plankton/${code}?protocol=1`);
  t.after(() => socket.terminate());
  await once(socket, 'open');
  socket.send(Buffer.from([0]));
  await once(socket, 'message');
  return socket;
}
