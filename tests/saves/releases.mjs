// A game that is released again and again, and one player who comes back to it.
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { result, script, until } from '../isolation/scenario.mjs';
import { launchChromium, launchFirefox, open } from '../support/browser.mjs';
import { Repository } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';

const LAUNCHERS = { chromium: launchChromium, firefox: launchFirefox };
const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (browser) => (await browser).close())));

/** An idle game that digs as much gold as the query says, loses it all if `format` is new, and saves as it leaves. */
export const miner = (format, more = '') => script(`
  let save = JSON.parse(localStorage.save ?? '{"format":${format},"gold":0}');
  if (save.format < ${format}) save = { format: ${format}, gold: 0 };
  save.gold += Number(location.search.slice(1));
  (onpagehide = () => void (localStorage.save = JSON.stringify(save)))();
  ${more};
  window.result = save.gold;`);

/** For a page: `inSlots(mode, use)` on the database `name`. */
export const SLOTS = `const inSlots = (name, mode, use) => new Promise((resolve, reject) => Object.assign(indexedDB.open(name), {
  onupgradeneeded: ({ target }) => target.result.createObjectStore('slots'),
  onsuccess({ target: { result: database } }) {
    const transaction = database.transaction('slots', mode);
    const request = use(transaction.objectStore('slots'));
    database.close();
    Object.assign(transaction, { oncomplete: () => resolve(request.result ?? null), onabort: () => reject(transaction.error) });
  },
}));`;

export const says = (gallery, words) => until(() => gallery.$eval('[data-part=status]', (it, words) => it.textContent.includes(words), words));
export const press = (tab, text) => tab.locator(`#saves button::-p-text(${text})`).click();
export const confirm = async (gallery, words) => (await gallery.locator('[data-part=replace]').click(), says(gallery, words));
export const shows = (tab, value) => until(() => tab.evaluate((value) => window.result === value, value).catch(() => false));
export const offerIn = (tab) => tab.evaluate(() => document.querySelector('perennial-offer')?.shadowRoot.textContent).catch(() => {});

/** `releases` has each tag's page. Each is built into a site with the earlier lines frozen, which `play` deploys in turn. */
export function story(name, { releases, settings = '', base = '/', kinds = ['chromium'] }, play) {
  test(name, async (t) => {
    const repository = new Repository(t);
    const sites = {};
    for (const [tag, html] of Object.entries(releases)) {
      repository.release(tag, { 'index.html': `${html}<!-- ${tag} -->`, 'perennial.toml': `base = "${base}"\n${settings}` });
      if (tag.endsWith('.0.0')) repository.tool('archive', tag);
      sites[tag] = repository.buildSite(tag);
    }
    for (const kind of kinds) {
      await t.test(kind, async (t) => {
        const host = await staticHost(t, undefined, base);
        const context = await (await (browsers[kind] ??= LAUNCHERS[kind]())).createBrowserContext();
        t.after(() => context.close());
        const enter = (rest = '', viewport) => open(context, new URL(rest, host.url).href, viewport);
        async function visit(rest, inPage) {
          const tab = await enter(rest);
          const found = await result(tab).then((value) => (inPage ? tab.evaluate(inPage) : value));
          await tab.close();
          return found;
        }
        /** The text of the file that the open dialog exports. */
        async function exported(gallery) {
          const downloadPath = fs.mkdtempSync(path.join(repository.outside, 'downloads'));
          await context.setDownloadBehavior({ policy: 'allow', downloadPath });
          await gallery.click('[data-part=export]');
          const read = (name) => (name.endsWith('.json') ? fs.readFileSync(path.join(downloadPath, name), 'utf8') : '');
          return until(() => fs.readdirSync(downloadPath).map(read).join(''));
        }
        await play({ t, kind, host, context, repository, sites, enter, visit, exported, deploy: (tag) => void (host.folder = sites[tag]) });
      });
    }
  });
}
