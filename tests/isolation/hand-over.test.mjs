// When v2 replaces v1 at the root, /v1/ gets the saves as v1 left them.
import assert from 'node:assert/strict';
import { result, scenario, script } from './scenario.mjs';

/** Reports its saves, then rewrites them all in its own format, as a game that migrates them does. */
const game = (format) => ({
  'index.html': script(`
    const found = { board: localStorage.board?.slice(0, 8) ?? null, extra: localStorage.extra ?? null, cookie: document.cookie };
    localStorage.board = 'format ${format}'.padEnd(5000);
    if (${format} === 2) localStorage.extra = 'new';
    document.cookie = 'format=${format}; path=/';
    const request = indexedDB.open('saves', ${format});
    request.onupgradeneeded = ({ oldVersion }) => oldVersion || request.result.createObjectStore('slots', { keyPath: 'id' }).createIndex('byFormat', 'format');
    window.result = new Promise((resolve) => {
      request.onerror = () => resolve(request.error.name);
      request.addEventListener('success', ({ target }) => {
        const transaction = target.result.transaction('slots', 'readwrite');
        const slots = transaction.objectStore('slots').index('byFormat').getAll();
        transaction.objectStore('slots').put({ id: 1, format: ${format} });
        transaction.oncomplete = () => (target.result.close(), resolve({ ...found, slots: slots.result }));
      });
    });`),
});
const RELEASE = { old: game(1), current: game(2), earlier: 'by the tool' };
const AS_V1_LEFT_THEM = { board: 'format 1', extra: null, cookie: 'format=1', slots: [{ id: 1, format: 1 }] };

for (const order of [['', 'v1/'], ['v1/', '']]) {
  scenario(`both games find the old saves when /${order[0]} is opened first`, RELEASE, async ({ host, beforeRelease, today }) => {
    await beforeRelease(result);
    const tab = await today(order[0]);
    assert.deepEqual(await result(tab), AS_V1_LEFT_THEM);
    await tab.goto(host.url + order[1]);
    assert.deepEqual(await result(tab), AS_V1_LEFT_THEM);
    await tab.goto(host.url);
    assert.deepEqual(await result(tab), { board: 'format 2', extra: 'new', cookie: 'format=2', slots: [{ id: 1, format: 2 }] });
  });
}

scenario("a version's own saves are handed over even when it inherits nothing", { ...RELEASE, settings: '[versions.v1]\ninherit = false' }, async ({ host, beforeRelease, today }) => {
  await beforeRelease(result);
  const tab = await today();
  await result(tab);
  await tab.goto(`${host.url}v1/`);
  assert.deepEqual(await result(tab), AS_V1_LEFT_THEM);
});
