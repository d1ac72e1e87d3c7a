// Harm that is done to the site's copy alone, after it has been built.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { TOOL } from '../support/repository.mjs';
import { DRAW, page, project } from './checked.mjs';

/** It loads a level and a sound that never show, and a style sheet that adapting edits. */
const GAME = {
  ...page(`<link rel=stylesheet href=/look.css>${DRAW}<script>for (const file of ['level 2.dat', 'boom.wav']) fetch(file).then((reply) => reply.blob())</script>`),
  'look.css': 'body { background: url(/sky.svg) }',
  'sky.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  'level 2.dat': 'two rooms',
  'boom.wav': 'RIFF boom',
};
const DAMAGE = { whole: 'true', swapped: `printf 'RIFF ding' > boom.wav`, cut: `printf two > 'level 2.dat'`, gone: 'rm boom.wav' };

test('a file that the game loads must be sent as it was built, though no screen shows it', (t) => {
  const names = Object.keys(DAMAGE);
  const repository = project(t, Object.fromEntries(names.map((name) => [name, GAME])));
  // The browser starts once the site is written.
  const browser = path.join(repository.outside, 'browser');
  const harm = names.map((name) => `(cd "$TMPDIR"/perennial-check-*/site/${name} && ${DAMAGE[name]})`);
  fs.writeFileSync(browser, `#!/bin/sh\n${harm.join('\n')}\nexec "${process.env.PERENNIAL_CHROMIUM ?? 'chromium'}" "$@"\n`, { mode: 0o755 });
  const env = { ...process.env, PERENNIAL_CHROMIUM: browser, TMPDIR: repository.outside };
  const { stdout } = spawnSync(TOOL, ['check', '--json', ...names], { cwd: repository.root, env, encoding: 'utf8' });
  const said = JSON.parse(stdout).versions.map(({ name, faults }) => [name, faults.filter(({ kind }) => kind === 'differs').map(({ message }) => message)]);
  assert.deepEqual(Object.fromEntries(said), {
    whole: [],
    swapped: ["the site's `boom.wav` (9 bytes) is not the original's (9 bytes)"],
    cut: ["the site's `level 2.dat` (3 bytes) is not the original's (9 bytes)"],
    gone: ['the site answers 404 for `boom.wav`, which the original has'],
  });
});
