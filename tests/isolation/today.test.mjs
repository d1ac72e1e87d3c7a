// Where today's game fits its address, it is the game as it was built.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { page, result, scenario, script, setOff } from './scenario.mjs';

const UNDER_A_BASE = { base: '/kite/', settings: 'base = "/kite/"' };
const MOST_ADDED_BYTES = 5 * 1024;

/** The browser's functions and accessors that are no longer its own. A proxy has no name in its text. */
function replacedBuiltIns() {
  const interfaces = Object.getOwnPropertyNames(window).filter((name) => /^[A-Z]/.test(name));
  const owners = [['window', window], ...interfaces.map((name) => [name, window[name]?.prototype])];
  return owners.flatMap(([owner, object]) => {
    const members = Object.entries(Object.getOwnPropertyDescriptors(object ?? {}));
    const texts = ([, { value, get, set }]) => [value, get, set].filter((it) => typeof it === 'function').map(String);
    return members.flatMap((member) => texts(member).map((text) => `${owner}.${member[0]} ${text}`));
  });
}
const STORAGE = /^(window\.((local|session)Storage|StorageEvent)$|(Storage|StorageEvent|StorageBucket|StorageBucketManager|IDBFactory|IDBDatabase|CacheStorage|FileSystemDirectoryHandle)\.|LockManager\.query$|ServiceWorkerContainer\.getRegistrations$)/;

const FITTING = {
  'index.html': page('<a href="/">home</a><script src="game.js"></script>'),
  'game.js': 'history.replaceState(null, "", "#a"); window.result = [location.pathname, document.scripts.length]\n//# sourceMappingURL=game.js.map',
  'menu.html': '<p onclick="location = 1">menu',
};

scenario('under a base, no file is edited and only storage is patched', { ...UNDER_A_BASE, current: FITTING }, async ({ host, today }) => {
  const published = (file) => fs.readFileSync(path.join(host.folder, file), 'utf8');
  assert.deepEqual(['game.js', 'menu.html'].map(published), [FITTING['game.js'], FITTING['menu.html']]);
  assert.equal(published('index.html').replace(/<script>.*?<\/script>/, ''), FITTING['index.html']);
  assert.ok(brotliCompressSync(published('index.html')).length - brotliCompressSync(FITTING['index.html']).length <= MOST_ADDED_BYTES);

  const tab = await today();
  assert.deepEqual(await result(tab), ['/kite/', 1]);
  const native = new Set(await (await today('versions/')).evaluate(replacedBuiltIns));
  const patched = (await tab.evaluate(replacedBuiltIns)).filter((it) => !native.has(it)).map((it) => it.split(' ')[0]);
  assert.ok(patched.includes('Storage.clear'));
  assert.deepEqual(patched.filter((name) => !STORAGE.test(name)), []);
});

const ownFiles = (host) => host.requests.filter((asked) => /perennial|versions\/(?!switcher)/.test(asked));

scenario('a returning player asks for nothing of ours before the game', { current: FITTING }, async ({ host, today }) => {
  const tab = await today();
  assert.deepEqual(ownFiles(host), ['/versions/prepare.js']);
  host.requests.length = 0;
  await tab.goto(`${host.url}?again`);
  await result(tab);
  assert.deepEqual(ownFiles(host), []);
});

scenario('a game that names its files from the root moves under a base', {
  ...UNDER_A_BASE,
  current: { 'index.html': page('<script src="game.js"></script>'), 'game.js': 'window.result = fetch("/levels/" + 1).then((reply) => reply.text())', 'levels/1': 'one' },
}, async ({ today, repository }) => {
  assert.equal(await result(await today()), 'one');
  assert.match(repository.tool('build-site').stderr, /has to move to \/kite\/, because its game.js names \/levels\//);
});

const SAVING = (format) => ({
  'index.html': page('<script src="game.js"></script>'),
  'game.js': `window.result = [localStorage.board ?? null, Object.keys(localStorage), perennial.settings]; localStorage.board = ${format}`,
});
const POLICY = "script-src 'self'";

for (const [how, files, settings] of [
  ['that its own _headers sets', { _headers: `/*\n  Content-Security-Policy: ${POLICY}\n` }, ''],
  ['that only a setting tells of', {}, 'inline_scripts = false\n'],
]) {
  scenario(`the same script is a file under a policy ${how}`, { old: SAVING(1), current: { ...SAVING(2), ...files }, settings: `${settings}[site]\nmotto = "it's <é> &amp;"`, earlier: 'by hand', only: settings ? 'chromium' : undefined }, async ({ host, beforeRelease, context }) => {
    await beforeRelease((tab) => tab.evaluate(() => void (localStorage.board = 1)));
    host.headers = { 'content-security-policy': POLICY };
    for (const place of ['', 'v1/']) {
      // A page that waits long under a policy loads a second time, so the tab is sent on its way.
      const tab = await context.newPage();
      await setOff(tab, `location.href = '${host.url}${place}'`);
      assert.deepEqual(await result(tab), ['1', ['board'], { motto: "it's <é> &amp;" }]);
    }
  });
}

scenario('the game starts when the code for snapshots does not load', { old: SAVING(1), current: SAVING(2), earlier: 'by the tool' }, async ({ t, host, beforeRelease, today }) => {
  await beforeRelease(result);
  const file = path.join(host.folder, 'versions/prepare.js');
  fs.renameSync(file, `${file}.away`);
  t.after(() => fs.renameSync(`${file}.away`, file));
  assert.deepEqual(await result(await today()), ['1', ['board'], {}]);
});

scenario('a charset that the page declares late still holds', {
  current: { 'index.html': Buffer.from('<link rel=icon href=data:,><meta charset=koi8-r><body><script>window.result = "\xd3"</script>', 'latin1') },
}, async ({ today }) => {
  assert.equal(await result(await today()), 'с');
});

scenario("a worker that lists no storage is the browser's own", {
  current: {
    'index.html': script('window.result = new Promise((resolve) => (new Worker("worker.js").onmessage = ({ data }) => resolve(data)))'),
    'worker.js': 'postMessage(typeof perennial)',
    'lister.js': 'indexedDB.databases()',
  },
}, async ({ today }) => {
  assert.equal(await result(await today()), 'undefined');
});
