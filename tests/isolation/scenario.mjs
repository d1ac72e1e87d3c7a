// A small game frozen as v1 with a newer one at the root, opened in Chromium and in Firefox, or else in WebKit.
import path from 'node:path';
import { after, test } from 'node:test';
import { launchChromium, launchFirefox, open } from '../support/browser.mjs';
import { Repository, writeFiles } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';
import { launchWebKit } from '../support/webkit.mjs';

export { until };

const LAUNCHERS = process.env.PERENNIAL_TEST_WEBKIT ? { webkit: launchWebKit } : { chromium: launchChromium, firefox: launchFirefox };
const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

export const page = (body = '', head = '') => `<!doctype html><html><head><meta charset="utf-8">${head}<title>game</title></head><body>${body}</body></html>`;
export const script = (code) => page(`<script>${code}</script>`);
export const BLANK = { 'index.html': page() };

/** What the page's own script leaves in `window.result`. */
export async function result(opened) {
  await until(() => opened.evaluate(() => 'result' in window).catch(() => false));
  return opened.evaluate(() => window.result);
}

/** Waits until the frozen versions' writes have reached the database. `gallery` has no runtime, so it sees the stored keys. */
export const journalIsEmpty = (gallery) => until(() => gallery.evaluate(async () => (await indexedDB.databases()).length && !Object.keys(localStorage).some((key) => key.includes('journal'))));

/**
 * Runs `code`, which leaves the page, and does not wait for the next one. Give the tab no `goto` or
 * `reload` afterwards: in Firefox they never return if a navigation of the page's own overlaps theirs.
 */
export const setOff = (opened, code) => opened.evaluate(`void setTimeout(() => { ${code} })`);

/**
 * `earlier` says how v1 was deployed while it was the current game: 'by hand' or 'by the tool'.
 * `frozenUnder` holds the settings at the time of freezing, where they were others than today's.
 */
export function scenario(name, game, check) {
  const { old = BLANK, current = BLANK, settings = '', frozenUnder = settings, base = '/', aliases = [], earlier, only, except } = game;
  const kinds = Object.keys(LAUNCHERS).filter((kind) => kind === (only ?? kind) && kind !== except);
  if (!kinds.length) return;
  test(name, async (t) => {
    const repository = new Repository(t);
    repository.release('v1.0.0', old);
    const earlierSite = path.join(repository.outside, 'earlier');
    if (earlier === 'by the tool') repository.buildSite('earlier');
    if (earlier === 'by hand') writeFiles(earlierSite, old);
    repository.release('v2.0.0', { ...current, 'perennial.toml': frozenUnder });
    repository.tool('archive', 'v1.0.0');
    for (const alias of aliases) repository.tool('alias', 'v1', alias);
    writeFiles(repository.root, { 'perennial.toml': settings });
    const folder = repository.buildSite();

    for (const kind of kinds) {
      await t.test(kind, async (t) => {
        const host = await staticHost(t, folder, base);
        const context = await (await (browsers[kind] ??= LAUNCHERS[kind]())).createBrowserContext();
        t.after(() => context.close());
        const visit = (rest = '', viewport) => open(context, host.url + rest, viewport);
        await check({
          t,
          kind,
          host,
          context,
          repository,
          today: visit,
          frozen: (rest = '', viewport) => visit(`v1/${rest}`, viewport),
          /** Visits the root as it was before v2 came out. */
          async beforeRelease(play) {
            host.folder = earlierSite;
            const opened = await visit();
            await play(opened);
            await opened.close();
            host.folder = folder;
          },
        });
      });
    }
  });
}
