// Only this game's saves are exported, cleared and restored, and credentials are not saves.
import assert from 'node:assert/strict';
import { script } from '../isolation/scenario.mjs';
import { SLOTS, confirm, miner, press, story } from './releases.mjs';

const LISTS_KEYS = 'JSON.stringify({ ...localStorage })';
const SHARED = { releases: { 'v1.0.0': miner(1, LISTS_KEYS), 'v2.0.0': miner(2, LISTS_KEYS) }, base: '/mine/' };

story("another project's names are listed unticked, and are left alone", SHARED, async ({ deploy, enter, exported, visit }) => {
  deploy('v1.0.0');
  const other = await enter('versions/catalog.json');
  const write = (text) => other.evaluate(`{ ${SLOTS} localStorage.diary = '${text}'; localStorage.slot3 = 'old hero'; inSlots('notes', 'readwrite', (it) => it.put('${text}', 1)) }`);
  const read = () => other.evaluate(`{ ${SLOTS} inSlots('notes', 'readonly', (it) => it.get(1)).then((note) => [localStorage.diary, note]) }`);
  await write('dear diary');
  await visit('?500');
  deploy('v2.0.0');
  await visit();
  await visit('v1/');
  await write('dear me');

  for (const hash of ['#saves-v1', '#saves']) {
    const gallery = await enter(`versions/${hash}`);
    await gallery.waitForSelector('#saves fieldset');
    const boxes = await gallery.$$eval('#saves [type=checkbox]', (all) => all.map(({ value, checked }) => [value, checked]).sort());
    assert.deepEqual(boxes, [['database notes', false], ['key diary', false], ['key slot3', false]]);
    await gallery.click('[value="key slot3"]');
    const file = await exported(gallery);
    assert.deepEqual(['gold', 'old hero', 'dear'].filter((word) => file.includes(word)), ['gold', 'old hero']);
    await gallery.close();
  }

  const gallery = await enter('versions/#saves');
  await press(gallery, 'Clear…');
  await confirm(gallery, 'Cleared');
  assert.deepEqual([await read(), await visit()], [['dear me', 'dear me'], 0]);
  await gallery.locator('#saves li:nth-last-child(2) button').click();
  await confirm(gallery, 'Restored');
  assert.deepEqual([await read(), await other.evaluate(() => JSON.parse(localStorage.save).gold)], [['dear me', 'dear me'], 500]);
});

const SIGNS_IN = script(`${SLOTS} window.result = (async () => {
  if (location.search === '?in') {
    Object.assign(localStorage, { account: '{"access_token":"secret","expires_in":9}', pass: 'secret', save: '{"gold":5,"idToken":"secret"}' });
    for (const cookie of ['sid=secret', 'remember=me; max-age=999', 'theme=dark; max-age=999']) document.cookie = cookie + '; path=/';
    await inSlots('firebaseLocalStorageDb', 'readwrite', (it) => it.put('secret', 1));
  }
  if (location.search === '?out') {
    for (const key of ['account', 'pass']) delete localStorage[key];
    for (const name of ['sid', 'remember']) document.cookie = name + '=; path=/; max-age=0';
  }
  if (location.search === '?light') document.cookie = 'theme=; path=/; max-age=0';
  return [localStorage.account, localStorage.pass, localStorage.save, document.cookie, await inSlots('firebaseLocalStorageDb', 'readonly', (it) => it.get(1))].map(String);
})()`);

story('signing out holds in an old version, and no credential is in a save file', { releases: { 'v1.0.0': SIGNS_IN, 'v2.0.0': SIGNS_IN }, settings: 'credentials = ["pa*"]', kinds: ['chromium', 'firefox'] }, async ({ deploy, enter, exported, kind, visit }) => {
  deploy('v1.0.0');
  await visit('?in');
  assert.match((await visit('v1/'))[0], /secret/);
  if (kind === 'chromium') {
    const file = await exported(await enter('versions/#saves'));
    assert.deepEqual(['gold', 'secret'].filter((word) => file.includes(word)), ['gold']);
  }
  deploy('v2.0.0');
  await visit('?out');
  assert.deepEqual(await visit('v1/'), ['undefined', 'undefined', '{"gold":5}', 'theme=dark', 'null']);
  await visit('?light');
  assert.equal((await visit('v1/'))[3], '');
});
