// What a player does on any game's page.
import { open } from './browser.mjs';

export const reach = (page, mark, value) => page.waitForSelector(`body[data-${mark}="${value}"]`);
export const text = (page, selector) => page.$eval(selector, (element) => element.textContent);
export const click = (page, name) => page.locator(`::-p-aria([name="${name}"][role="button"])`).click();

/** Opens `url` as a new visitor, until the test `t` ends. */
export async function arrive(t, browser, url, viewport) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  const page = await open(context, url, viewport);
  page.setDefaultTimeout(90_000);
  await reach(page, 'screen', 'start');
  return page;
}
