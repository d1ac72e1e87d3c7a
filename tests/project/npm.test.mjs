// The tool as it comes from npm and from a release, in a project that has no Rust.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { CHECKOUT, Repository, TOOL, writeFiles } from '../support/repository.mjs';
import { until } from '../support/until.mjs';

const PATH = `${path.dirname(process.execPath)}:/usr/bin:/bin`;

test('from its tarballs, `npx perennial` does the main job, and passes on exit codes and signals', async (t) => {
  const game = new Repository(t);
  // A smaller file takes less time to pack.
  game.run('strip', '-o', '../perennial', TOOL);
  const tarballs = game.run(path.join(CHECKOUT, 'scripts/package-npm'), '../tarballs', '../perennial').stdout.trim().split('\n');
  game.release('v1.0.0', { 'index.html': '<p>one', 'package.json': '{}', '.gitignore': 'node_modules' });
  game.run('npm', 'install', '--save-dev', '--offline', '--ignore-scripts', '--no-audit', ...tarballs);
  const options = { cwd: game.root, env: { PATH, HOME: game.outside, TMPDIR: game.outside }, encoding: 'utf8' };
  const npx = (...args) => spawnSync('npx', ['--offline', 'perennial', ...args], options);
  assert.deepEqual([['init'], ['archive', '--all'], ['build-site'], ['archive', 'v7'], ['--wrong']].map((args) => npx(...args).status), [0, 0, 0, 1, 2]);
  assert.match(fs.readFileSync(path.join(game.root, 'public/v1/index.html'), 'utf8'), /perennial-runtime.*<p>one/s);

  const started = path.join(game.outside, 'started');
  for (const [signal, toGroup] of [['SIGTERM', false], ['SIGINT', false], ['SIGINT', true]]) {
    fs.rmSync(started, { force: true });
    const args = ['archive', 'v1.0.0', '--as', 'slow', '--command', `touch '${started}'; sleep 600`];
    const run = spawn(path.join(game.root, 'node_modules/.bin/perennial'), args, { ...options, detached: true });
    await until(() => fs.existsSync(started));
    process.kill(toGroup ? -run.pid : run.pid, signal);
    assert.deepEqual(await once(run, 'exit'), [null, signal]);
    assert.deepEqual(fs.readdirSync(game.outside).filter((name) => name.startsWith('perennial-')), []);
  }

  fs.rmSync(path.join(game.root, `node_modules/perennial-games-${process.platform}-${process.arch}`), { recursive: true });
  assert.match(npx('list').stderr, /is not installed\n  help: /);
});

test('the launcher explains a program that Windows cannot start', (t) => {
  const folder = new Repository(t);
  const outcomes = {
    'a DLL that it needs is missing': 'const child = new EventEmitter(); setImmediate(() => child.emit("exit", 3221225781)); return child',
    'spawn UNKNOWN': 'throw new Error("spawn UNKNOWN")',
  };
  for (const [cause, outcome] of Object.entries(outcomes)) {
    writeFiles(folder.root, {
      'launcher.mjs': fs.readFileSync(path.join(CHECKOUT, 'npm/launcher.js')),
      'node_modules/perennial-games-win32-x64/perennial.exe': '',
      // Unix has no such exit codes, so this stands in for Windows.
      'windows.cjs': `const { EventEmitter } = require('node:events');
        Object.defineProperty(process, 'platform', { value: 'win32' });
        require('node:child_process').spawn = () => { ${outcome} };`,
    });
    const { status, stderr } = spawnSync(process.execPath, ['--require', './windows.cjs', 'launcher.mjs'], { cwd: folder.root, encoding: 'utf8' });
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`does not run here: ${cause}\n  help: it needs Windows 10`));
  }
});

test('the action installs a release that has its hash, and no other', (t) => {
  const runner = new Repository(t);
  const version = runner.tool('--version').stdout.trim().split(' ')[1];
  const [release, name] = [`perennial-${version}`, 'perennial-x86_64-unknown-linux-gnu'];
  writeFiles(runner.root, { [`${release}/perennial`]: 'the program' });
  runner.run('sh', '-c', `cd ${release} && tar -czf ${name}.tar.gz perennial && sha256sum ${name}.tar.gz > ${name}.sha256`);
  const paths = path.join(runner.outside, 'paths');
  const env = { PATH, RUNNER_OS: 'Linux', RUNNER_ARCH: 'X64', RUNNER_TEMP: runner.outside, GITHUB_ACTION_PATH: CHECKOUT, GITHUB_PATH: paths, RELEASES: pathToFileURL(runner.root).href };
  const install = () => spawnSync(path.join(CHECKOUT, 'ops/install-release'), { env, encoding: 'utf8' });
  assert.equal(install().status, 0);
  assert.equal(fs.readFileSync(path.join(fs.readFileSync(paths, 'utf8').trim(), 'perennial'), 'utf8'), 'the program');

  fs.appendFileSync(path.join(runner.root, release, `${name}.tar.gz`), 'more');
  assert.match(install().stdout, /does not have its published hash/);
});
