import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import test from 'node:test';
import { Repository, temporaryFolder, writeFiles } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { until } from '../support/until.mjs';
import { ask } from './http.mjs';

// Far more than the kernel buffers for one socket.
const LARGE_BYTES = 64 << 20;

function start(t, settings = '') {
  const cwd = temporaryFolder(t);
  writeFiles(cwd, { 'perennial.toml': settings, 'site/index.html': 'game', 'site/large.bin': '' });
  fs.truncateSync(path.join(cwd, 'site/large.bin'), LARGE_BYTES);
  return serve(t, ['--dir', 'site'], { cwd, env: { RUST_LOG: 'debug' } });
}

function send(server, text) {
  const socket = net.connect(new URL(server.url).port, '127.0.0.1').on('error', () => {});
  socket.write(text);
  return socket;
}

const drain = (socket) => new Promise((resolve) => socket.resume().on('close', () => resolve(socket.bytesRead)));

test('a client that never finishes asking, or stops reading, is cut off', async (t) => {
  const server = await start(t, 'serve.timeout_seconds = 1');
  const stalled = send(server, 'GET /large.bin HTTP/1.1\r\nHost: a\r\n\r\n').pause();
  await Promise.all([drain(send(server, '')), drain(send(server, 'GET / HTTP/1.1\r\nHost: a'))]);
  await until(() => /connection ended: error writing/.test(server.log));
  assert.ok((await drain(stalled)) < LARGE_BYTES);
});

test('a request head past the limit is refused', async (t) => {
  const server = await start(t);
  const socket = send(server, `GET / HTTP/1.1\r\nCookie: ${'a'.repeat(65 << 10)}`);
  assert.match(`${await once(socket, 'data')}`, /^HTTP\/1.1 431/);
});

test('a signal lets a download finish, and then the server exits with 0', async (t) => {
  const server = await start(t);
  const [idle, download] = [send(server, ''), send(server, 'GET /large.bin HTTP/1.1\r\nHost: a\r\n\r\n').pause()];
  await until(() => server.log.includes('/large.bin'));
  const exit = server.stop('SIGINT');
  await drain(idle);
  assert.ok((await drain(download)) > LARGE_BYTES);
  assert.equal(await exit, 0);
  assert.doesNotMatch(server.log, /cut off/);
});

test('no request fails while the site is rebuilt under the server', async (t) => {
  const repository = new Repository(t);
  const game = (n) => ({ 'index.html': 'game', 'level.txt': `${n}`.repeat(5000) });
  repository.release('v1.0.0', game(0));
  const server = await serve(t, ['--watch'], { cwd: repository.root });
  for (const n of [1, 2, 3]) {
    writeFiles(repository.root, game(n));
    for (let text; text !== game(n)['level.txt']; ) {
      ({ text } = await ask(server, '/level.txt'));
      assert.ok([n - 1, n].some((build) => text === game(build)['level.txt']), text.slice(0, 80));
    }
  }
  await server.stop();
});
