// `check` finds what only a browser shows, and reaches nothing but the site.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { Repository, TOOL } from '../support/repository.mjs';

async function check(repository, ...flags) {
  const child = spawn(TOOL, ['check', ...flags], { cwd: repository.root });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status };
}

function site(t, old, current = { 'index.html': '<p>today' }) {
  const repository = new Repository(t);
  repository.release('v1.0.0', old);
  repository.release('v2.0.0', current);
  repository.tool('archive', 'v1.0.0');
  return repository;
}

test('a sound site passes, and its gallery gets a picture of each game', async (t) => {
  const repository = site(t, { 'index.html': '<img src=/a.svg><script>alert("hi"); localStorage.clear(); localStorage.a = 1; document.cookie = "a=1"; indexedDB.open("a"); fetch("/api/turn")</script>', 'a.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>' });
  const { status, stdout, stderr } = await check(repository);
  assert.deepEqual([status, stdout], [0, '/ ok\n/v1/ ok\n'], stderr);
  const gallery = fs.readFileSync(path.join(repository.root, 'public/versions/index.html'), 'utf8');
  const pictures = [...gallery.matchAll(/<img src="([^"]+)"/g)].map(([, url]) => fs.readFileSync(path.join(repository.root, 'public', url)));
  assert.deepEqual(pictures.map((bytes) => bytes.toString('hex', 0, 2)), ['ffd8', 'ffd8']);
  repository.tool('verify');
});

test('each kind of fault is named with its file and its remedy', async (t) => {
  const repository = site(t, {
    'index.html': '<script src=game.js></script><link rel=stylesheet href="https://fonts.example.com/a.css"><iframe src=escape.svg></iframe>',
    'game.js': `new Worker('worker.js');
      new Function('return import("/level.js")')();
      onkeydown = ({ key }) => { if (key === 'ArrowLeft') throw new Error('no left') };`,
    'worker.js': `fetch('Ship.png')`,
    'ship.png': '',
    'escape.svg': '<svg xmlns="http://www.w3.org/2000/svg"><script>localStorage.clear(); localStorage.best = 1</script></svg>',
  }, { 'index.html': '<img src="https://stats.example.com/pixel">', 'level.js': '' });
  const { status, stdout } = await check(repository, '--json');
  const { ok, versions: [today, frozen] } = JSON.parse(stdout);
  assert.deepEqual([status, ok, today.faults, today.warnings.map(({ kind }) => kind)], [1, false, [], ['outside_host']]);
  assert.deepEqual(frozen.faults.map(({ kind, file, message }) => [kind, file, message]), [
    ['failed_request', '/v1/worker.js', '/v1/Ship.png answered 404'],
    ['left_folder', '/v1/game.js', 'it asks for /level.js, which is outside /v1/'],
    ['outside_host', '/v1/index.html', 'it asks another host for https://fonts.example.com/a.css'],
    ['page_error', '/v1/game.js', 'Error: no left'],
    ['outside_storage', null, 'it cleared all of localStorage, outside its own storage'],
    ['outside_storage', null, 'it wrote the localStorage key "best", outside its own storage'],
  ]);
  assert.match(frozen.faults[0].remedy, /the file is v1\/ship.png/);
  assert.match(frozen.faults[2].remedy, /local_copies/);
});

test('another server on this machine is reported, and never reached', async (t) => {
  let reached = 0;
  const server = net.createServer((socket) => (reached += 1, socket.destroy())).listen(0, '127.0.0.1');
  const stun = dgram.createSocket('udp4').on('message', () => (reached += 1)).bind(0, '127.0.0.1');
  await Promise.all([once(server, 'listening'), once(stun, 'listening')]);
  t.after(() => (server.close(), stun.close()));
  const other = `127.0.0.1:${server.address().port}`;
  const repository = site(t, {
    'index.html': `<script>fetch('http://${other}/scores').catch(() => {}); new WebSocket('ws://${other}/live');
      const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${stun.address().port}' }] });
      peer.createDataChannel('a'); peer.setLocalDescription();</script>`,
  });
  const { status, stdout } = await check(repository, 'v1');
  assert.equal(status, 1);
  assert.ok(stdout.includes(`http://${other}/scores`) && stdout.includes(`ws://${other}/live`), stdout);
  assert.equal((await check(repository, 'v1', '--allow-host', '127.0.0.1')).status, 0);
  assert.equal(reached, 0);
});
