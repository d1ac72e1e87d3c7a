import assert from 'node:assert/strict';
import test from 'node:test';
import { until } from '../support/until.mjs';
import { behindNginx } from './behind-nginx.mjs';
import { PLAY, enter, resuming } from './client.mjs';

const CODES = Array.from({ length: 24 }, (_, n) => `ROOM-${n}`);

test('rooms spread over both servers, and everyone with one code meets on one', async (t) => {
  const { servers, nginx } = await behindNginx(t);
  for (const blob of [20, 21]) {
    for (const code of CODES) assert.equal((await enter(t, `${nginx.url}rooms`, code)).seat[0], blob, code);
  }
  const loads = await Promise.all(servers.map((server) => server.health()));
  assert.equal(loads[0].rooms + loads[1].rooms, CODES.length);
  assert.ok(loads.every(({ rooms, sockets }) => rooms > 0 && sockets === 2 * rooms), JSON.stringify(loads));
  assert.equal((await fetch(`${nginx.url}rooms/health`)).status, 200);
  assert.equal((await enter(t, `${nginx.url}rooms`, 'room-1')).refusal, 4002, 'another spelling would have another hash');
});

test("while one server is down its rooms wait for it, and the other's go on", async (t) => {
  const { servers: [restarted, other], nginx } = await behindNginx(t);
  const seats = await Promise.all(CODES.map(async (code) => (await enter(t, `${nginx.url}rooms`, code)).seat));
  const resumeAll = () => Promise.all(CODES.map((code, n) => enter(t, `${nginx.url}rooms`, code, resuming(seats[n]))));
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
  const from = async (localAddress, headers) => (await enter(t, `${nginx.url}rooms`, 'A', PLAY, { localAddress, headers })).refusal;
  assert.deepEqual([await from('127.0.0.2'), await from('127.0.0.3')], [undefined, undefined]);
  assert.equal(await from('127.0.0.2', { 'x-forwarded-for': '192.0.2.1' }), 4008);
});
