// The shell steps of ops/github-pages.yml, for an archive that is not in the main branch's `archive/`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { CHECKOUT, Repository, TOOL, writeFiles } from '../support/repository.mjs';

const WORKFLOW = fs.readFileSync(path.join(CHECKOUT, 'ops/github-pages.yml'), 'utf8');
const STEPS = Array.from(WORKFLOW.matchAll(/run: \|\n(.*?)\n\n/gs), ([, script]) => script);
const LOCAL_SUBMODULES = ['-c', 'protocol.file.allow=always'];

/** A repository on GitHub, with a first commit of `files`. */
function hosted(t, files) {
  const repository = new Repository(t);
  repository.git('config', 'receive.denyCurrentBranch', 'updateInstead');
  commit(repository, files);
  return repository;
}

function commit(repository, files) {
  writeFiles(repository.root, files);
  repository.git('add', '--', ...Object.keys(files));
  repository.git('commit', '-m', 'Change');
}

/** Tags a release and runs the workflow in a fresh clone. `checkOut` gets the clone's folder first. */
function release(game, tag, checkOut = () => {}) {
  commit(game, { 'index.html': `<p>${tag}` });
  game.git('tag', tag);
  const home = fs.mkdtempSync(path.join(game.outside, 'run-'));
  game.git(...LOCAL_SUBMODULES, 'clone', '--recurse-submodules', '--branch=main', '.', `${home}/game`);
  checkOut(`${home}/game`);
  const env = { HOME: home, PATH: `${path.dirname(TOOL)}:${process.env.PATH}` };
  for (const script of STEPS) execFileSync('bash', ['-ec', script], { cwd: `${home}/game`, env, stdio: 'pipe' });
}

const show = (repository, object) => repository.git('show', object).stdout;
const tracked = (repository) => repository.git('ls-tree', '--name-only', 'main').stdout.trim().split('\n');

function assertBothReleased(game, builds) {
  assert.deepEqual([show(builds, 'main:v1/index.html'), show(builds, 'main:v2/index.html')], ['<p>v1.0.0', '<p>v2.0.0']);
  assert.match(show(game, 'gh-pages:v1/index.html'), /v1\.0\.0/);
  assert.equal(builds.git('rev-list', '--count', 'main').stdout.trim(), '3');
}

test('a submodule gets the builds, and main only the commit that has them', (t) => {
  const [game, builds] = [hosted(t, { 'index.html': '' }), hosted(t, { 'README.md': 'Old builds' })];
  game.git(...LOCAL_SUBMODULES, 'submodule', 'add', builds.root, 'archive');
  game.git('commit', '-m', 'Keep the builds apart');
  game.git('submodule', 'deinit', 'archive');
  for (const tag of ['v1.0.0', 'v2.0.0']) release(game, tag);
  assertBothReleased(game, builds);
  assert.equal(game.git('rev-parse', 'main:archive').stdout, builds.git('rev-parse', 'main').stdout);
});

for (const [folder, files] of [
  ['archive', { '.gitignore': '/archive/' }],
  ['../builds', { 'perennial.toml': 'archive = "../builds"' }],
]) {
  test(`a second repository in ${folder} gets the builds, and main nothing`, (t) => {
    const [game, builds] = [hosted(t, files), hosted(t, { 'README.md': 'Old builds' })];
    for (const tag of ['v1.0.0', 'v2.0.0']) release(game, tag, (clone) => builds.git('clone', '.', path.join(clone, folder)));
    assertBothReleased(game, builds);
    assert.deepEqual(tracked(game), [...Object.keys(files), 'index.html'].sort());
  });
}

test('the versions of a game with an archive/ of its own are committed too', (t) => {
  const game = hosted(t, { 'archive/game0.arcd': 'levels' });
  release(game, 'v1.0.0');
  assert.equal(show(game, 'main:frozen/v1/archive/game0.arcd'), 'levels');
});
