import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';
import { CHECKOUT } from '../support/repository.mjs';

const run = (program, ...args) => spawnSync(program, args, { cwd: CHECKOUT, encoding: 'utf8' });
const { packages } = JSON.parse(run('cargo', 'metadata', '--no-deps', '--format-version=1').stdout);
const isGame = (crate) => crate.manifest_path.startsWith(`${CHECKOUT}/game/`);
const ownDependencies = (crate) => crate.dependencies.filter(({ path }) => path).map(({ name }) => name);

test('the tool stands on the site, and neither stands on a game', () => {
  const of = (name) => ownDependencies(packages.find((crate) => crate.name === name));
  assert.deepEqual(of('perennial'), ['perennial-site']);
  assert.deepEqual(of('perennial-site'), []);
});

test("the games are built like a stranger's, with no crate of the tool", () => {
  const used = packages.filter(isGame).flatMap(ownDependencies);
  assert.notDeepEqual(used, []);
  assert.deepEqual(used.filter((name) => name.startsWith('perennial')), []);
});

test("the tool knows no game's name, and no path of its own checkout", () => {
  const { status, stdout } = run('git', 'grep', '-Ei', 'rbita|plankton|lander|env![(]"CARGO_MANIFEST_DIR', 'xtask/src', 'site');
  assert.deepEqual({ status, stdout }, { status: 1, stdout: '' });
});
