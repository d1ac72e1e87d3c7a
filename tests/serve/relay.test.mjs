import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { on, once } from 'node:events';
import test from 'node:test';
import { schnorr } from '@noble/secp256k1';
import WebSocket from 'ws';
import { temporaryFolder } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';

const keys = schnorr.keygen();
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const start = (t) => serve(t, ['--dir', temporaryFolder(t)]);

async function signed({ kind = 20001, topic = 'room', content = '' } = {}) {
  const event = { pubkey: hex(keys.publicKey), created_at: 1700000000, kind, tags: [['x', topic]], content };
  const id = createHash('sha256').update(JSON.stringify([0, ...Object.values(event)])).digest();
  return { ...event, id: hex(id), sig: hex(await schnorr.signAsync(id, keys.secretKey)) };
}

async function connect(server) {
  const socket = new WebSocket(server.relay);
  const messages = on(socket, 'message');
  await once(socket, 'open');
  const send = (...message) => socket.send(JSON.stringify(message));
  const next = async () => JSON.parse((await messages.next()).value[0]);
  const closed = new Promise((resolve) => socket.on('close', resolve));
  return { socket, send, next, closed, ask: (...message) => (send(...message), next()) };
}

test('an event reaches those subscribed to it at that moment, and nobody later', async (t) => {
  const server = await start(t);
  const [sender, listener] = await Promise.all([connect(server), connect(server)]);
  await sender.ask('EVENT', await signed({ content: 'before' }));
  assert.deepEqual(await listener.ask('REQ', 'a"b', { '#x': ['room'] }), ['EOSE', 'a"b']);

  await sender.ask('EVENT', await signed({ topic: 'elsewhere' }));
  const event = await signed({ content: 'é "quoted" \\ \n\t\u0001 \u2028 🚀' });
  assert.deepEqual(await sender.ask('EVENT', event), ['OK', event.id, true, '']);
  assert.deepEqual(await listener.next(), ['EVENT', 'a"b', event]);

  listener.send('CLOSE', 'a"b');
  await listener.ask('REQ', 'other', { kinds: [20002] });
  await sender.ask('EVENT', event);
  assert.deepEqual(await listener.ask('REQ', 'other', { kinds: [20002] }), ['EOSE', 'other']);
});

test('a wrong signature, a wrong id and a lasting kind are refused and not passed on', async (t) => {
  const client = await connect(await start(t));
  await client.ask('REQ', 'all', {});
  const [event, other] = [await signed(), await signed({ content: 'other' })];
  for (const [bad, reason] of [
    [{ ...event, sig: other.sig }, /^invalid: the signature/],
    [{ ...event, sig: 'zz' }, /^invalid: the signature/],
    [{ ...event, content: 'edited' }, /^invalid: the id/],
    [{ ...event, tags: 7 }, /^invalid: a field/],
    [await signed({ kind: 1 }), /^blocked:/],
    [await signed({ kind: 30000 }), /^blocked:/],
  ]) {
    const [verb, id, accepted, why] = await client.ask('EVENT', bad);
    assert.deepEqual([verb, id, accepted], ['OK', bad.id, false]);
    assert.match(why, reason);
  }
  assert.deepEqual(await client.ask('REQ', 'all', {}), ['EOSE', 'all']);
});

test('nonsense gets a notice, and the connection goes on', async (t) => {
  const client = await connect(await start(t));
  for (const text of ['', 'hello', '{}', '[]', '["EVENT"]', '["EVENT", 1]', '["REQ", 1, {}]', '['.repeat(50_000)]) {
    client.socket.send(text);
    assert.equal((await client.next())[0], 'NOTICE');
  }
  for (const request of [['s'], ['s', 7], ['s', { kinds: 'all' }], ['', {}], ['s'.repeat(65), {}]]) {
    assert.equal((await client.ask('REQ', ...request))[0], 'CLOSED');
  }
  assert.equal((await client.ask('REQ', 's'.repeat(64), {}))[0], 'EOSE');
});

test('size, rate, subscriptions and connections are limited', async (t) => {
  const server = await start(t);
  const greedy = await connect(server);
  for (let n = 0; n < 32; n++) assert.equal((await greedy.ask('REQ', `s${n}`, { kinds: [1] }))[0], 'EOSE');
  assert.equal((await greedy.ask('REQ', 'one more', {}))[0], 'CLOSED');
  assert.equal((await greedy.ask('REQ', 's0', { kinds: [2] }))[0], 'EOSE');
  assert.equal((await greedy.ask('REQ', 's0', { kinds: [...Array(2001).keys()] }))[0], 'CLOSED');
  assert.equal((await greedy.ask('EVENT', await signed({ content: 'x'.repeat(60_000) })))[2], true);
  greedy.socket.on('error', () => {});
  greedy.send('EVENT', await signed({ content: 'x'.repeat(70_000) }));
  // The close frame may be lost to a reset, since the rest of the message is never read.
  assert.ok([1009, 1006].includes(await greedy.closed));

  const [hasty, event] = [await connect(server), await signed()];
  for (let n = 0; n < 900; n++) hasty.send('EVENT', event);
  const replies = await Promise.all(Array.from({ length: 900 }, hasty.next));
  assert.ok(replies.slice(0, 300).every(([, , accepted]) => accepted));
  assert.ok(replies.some(([, , accepted, why]) => !accepted && why.startsWith('rate-limited:')));

  const crowd = await Promise.allSettled(Array.from({ length: 130 }, () => connect(server)));
  assert.equal(crowd.filter(({ status }) => status === 'fulfilled').length, 127);
  assert.match(crowd.find(({ reason }) => reason).reason.message, /429/);
});

test('a listener that stops reading is dropped, and holds nobody up', async (t) => {
  const server = await start(t);
  const [sender, stuck] = await Promise.all([connect(server), connect(server)]);
  for (let n = 0; n < 8; n++) await stuck.ask('REQ', `s${n}`, {});
  stuck.socket.pause();
  const event = await signed({ content: 'x'.repeat(60_000) });
  for (let n = 0; n < 100; n++) assert.equal((await sender.ask('EVENT', event))[2], true);
  stuck.socket.resume();
  assert.equal(await stuck.closed, 1008);
});
