// With `share_files`, the site stores each file once under its hash, and no version can tell.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { verdicts } from '../check/checked.mjs';
import { page, result } from '../isolation/scenario.mjs';
import { launchChromium, launchFirefox, open } from '../support/browser.mjs';
import { Repository, temporaryFolder, writeFiles } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';
import { PICTURE, probing } from './compare.mjs';

const picture = (width) => PICTURE.replace('"3"', `"${width}"`);
const integrity = (text) => `sha256-${createHash('sha256').update(text).digest('base64')}`;
const ADDED = ['perennial-blocked.js', 'perennial-files.json', 'perennial-runtime.js', 'perennial-worker.js'];
const ENGINE = 'window.engineAt = [document.currentScript.src, location.pathname];';

/** The files whose names say `new` differ between releases, and so must whatever imports them. */
const game = (release) => ({
  'index.html': page(
    `<img id=hero src="art/hero.svg"><img id=rooted src="/art/a b.svg"><img class=selected src="art/selected.svg"><img id=doubled src="art//hero.svg"><a href="data/manual.txt" download></a><p id=same>a<p id=new>b
     <script src="lib/engine.js" integrity="${integrity(ENGINE)}"></script><script src="probes.js"></script>`,
    `<link rel=stylesheet href="css/same.css"><link rel=stylesheet href="css/uses-new.css">
     <script type=importmap>{"imports": {"addons/": "./addons/"}}</script>`,
  ),
  'probes.js': probing({
    pictures: `await Promise.all([hero.decode(), rooted.decode(), doubled.decode()]); return [hero, rooted].map((it) => [it.naturalWidth, it.src, it.getAttribute('src')])`,
    made: `const made = add('img', { src: 'art/new.svg?a#b' }), old = add('img', { src: './art/a b.svg' }); await Promise.all([made.decode(), old.decode()]); return [made, old].map((it) => [it.naturalWidth, it.src, it.getAttribute('src')])`,
    fetched: `const reply = await fetch('data/level.json?x=1'); return [reply.url, await reply.text(), (await xhr('/data/twin.json')).responseURL, (await text('data/renamed-${release}.json')).trim()]`,
    styles: `const of = (id) => getComputedStyle(document.getElementById(id)).backgroundImage; return [of('same'), of('new'), await text(of('new').slice(5, -2)), getComputedStyle(document.querySelector('.selected')).order]`,
    slashes: `return [await text('data//level.json'), await text('/data///Upper.json'), doubled.naturalWidth]`,
    script: 'return engineAt',
    modules: `const { seen, load } = await import('./src/main.js'); return [seen, (await load('new')).value, (await load('same')) === (await import('/src/same.js')), (await import('addons/extra.js')).value]`,
    worker: `return heard(new Worker('lib/worker.js'))`,
    moduleWorker: `return heard(new Worker('src/worker.js', { type: 'module' }))`,
  }),
  'art/hero.svg': picture(4),
  'art/a b.svg': picture(5),
  'art/selected.svg': picture(6),
  'art/new.svg': picture(release + 10),
  'css/same.css': '#same { background: url(../art/hero.svg) } [src="art/selected.svg"] { order: 7 }',
  'css/uses-new.css': '#new { background: url(../art/new.svg) }',
  'data/level.json': '[1]',
  'data/twin.json': '[1]',
  'data/Upper.json': '[3]',
  'data/manual.txt': 'Fly',
  [`data/renamed-${release}.json`]: '[2]'.padEnd(70_000),
  'lib/engine.js': ENGINE,
  'lib/worker.js': `importScripts('new.js'); fetch('../data/level.json').then((reply) => postMessage([release, location.pathname, reply.url]))`,
  'lib/new.js': `var release = ${release}`,
  'addons/extra.js': 'export const value = 8',
  'src/main.js': `import { value } from './new.js'; import { where } from './same.js'; export { load } from './loader.js'; export const seen = [value, where]`,
  'src/loader.js': 'export const load = (name) => import(`./${name}.js`)',
  'src/same.js': `import './circle.js'; export const where = [import.meta.url, import.meta.resolve('./new.js')]`,
  'src/circle.js': `import './same.js'`,
  'src/worker.js': `import { where } from './same.js'; postMessage(where)`,
  'src/new.js': `export const value = ${release}`,
});

const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).filter((name) => fs.statSync(path.join(folder, name)).isFile()).sort();

function history(t, releases, settings) {
  const repository = new Repository(t);
  for (const [at, files] of releases.entries()) repository.release(`v${at + 1}.0.0`, files);
  repository.tool('archive', '--all');
  writeFiles(repository.root, { 'perennial.toml': settings });
  return repository;
}

