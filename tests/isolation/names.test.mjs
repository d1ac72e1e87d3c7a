// Databases, caches, cookies, files, channels and locks are each version's own, in workers too.
import assert from 'node:assert/strict';
import { page, scenario, until } from './scenario.mjs';

/** Lists what is there, takes it all away, then leaves one thing of each kind named `name`. */
async function replaceEverything(name) {
  const settle = (request) => new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));
  const root = await navigator.storage?.getDirectory();
  const found = {
    databases: (await indexedDB.databases()).map((database) => database.name),
    caches: await caches.keys(),
    matched: await (await caches.match('https://example.com/shared'))?.text() ?? null,
    files: (await Array.fromAsync(root ?? [])).map(([file]) => file),
  };
  for (const database of found.databases) await settle(indexedDB.deleteDatabase(database));
  for (const cache of found.caches) await caches.delete(cache);
  for (const file of found.files) await root.removeEntry(file, { recursive: true });
  const database = await settle(indexedDB.open(name));
  database.close();
  await (await caches.open(name)).put('https://example.com/shared', new Response(name));
  await root?.getFileHandle(name, { create: true });
  return { ...found, opened: database.name };
}

const GAME = { 'index.html': page(), 'worker.js': `onmessage = async ({ data }) => postMessage(await (${replaceEverything})(data))` };
const inWorker = (name) =>
  new Promise((resolve) => Object.assign(new Worker('/worker.js'), { onmessage: ({ data }) => resolve(data) }).postMessage(name));

scenario('a version lists and deletes only its own databases, caches and files', { old: GAME, current: GAME }, async ({ kind, today, frozen }) => {
  const [current, old] = [await today(), await frozen()];
  // WebKitGTK has no private files.
  const only = (name, opened) => ({ databases: [name].filter(Boolean), caches: [name].filter(Boolean), matched: name, files: name && kind !== 'webkit' ? [name] : [], opened });
  assert.deepEqual(await current.evaluate(replaceEverything, 'new'), only(null, 'new'));
  assert.deepEqual(await old.evaluate(inWorker, 'old'), only(null, 'old'));
  assert.deepEqual(await current.evaluate(inWorker, 'newer'), only('new', 'newer'));
  assert.deepEqual(await old.evaluate(replaceEverything, 'older'), only('old', 'older'));
  assert.deepEqual(await current.evaluate(replaceEverything, 'newest'), only('newer', 'newest'));
});

scenario('channels and locks join the tabs of one version only', {}, async ({ today, frozen }) => {
  const [current, old, otherOld] = [await today(), await frozen(), await frozen()];
  for (const tab of [current, old, otherOld]) {
    await tab.evaluate(() => {
      window.heard = [];
      window.channel = new (class extends BroadcastChannel {})('game');
      channel.onmessage = ({ data }) => heard.push([channel.name, data]);
    });
  }
  const take = (tab) => tab.evaluate(() => new Promise((resolve) => navigator.locks.request('save', { ifAvailable: true }, (lock) => (resolve(lock?.name ?? null), new Promise(() => {})))));
  assert.deepEqual([await take(current), await take(old), await take(otherOld)], ['save', 'save', null]);
  assert.deepEqual(await current.evaluate(async () => (await navigator.locks.query()).held.map((lock) => lock.name)), ['save']);
  await current.evaluate(() => channel.postMessage('new'));
  await old.evaluate(() => channel.postMessage('old'));
  await until(() => otherOld.evaluate(() => heard.length));
  assert.deepEqual([await otherOld.evaluate(() => heard), await current.evaluate(() => heard)], [[['game', 'old']], []]);
});

scenario("cookies are a version's own, by either interface and any path", {}, async ({ kind, today, frozen }) => {
  const current = await today();
  await current.evaluate(() => (document.cookie = 'sound=on; path=/'));
  const seen = await (await frozen()).evaluate(async (kind) => {
    const before = document.cookie;
    document.cookie = 'sound=low';
    document.cookie = ' sound=off; Path = /';
    document.cookie = 'gone=1; path=/';
    // Reading waits for the writes, which `cookieStore` could otherwise overtake in Chromium.
    const between = document.cookie.split('; ').sort();
    // WebKitGTK's `cookieStore` only reads.
    if (kind === 'webkit') for (const cookie of ['gone=; max-age=0; path=/', 'level=3']) document.cookie = cookie;
    else await Promise.all([cookieStore.delete('gone'), cookieStore.set('level', '3')]);
    return [before, between, document.cookie.split('; ').sort(), (await cookieStore.get('sound')).value, (await cookieStore.getAll()).length];
  }, kind);
  assert.deepEqual(seen, ['', ['gone=1', 'sound=off'], ['level=3', 'sound=off'], 'off', 2]);
  assert.equal(await current.evaluate(() => document.cookie), 'sound=on');
});

scenario('each version has its own app id, and all have the settings of today', { settings: 'app_id = "game"\n[site]\nmotto = "¡</script>!"' }, async ({ today, frozen }) => {
  const settings = { motto: '¡</script>!' };
  const told = async (opened) => (await opened).evaluate(() => ({ ...perennial, saves: Object.keys(perennial.saves) }));
  assert.deepEqual(await told(frozen()), { version: 'v1', frozen: true, base: '/v1/', site: '/', appId: 'game/v1', settings, saves: ['list', 'restore'] });
  assert.deepEqual(await told(today()), { version: 'v2', frozen: false, base: '/', site: '/', appId: 'game/v2/today', settings, saves: ['list', 'restore'] });
});
