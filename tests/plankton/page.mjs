// Plankton's page, as a player sees it.
import { once } from 'node:events';
import WebSocket from 'ws';
import { open } from '../support/browser.mjs';
import { until } from '../support/until.mjs';

export const SMALL_WINDOW = { width: 400, height: 400 };

export const reach = (page, mark, value) => page.waitForSelector(`body[data-${mark}="${value}"]`);
export const text = (page, selector) => page.$eval(selector, (element) => element.textContent);
export const click = (page, name) => page.locator(`::-p-aria([name="${name}"][role="button"])`).click();
export const shows = (page, selector, pattern) => until(async () => pattern.test(await text(page, selector)));
export const blob = (page) => page.$eval('body', (body) => body.dataset.blob);

/** Where the chart has the player, in units. */
export const place = (page) => page.$eval('#chart', ({ style }) => ['--x', '--y'].map((axis) => parseFloat(style.getPropertyValue(axis)) * 30));

/** The names and notes under the players' blobs that are on the screen. */
export const players = (page) => page.$$eval('#labels :not(.grazer)', (labels) => labels.map((label) => [label.textContent, label.dataset.note]));

/** Opens `url` as a new visitor, until the test `t` ends. */
export async function visit(t, browser, url, viewport = SMALL_WINDOW) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  const page = await open(context, url, viewport);
  page.setDefaultTimeout(90_000);
  await reach(page, 'screen', 'start');
  return page;
}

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