test('a version that shares its files plays as its original does, on a host with no rules', async (t) => {
  const repository = history(t, [game(1), game(2), game(3)], 'share_files = true');
  const site = repository.buildSite();
  assert.deepEqual(filesIn(path.join(site, 'v3')), ['addons/extra.js', 'art/selected.svg', 'data/manual.txt', 'index.html', ...ADDED]);
  const names = filesIn(path.join(site, 'versions/shared')).map((file) => path.basename(file));
  const copies = ['hero.svg', 'same.css', 'same.js', 'circle.js', 'engine.js', 'file.json', 'new.svg', 'uses-new.css', 'main.js'].map((name) => names.filter((it) => it === name).length);
  assert.deepEqual(copies, [1, 1, 1, 1, 1, 1, 3, 3, 3]);

  const original = temporaryFolder(t);
  writeFiles(original, game(3));
  for (const launch of [launchChromium, launchFirefox]) {
    const browser = await launch();
    t.after(() => browser.close());
    const play = async (folder, place) => {
      const { url } = await staticHost(t, folder);
      return JSON.parse(JSON.stringify(await result(await open(browser, url + place))).replaceAll(url, '/'));
    };
    const expected = await play(original, '');
    assert.doesNotMatch(JSON.stringify(expected), /FAILED/);
    assert.deepEqual(await play(site, 'v3/'), expected);
  }
  const found = await verdicts(repository, 'v3');
  assert.deepEqual([Object.keys(found), found.v3.faults], [['v3'], []]);
});

test('an open version keeps its files when another is frozen, replaced or removed', async (t) => {
  const repository = history(t, [game(1), game(2)], 'share_files = true');
  const www = path.join(repository.outside, 'www');
  /** All that v2 loads, by the list that it is kept offline by. */
  const deployed = () => {
    repository.tool('deploy', '--to', www);
    const list = Object.entries(JSON.parse(fs.readFileSync(path.join(www, 'v2/perennial-files.json'))));
    const files = list.flatMap(([folder, entries]) => entries.map((entry) => decodeURIComponent(folder + entry.slice(12))));
    return Object.fromEntries(files.map((file) => [file, fs.readFileSync(path.join(www, file), 'utf8')]));
  };
  const before = deployed();
  assert.ok(Object.keys(before).length >= Object.keys(game(2)).length);
  const [next, mended] = [game(2), { ...game(1), 'data/level.json': '[9]', 'src/circle.js': '' }].map((files) => {
    const folder = temporaryFolder(t);
    writeFiles(folder, files);
    return folder;
  });
  for (const command of [['archive', 'v3.0.0', '--from', next], ['archive', 'v1.1.0', '--from', mended, '--replace'], ['remove', 'v1'], ['remove', 'v3']]) {
    repository.tool(...command);
    assert.deepEqual(deployed(), before, command.join(' '));
  }
  // The site is far below the size at which sharing starts.
  writeFiles(repository.root, { 'perennial.toml': '' });
  assert.deepEqual(deployed(), before);
});

test('an address among the shared files has one content, also where modules import each other', (t) => {
  const modules = (leaf) => ({ 'index.html': page('<script type=module src="a.js"></script>'), 'a.js': `import './b.js'`, 'b.js': `import './a.js'; import './c.js'`, 'c.js': `import './leaf.js'`, 'leaf.js': leaf });
  const shared = path.join(history(t, [modules('1'), modules('2'), modules('1')], 'share_files = true').buildSite(), 'versions/shared');
  assert.deepEqual(filesIn(shared).map((file) => path.basename(file)).sort(), ['a.js', 'a.js', 'b.js', 'b.js', 'c.js', 'c.js', 'leaf.js', 'leaf.js']);
});

test('sharing turns on past 20,000 files, unless the setting says no', { skip: !process.env.PERENNIAL_TEST_ALL && 'runs with --all' }, (t) => {
  const tiles = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`tiles/${n}.bin`, `${n}`]));
  const repository = history(t, [{ 'index.html': page(), ...tiles }], '');
  const freeze = (major) => repository.tool('archive', `v${major}.0.0`, '--from', 'archive/v1');
  const copies = () => {
    const site = repository.buildSite();
    return fs.readdirSync(site).filter((name) => fs.existsSync(path.join(site, name, 'tiles'))).length;
  };
  for (let major = 2; major <= 18; major += 1) freeze(major);
  assert.equal(copies(), 18);
  freeze(19);
  assert.equal(copies(), 0);
  writeFiles(repository.root, { 'perennial.toml': 'share_files = false' });
  assert.equal(copies(), 19);
});
