// Today's game, started from what the last release stored.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { writeFiles } from '../support/repository.mjs';
import { kinds, page, project, verdicts } from './checked.mjs';

const inDatabase = (code) => `const request = indexedDB.open('world');
  request.onupgradeneeded = () => request.result.createObjectStore('maps', { keyPath: 'id' }).createIndex('by size', 'size');
  request.onsuccess = () => { const maps = request.result.transaction('maps', 'readwrite').objectStore('maps'); ${code} };`;

const RELEASE = page(`<h1>Mine</h1><script>Object.assign(localStorage, { name: 'Ann', hero: '{"gold":3}', level: 7 });
  ${inDatabase(`maps.put({ id: 1, size: 2, tiles: new Uint8Array(4) })`)}</script>`);

test("a build that the last release's saves break is a fault that names the save, and a wiped one is a warning", async (t) => {
  const repository = project(t, { v1: RELEASE });
  const today = async (code) => {
    writeFiles(repository.root, page(`<h1>Mine 2</h1><script>${code}</script>`));
    return (await verdicts(repository)).today;
  };
  const key = await today(`document.write(JSON.parse(localStorage.hero ?? '{"purse":{}}').purse.gold)`);
  assert.deepEqual(kinds(key.faults), ['upgrade game']);
  assert.match(key.faults[0].message, /^with what v1 stored under the key "hero", it throws TypeError/);

  const database = await today(inDatabase(`maps.index('by size').get(2).onsuccess = ({ target }) => target.result?.tiles.push(1)`));
  assert.match(database.faults[0].message, /^with what v1 stored under the database "world", it throws TypeError/);

  const wiping = await today(`localStorage.removeItem('hero'); localStorage.level = 1; localStorage.name ??= 'Player'; lateError()`);
  assert.deepEqual(wiping.faults, []);
  const wiped = wiping.warnings.filter(({ kind }) => kind === 'upgrade');
  assert.deepEqual(wiped.map(({ message }) => message.split('under ')[1]), ['the key "hero"', 'the key "level"']);
  assert.notDeepEqual(fs.readFileSync(wiped[0].screenshots.original), fs.readFileSync(wiped[0].screenshots.version));
});
