import assert from 'node:assert/strict';
import test from 'node:test';
import WebSocket from 'ws';
import { until } from '../support/until.mjs';
import { behindNginx } from './behind-nginx.mjs';

const CODES = Array.from({ length: 24 }, (_, n) => `ROOM-${n}`);
/** Plankton's `Play` with no name, and the first bytes of `Resume` and `Welcome`. */
const [PLAY, RESUME, WELCOME] = [[1, 0], 2, 0];

/** Resolves to the `seat` that the room gives, as its bytes, or else to the `refusal`: a close code or an error. */
function enter(t, nginx, code, hello = PLAY, options = {}) {
  const socket = new WebSocket(`${nginx.url}rooms/plankton/${code}?protocol=1`, options);
  t.after(() => socket.terminate());
  return new Promise((resolve) => {
    socket.on('open', () => socket.send(Buffer.from(hello)));
    socket.on('error', ({ message }) => resolve({ refusal: message })).on('close', (refusal) => resolve({ refusal }));
    socket.on('message', (frame) => {
      // The tick comes first, as a varint, and then a 1 for "some seat".
      if (frame[0] === WELCOME) resolve({ seat: [...frame.subarray(frame.findIndex((byte, at) => at > 0 && byte < 128) + 2)] });
    });
  });
}

test('rooms spread over both servers, and everyone with one code meets on one', async (t) => {
  const { servers, nginx } = await behindNginx(t);
  for (const blob of [20, 21]) {
    for (const code of CODES) assert.equal((await enter(t, nginx, code)).seat[0], blob, code);
  }
  const loads = await Promise.all(servers.map((server) => server.health()));
  assert.equal(loads[0].rooms + loads[1].rooms, CODES.length);
  assert.ok(loads.every(({ rooms, sockets }) => rooms > 0 && sockets === 2 * rooms), JSON.stringify(loads));
  assert.equal((await fetch(`${nginx.url}rooms/health`)).status, 200);
  assert.equal((await enter(t, nginx, 'room-1')).refusal, 4002, 'another spelling would have another hash');
});

test("while one server is down its rooms wait for it, and the other's go on", async (t) => {
  const { servers: [restarted, other], nginx } = await behindNginx(t);
  const seats = await Promise.all(CODES.map(async (code) => (await enter(t, nginx, code)).seat));
  const resumeAll = () => Promise.all(CODES.map((code, n) => enter(t, nginx, code, [RESUME, ...seats[n].slice(1)])));
  const { rooms } = await restarted.health();
  assert.ok(rooms > 0);

  await restarted.stop();
  const refusals = (await resumeAll()).flatMap(({ refusal }) => refusal ?? []);
  assert.deepEqual(refusals, Array(rooms).fill('Unexpected server response: 502'));
  await until(async () => (await other.health()).rooms === CODES.length - rooms);

  await restarted.start();
  assert.deepEqual(await resumeAll(), seats.map((seat) => ({ seat })));
});

test("a server counts sockets by the player's own address, whatever they claim", async (t) => {
  const { nginx } = await behindNginx(t, { flags: ['--max-per-address', '1', '--trusted-proxies', '127.0.0.1'] });
  const from = async (localAddress, headers) => (await enter(t, nginx, 'A', PLAY, { localAddress, headers })).refusal;
  assert.deepEqual([await from('127.0.0.2'), await from('127.0.0.3')], [undefined, undefined]);
  assert.equal(await from('127.0.0.2', { 'x-forwarded-for': '192.0.2.1' }), 4008);
});
