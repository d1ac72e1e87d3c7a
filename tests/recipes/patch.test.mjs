// What `check` makes of a version that was mended with `patch`.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import test from 'node:test';
import { Repository, TOOL, writeFiles } from '../support/repository.mjs';

test('a version that no longer starts fails check, and passes beside its patched original', (t) => {
  const repository = new Repository(t);
  const title = "document.body.innerHTML = '<h1>Moth</h1><p>Fly to the lamp'";
  repository.release('v1.0.0', { 'index.html': '<!doctype html><body><script src="game.js"></script>', 'game.js': `new goneAudioContext(); ${title}` });
  repository.tool('archive', 'v1.0.0');
  assert.equal(spawnSync(TOOL, ['check', 'v1'], { cwd: repository.root }).status, 1);
  writeFiles(repository.root, { 'perennial.toml': 'versions.v1.patch = "patches/v1"', 'patches/v1/game.js': title });
  assert.doesNotMatch(repository.tool('check', 'v1').stdout, /goneAudioContext/);
});
