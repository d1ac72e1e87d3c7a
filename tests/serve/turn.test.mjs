import assert from 'node:assert/strict';
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { json } from 'node:stream/consumers';
import test from 'node:test';
import { temporaryFolder, writeFiles } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { ask } from './http.mjs';

const SECRET = 'never to be seen';
const URLS = ['turn:turn.example:3478?transport=udp', 'turns:turn.example:5349'];
const COTURN = { PERENNIAL_TURN_SECRET: SECRET, PERENNIAL_TURN_URLS: URLS.join(', '), PERENNIAL_TURN_TTL: '600' };

function start(t, env, settings = '') {
  const cwd = temporaryFolder(t);
  writeFiles(cwd, { 'perennial.toml': settings });
  return serve(t, ['--dir', '.'], { cwd, env: { RUST_LOG: 'trace', NO_PROXY: '*', ...env } });
}

test('with no provider the answer is an empty list', async (t) => {
  const { status, headers, text } = await ask(await start(t, {}), '/api/turn');
  assert.deepEqual([status, headers['cache-control']], [200, 'no-store']);
  assert.deepEqual(JSON.parse(text), { username: '', password: '', ttl: 0, uris: [], iceServers: [] });
});

test("credentials follow coturn's scheme, and the secret is in no answer or log", async (t) => {
  const server = await start(t, COTURN);
  const before = Math.floor(Date.now() / 1000);
  const answer = JSON.parse((await ask(server, '/api/turn')).text);
  const { username } = answer;
  const password = createHmac('sha1', SECRET).update(username).digest('base64');
  assert.deepEqual(answer, { username, password, ttl: 600, uris: URLS, iceServers: [{ urls: URLS, username, credential: password }] });
  assert.match(username, /^\d+:\w+$/);
  assert.ok(before + 600 <= parseInt(username) && parseInt(username) <= Date.now() / 1000 + 600);
  assert.notEqual(JSON.parse((await ask(server, '/api/turn')).text).username, username);
  await server.stop();
  assert.ok(server.log.includes('/api/turn') && !server.log.includes(SECRET));
});

test("only the site's own pages and listed origins get credentials", async (t) => {
  const server = await start(t, COTURN, 'serve.allowed_origins = ["https://Play.example/game/"]');
  for (const origin of [new URL(server.url).origin, 'https://play.example']) {
    const { status, headers } = await ask(server, '/api/turn', { origin });
    assert.deepEqual([status, headers['access-control-allow-origin']], [200, origin]);
  }
  for (const origin of ['https://other.example', 'http://play.example', 'https://play.example.other.example', 'null']) {
    assert.equal((await ask(server, '/api/turn', { origin, 'x-forwarded-host': 'other.example' })).status, 403, origin);
  }
});

test('each client is limited, and a forwarded address counts only from a trusted proxy', async (t) => {
  const server = await start(t, COTURN, 'serve.trusted_proxies = ["127.0.0.2"]');
  const status = async (localAddress, client) =>
    (await ask(server, '/api/turn', { 'x-forwarded-for': `192.0.2.${client}` }, { localAddress })).status;
  const many = async (request) => new Set(await Promise.all(Array.from({ length: 120 }, (_, n) => request(n))));
  assert.deepEqual(await many((n) => status('127.0.0.1', n)), new Set([200, 429]));
  assert.deepEqual(await many((n) => status('127.0.0.2', n)), new Set([200]));
  assert.deepEqual(await many(() => status('127.0.0.2', 200)), new Set([200, 429]));
});

test("Cloudflare's credentials are passed on without port 53, and its failure is a 502", async (t) => {
  const login = { username: 'name', credential: 'word' };
  const [stun, turn, tls] = ['stun:a.example:3478', 'turn:a.example:3478?transport=udp', 'turns:a.example:5349?transport=tcp'];
  const iceServers = [{ urls: [stun, 'stun:a.example:53'] }, { urls: [turn, 'turn:a.example:53?transport=udp', tls], ...login }];
  const [calls, replies] = [[], [[201, { iceServers }], [401, { error: SECRET }], [201, { iceServers: SECRET }]]];
  const mock = http.createServer(async (request, response) => {
    calls.push([request.method, request.url, request.headers.authorization, await json(request)]);
    const [status, body] = replies.shift();
    response.writeHead(status).end(JSON.stringify(body));
  });
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  t.after(() => mock.close().closeAllConnections());
  const server = await start(t, {
    PERENNIAL_TURN_CLOUDFLARE_KEY_ID: 'key',
    PERENNIAL_TURN_CLOUDFLARE_TOKEN: SECRET,
    PERENNIAL_TURN_CLOUDFLARE_API: `http://127.0.0.1:${mock.address().port}`,
  });

  assert.deepEqual(JSON.parse((await ask(server, '/api/turn')).text), {
    username: 'name',
    password: 'word',
    ttl: 3600,
    uris: [stun, turn, tls],
    iceServers: [{ urls: [stun] }, { urls: [turn, tls], ...login }],
  });
  assert.deepEqual(calls, [['POST', '/v1/turn/keys/key/credentials/generate-ice-servers', `Bearer ${SECRET}`, { ttl: 3600 }]]);
  for (const failure of [await ask(server, '/api/turn'), await ask(server, '/api/turn')]) {
    assert.deepEqual([failure.status, JSON.parse(failure.text).iceServers], [502, []]);
  }
  await server.stop();
  assert.ok(server.log.includes('401') && !server.log.includes(SECRET));
});
