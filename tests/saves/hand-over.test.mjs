// When v2 replaces v1 at the root, /v1/ gets the saves as v1 left them.
import assert from 'node:assert/strict';
import { result, scenario, script } from '../isolation/scenario.mjs';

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

scenario('the first deploy with Perennial hands over what was there', { ...RELEASE, earlier: 'by hand' }, async ({ host, beforeRelease, today }) => {
  await beforeRelease(result);
  const tab = await today();
  assert.deepEqual(await result(tab), AS_V1_LEFT_THEM);
  await tab.goto(`${host.url}v1/`);
  assert.deepEqual(await result(tab), AS_V1_LEFT_THEM);
});

scenario('a database of unknown origin gives way when it is too new for the version', { ...RELEASE, current: game(3), earlier: 'by hand' }, async ({ host, today }) => {
  const tab = await today('versions/');
  await tab.evaluate(() => new Promise((resolve) => Object.assign(indexedDB.open('saves', 3), {
    onupgradeneeded: ({ target }) => target.result.createObjectStore('other').put('newer', 1),
    onsuccess: ({ target }) => resolve(target.result.close()),
  })));
  await tab.goto(`${host.url}v1/`);
  assert.deepEqual((await result(tab)).slots, []);
});

const THROWS = script(`
  const request = indexedDB.open('saves', 2);
  request.onupgradeneeded = () => { request.transaction.objectStore('slots').clear(); throw new Error('bug'); };
  window.result = new Promise((resolve) => (request.onsuccess = request.onerror = resolve)).then(() => indexedDB.databases()).then(([{ version }]) => [request.error?.name, version]);`);

scenario('a migration that throws is rolled back', { ...RELEASE, current: { 'index.html': THROWS } }, async ({ beforeRelease, today }) => {
  await beforeRelease(result);
  assert.deepEqual(await result(await today()), ['AbortError', 1]);
});

/** Reports a file in a folder, then writes it anew. */
const files = (format) => ({
  'index.html': script(`window.result = (async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('worlds', { create: true });
    const file = await folder.getFileHandle('home.sav', { create: true });
    const [found, stream] = [await (await file.getFile()).text(), await file.createWritable()];
    await stream.write('format ${format}');
    await stream.close();
    return found;
  })()`),
});

scenario('files are handed over', { ...RELEASE, old: files(1), current: files(2), except: 'webkit' }, async ({ beforeRelease, today, frozen }) => {
  await beforeRelease(result);
  assert.equal(await result(await today()), 'format 1');
  assert.equal(await result(await frozen()), 'format 1');
});

scenario('files are handed over in a browser where only a worker can write one', { ...RELEASE, old: files(1), current: files(2), except: 'webkit' }, async ({ beforeRelease, context, host, today }) => {
  await beforeRelease(result);
  await result(await today());
  const tab = await context.newPage();
  await tab.evaluateOnNewDocument(() => delete FileSystemFileHandle.prototype.createWritable);
  await tab.goto(`${host.url}v1/`);
  const read = async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('worlds');
    return (await (await folder.getFileHandle('home.sav')).getFile()).text();
  };
  assert.equal(await tab.evaluate(read), 'format 1');
});

scenario('code that goes live before its tag, and a stray tag, do not spoil the hand-over', { ...RELEASE, only: 'chromium' }, async ({ host, repository, beforeRelease, today }) => {
  const released = host.folder;
  repository.git('tag', '-d', 'v2.0.0');
  repository.git('tag', 'unity-2022.3');
  const untagged = repository.buildSite('untagged');
  await beforeRelease(result);
  host.folder = untagged;
  const tab = await today();
  await result(tab);
  assert.equal(await tab.evaluate(() => perennial.version), 'v1');
  host.folder = released;
  for (const path of ['', 'v1/']) await tab.goto(host.url + path).then(() => result(tab));
  assert.deepEqual(await result(tab), AS_V1_LEFT_THEM);
});

scenario("one look at a version before it left the root does not end its hand-over, and its own cookie stays", { ...RELEASE, only: 'chromium' }, async ({ host, repository, today }) => {
  const released = host.folder;
  repository.git('checkout', '-q', 'v1.0.0');
  repository.git('clean', '-qf', 'perennial.toml');
  host.folder = repository.buildSite('both');
  const tab = await today('versions/');
  await tab.evaluate(() => new Promise((resolve) => Object.assign(indexedDB.open('perennial_v1__saves', 1), {
    onupgradeneeded: ({ target }) => target.result.createObjectStore('slots', { keyPath: 'id' }).createIndex('byFormat', 'format'),
    onsuccess: ({ target }) => resolve(target.result.close(), (document.cookie = 'perennial_v1__format=own; path=/v1/')),
  })));
  await tab.goto(host.url).then(() => result(tab));
  host.folder = released;
  for (const path of ['', 'v1/']) await tab.goto(host.url + path).then(() => result(tab));
  assert.deepEqual(await result(tab), { ...AS_V1_LEFT_THEM, cookie: 'format=own' });
});
