import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { buildOwnSite } from '../support/own-site.mjs';
import { CHECKOUT } from '../support/repository.mjs';
import { ROOMS } from '../support/rooms.mjs';

/** Plankton's own crates among all that `name` is built from. */
function planktonCrates(name) {
  const flags = ['--locked', '--package', name, '--edges=normal,build', '--prefix=none'];
  const tree = execFileSync('cargo', ['tree', ...flags], { cwd: CHECKOUT, encoding: 'utf8' });
  return [...new Set(tree.match(/^plankton-\S+/gm))].sort();
}

test("the page and the room share the schema, and nothing else of Plankton's", () => {
  assert.deepEqual(planktonCrates('plankton-web'), ['plankton-client', 'plankton-schema', 'plankton-web']);
  assert.deepEqual(planktonCrates('rooms'), ['plankton-room', 'plankton-schema']);
});

test("the module that players download has nothing of the room's simulation", () => {
  const programs = [ROOMS, path.join(buildOwnSite(), 'plankton/pkg/plankton_web_bg.wasm')].map((file) => fs.readFileSync(file));
  for (const trace of ['plankton/room/src', 'Medusa', 'a blob lasts as long as its seat']) {
    assert.deepEqual(programs.map((bytes) => bytes.includes(trace)), [true, false], trace);
  }
});
