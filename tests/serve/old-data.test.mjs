// A server from before Perennial writes beside its code, and keeps that data.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { Repository, TOOL, writeFiles } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { until } from '../support/until.mjs';
import { ask } from './http.mjs';

/** Each request adds to a tracked file, replaces one of its own, and uses up a gift that came with the code. */
const server = (release) => `const fs = require('fs');
  const read = (name) => (fs.existsSync(name) ? fs.readFileSync(name, 'utf8') : null);
  process.on('SIGTERM', () => { fs.writeFileSync('last words', 'bye'); process.exit(); });
  require('http').createServer((_, response) => {
    const seen = { release: '${release}', pid: process.pid, gift: read('gift.txt'), farewell: read('last words') };
    fs.appendFileSync('scores.txt', 'x');
    fs.mkdirSync('saves/añó', { recursive: true });
    fs.writeFileSync('draft', (read('saves/añó/1') ?? '') + 'y');
    fs.renameSync('draft', 'saves/añó/1');
    fs.rmSync('gift.txt', { force: true });
    fs.mkdirSync('node_modules', { recursive: true });
    fs.appendFileSync('node_modules/built', '${release}');
    const built = read('node_modules/built').startsWith('${release}');
    response.end(JSON.stringify({ ...seen, built, data: read('scores.txt') + read('saves/añó/1') }));
  }).listen(process.env.PORT, '127.0.0.1');`;

function project(t) {
  const repository = new Repository(t);
  for (const tag of ['v1.0.0', 'v1.1.0']) {
    repository.release(tag, { 'index.html': 'play', 'server.js': server(tag), 'scores.txt': '', 'gift.txt': 'gift' });
  }
  repository.tool('archive', 'v1.0.0');
  const cache = path.join(repository.outside, 'cache');
  const set = (more = '', route = '/ws') => {
    const settings = `[[versions.v1.backend]]\npath = "${route}"\ncommand = "exec node server.js"\n${more}`;
    writeFiles(repository.root, { 'perennial.toml': settings });
  };
  const start = () => serve(t, [], { cwd: repository.root, env: { XDG_CACHE_HOME: cache } });
  const visit = async (route = '/ws') => {
    const running = await start();
    const { text } = await ask(running, `/v1${route}`);
    await running.stop();
    assert.match(text, /^\{/, running.log);
    return JSON.parse(text);
  };
  set();
  const kept = path.join(repository.root, '.perennial-data/_written/v1/ws/files');
  return { repository, cache, kept, set, start, visit };
}

const after = (visits) => 'x'.repeat(visits) + 'y'.repeat(visits);

test('its data outlasts new settings, a replaced version and a deleted cache', async (t) => {
  const { repository, cache, set, visit } = project(t);
  assert.equal((await visit()).gift, 'gift');
  const changes = [
    () => set('env = { MODE = "new" }'),
    () => set(),
    () => set('prepare = "echo reset > scores.txt"'),
    () => repository.tool('archive', 'v1.1.0', '--replace'),
    () => fs.rmSync(cache, { recursive: true }),
  ];
  for (const [index, change] of changes.entries()) {
    change();
    const { data, gift, farewell, release, built } = await visit();
    const expected = [after(index + 2), null, 'bye', index < 3 ? 'v1.0.0' : 'v1.1.0', true];
    assert.deepEqual([data, gift, farewell, release, built], expected, String(change));
  }
  set('', '/socket');
  assert.equal((await visit('/socket')).data, after(7));
});

test('a kill loses nothing, and what was written a while ago needs no cache', async (t) => {
  const { cache, kept, set, start, visit } = project(t);
  const visitAndKill = async (wait) => {
    const running = await start();
    const { pid } = JSON.parse((await ask(running, '/v1/ws')).text);
    await wait?.();
    process.kill(running.pid, 'SIGSTOP');
    process.kill(pid, 'SIGKILL');
    await running.stop('SIGKILL');
  };
  await visitAndKill();
  set('env = { MODE = "new" }');
  await visitAndKill(() => until(() => fs.readFileSync(path.join(kept, 'scores.txt'), 'utf8') === 'xx'));
  fs.rmSync(cache, { recursive: true });
  assert.equal((await visit()).data, after(3));
});

test('a backup that is put back, or data that is deleted, takes effect', async (t) => {
  const { repository, start, visit } = project(t);
  const [folder, backup] = [path.join(repository.root, '.perennial-data'), path.join(repository.outside, 'backup')];
  await visit();
  const running = await start();
  await ask(running, '/v1/ws');
  fs.cpSync(folder, backup, { recursive: true });
  await running.stop();
  fs.rmSync(folder, { recursive: true });
  fs.renameSync(backup, folder);
  assert.equal((await visit()).data, after(2));
  fs.rmSync(folder, { recursive: true });
  const { data, gift } = await visit();
  assert.deepEqual([data, gift], [after(1), 'gift']);
});

test('what a server wrote in the cache before its files were kept is taken over', async (t) => {
  const { repository, cache, set, visit } = project(t);
  await visit();
  fs.rmSync(path.join(repository.root, '.perennial-data'), { recursive: true });
  const checkout = fs.readdirSync(path.join(cache, 'perennial')).find((name) => /^backend-[^.]*$/.test(name));
  fs.rmSync(path.join(cache, 'perennial', checkout, '.perennial-given.json'));
  repository.run('env', `XDG_CACHE_HOME=${cache}`, TOOL, 'serve', '--prepare');
  set('env = { MODE = "new" }');
  assert.equal((await visit()).data, after(2));
});
