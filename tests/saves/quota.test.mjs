// Each version can store what it could on a domain of its own, and has it when its first script runs.
import assert from 'node:assert/strict';
import { journalIsEmpty, page, result, scenario, script, setOff, until } from '../isolation/scenario.mjs';

/** Stores all that fits, and gives its length. */
function fill(letter) {
  // Browsers allow 5 × 2²⁰ characters, less the key.
  let length = 5 * 2 ** 20 - 16;
  for (let step = 8; step; step >>= 1) {
    try {
      localStorage.setItem('world', letter.repeat(length + step));
      length += step;
    } catch (error) {
      if (error.name !== 'QuotaExceededError') throw error;
    }
  }
  return length;
}

const REPORTS = { 'index.html': script(`window.result = [localStorage.world?.[0], localStorage.world?.length]`) };

scenario('both games get all the room that the browser gives, whichever fills it first', { old: REPORTS, current: REPORTS }, async ({ host, today }) => {
  const tab = await today('versions/');
  const room = await tab.evaluate(fill, 'x');
  assert.equal(room, 5 * 2 ** 20 - 'world'.length);
  await tab.evaluate(() => localStorage.clear());
  for (const [path, letter] of [['v1/', 'a'], ['', 'b'], ['v1/', 'c']]) {
    await tab.goto(host.url + path);
    assert.equal(await tab.evaluate(fill, letter), room, `/${path}`);
  }
  for (const [path, letter] of [['', 'b'], ['v1/', 'c']]) {
    await tab.goto(host.url + path);
    assert.deepEqual(await result(tab), [letter, room]);
  }
});

scenario('a write made as the page goes away is kept, with or without room for the journal', { old: REPORTS }, async ({ kind, today, frozen }) => {
  for (const [letter, length] of [['a', 10], ['b', 20], ['c', 2_000_000]]) {
    const tab = await frozen();
    const write = `void (localStorage.world = '${letter}'.repeat(${length}))`;
    await tab.evaluate(`addEventListener('pagehide', () => ${write})`);
    // With no room for the journal it takes a transaction, which only Chromium starts for a tab that is closing.
    // Firefox may cut any handler short in such a tab.
    await (kind === 'chromium' || (kind === 'webkit' && letter === 'a') ? tab.close() : tab.reload());
    await until(async () => {
      const next = await frozen();
      const found = await result(next);
      await next.close();
      return found.join() === [letter, length].join();
    });
    if (letter === 'a') await (await today()).evaluate(fill, 'x');
  }
});

scenario('a long value comes back whole, and a shorter one leaves none of it behind', { old: REPORTS }, async ({ frozen, today }) => {
  const [tab, gallery] = [await frozen(), await today('versions/')];
  for (const length of [50_001, 16_000, 0]) {
    await tab.evaluate((length) => void (localStorage.world = 'a' + '😀'.repeat(length)), length);
    await journalIsEmpty(gallery);
    await tab.reload();
    await result(tab);
    assert.ok(await tab.evaluate((length) => localStorage.world === 'a' + '😀'.repeat(length), length));
  }
});

const ORDER = `const order = (window.order ??= []); order.push([document.currentScript?.id, localStorage.level, document.readyState].join())`;
const ORDERED = {
  'index.html': page(`<script id="inline">${ORDER}; document.write('<p>written'); onload = () => (window.result = [order, document.scripts.length, document.body.innerText.trim()])</script>`, '<script id="deferred" defer src="a.js"></script><script id="first" src="a.js"></script>').replace('const order', 'var order'),
  'a.js': `{ ${ORDER} }`,
  'page.xhtml': '<html xmlns="http://www.w3.org/1999/xhtml"><body><script>localStorage.level = Number(localStorage.level ?? 0) + 1; window.result = localStorage.level</script></body></html>',
};

scenario('scripts wait for the saves, and run in their own order', { old: ORDERED }, async ({ frozen }) => {
  const tab = await frozen();
  await tab.evaluate(() => (localStorage.level = 4));
  await tab.reload();
  assert.deepEqual(await result(tab), [['first,4,loading', 'inline,4,loading', 'deferred,4,interactive'], 3, 'written']);
});

/** Until `window.isBusy` is taken away. */
function keepVaultBusy() {
  window.isBusy = true;
  return new Promise((resolve) => {
    indexedDB.open('perennial_-__vault').onsuccess = ({ target }) => {
      const store = target.result.transaction('saves', 'readwrite').objectStore('saves');
      const ask = () => window.isBusy && (store.count().onsuccess = ask);
      resolve(void ask());
    };
  });
}

const UNDER_A_POLICY = {
  // A version that keeps its own service worker has none of ours to hold its page.
  settings: '[versions.v1]\nkeep_service_worker = true',
  old: { 'index.html': page('<script src="a.js"></script>'), 'a.js': 'window.result = localStorage.level', _headers: "/*\n  Content-Security-Policy: script-src 'self'\n" },
};
const MOST_WAITING_REQUESTS = 16;

scenario('they wait under a policy that allows only scripts of the site, with few requests', UNDER_A_POLICY, async ({ host, context, frozen, today }) => {
  const [first, gallery] = [await frozen(), await today('versions/')];
  await first.evaluate(() => (localStorage.level = 4));
  await journalIsEmpty(gallery);
  await gallery.evaluate(keepVaultBusy);
  host.headers = { 'content-security-policy': "script-src 'self'" };
  host.requests.length = 0;
  const tab = await context.newPage();
  await setOff(tab, `location.href = '${host.url}v1/'`);
  const waits = () => host.requests.filter((asked) => asked === '/versions/wait.js').length;
  await until(() => waits() >= MOST_WAITING_REQUESTS);
  // A page that went on asking would do so while these are answered.
  for (let turn = 0; turn < MOST_WAITING_REQUESTS; turn += 1) await gallery.evaluate(() => fetch('catalog.json').then(() => {}));
  assert.equal(waits(), MOST_WAITING_REQUESTS);
  await gallery.evaluate(() => delete window.isBusy);
  assert.equal(await result(tab), '4');
});

scenario('an XML page, which cannot wait, starts again with its saves', { old: ORDERED }, async ({ host, today, frozen }) => {
  await (await frozen()).evaluate(() => (localStorage.level = 4));
  const tab = await today();
  await setOff(tab, `location.href = '${host.url}v1/page.xhtml'`);
  await until(() => tab.evaluate(() => window.result === '5').catch(() => false));
  const other = await frozen();
  await until(() => other.evaluate(() => localStorage.level === '5'));
});
