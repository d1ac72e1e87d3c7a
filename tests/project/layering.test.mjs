import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';
import { CHECKOUT, temporaryFolder, writeFiles } from '../support/repository.mjs';
import { cycles, siblingImports, siblingUses } from './modules.mjs';

const run = (program, ...args) => spawnSync(program, args, { cwd: CHECKOUT, encoding: 'utf8' });
const { packages } = JSON.parse(run('cargo', 'metadata', '--no-deps', '--format-version=1').stdout);
const isGame = (crate) => crate.manifest_path.startsWith(`${CHECKOUT}/game/`);
const ownDependencies = (crate) => crate.dependencies.filter(({ path }) => path).map(({ name }) => name);

test('the tool stands on the site, and neither stands on a game', () => {
  const of = (name) => ownDependencies(packages.find((crate) => crate.name === name));
  assert.deepEqual(of('perennial'), ['perennial-site']);
  assert.deepEqual(of('perennial-site'), []);
});

test("the games are built like any user's, with no crate of the tool", () => {
  const used = packages.filter(isGame).flatMap(ownDependencies);
  assert.notDeepEqual(used, []);
  assert.deepEqual(used.filter((name) => name.startsWith('perennial')), []);
});

test("the tool knows no game's name, and no path of its own checkout", () => {
  const { status, stdout } = run('git', 'grep', '-Ei', 'rbita|plankton|lander|env![(]"CARGO_MANIFEST_DIR', 'xtask/src', 'site');
  assert.deepEqual({ status, stdout }, { status: 1, stdout: '' });
});

test('a cycle is found through nested imports, re-exports and inline paths', (t) => {
  const source = temporaryFolder(t);
  writeFiles(source, {
    'lib.rs': 'pub use a::Thing;',
    'a/mod.rs': 'mod inner; pub struct Thing;',
    'a/inner.rs': 'use crate::{b::{self, Other}, d};\nuse super::Thing;',
    'b.rs': 'fn f() { crate::c::g() }',
    'c.rs': 'use crate::Thing;',
    'd.rs': 'use std::io; // use crate::a;',
  });
  assert.match(cycles(siblingUses(source)).join(), /^(a → b → c → a|b → c → a → b|c → a → b → c)$/);
});

for (const { name, manifest_path: manifest } of packages) {
  test(`no modules of ${name} use each other in a cycle`, () => {
    const uses = siblingUses(manifest.replace(/Cargo\.toml$/, 'src'));
    assert.ok(uses.size > 3 || name !== 'perennial');
    assert.deepEqual(cycles(uses), []);
  });
}

test('a cycle is found between folders of JavaScript, and through a type', (t) => {
  const source = temporaryFolder(t);
  writeFiles(source, {
    'a/one.js': "import { b } from '../b.js';",
    'a/two.js': "import { one } from './one.js';",
    'b.js': "/** @type {import('./a/two.js').Two} */",
  });
  assert.match(cycles(siblingImports(source)).join(), /^(a → b.js → a|b.js → a → b.js)$/);
});

test('no files or folders of site/runtime use each other in a cycle', () => {
  const uses = siblingImports(`${CHECKOUT}/site/runtime`);
  assert.ok(uses.size > 30);
  assert.deepEqual(cycles(uses), []);
});
