// Real peers in Chromium, a real coturn and a real signalling library, with no way out of the machine.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import test from 'node:test';
import esbuild from 'esbuild';
import { launchChromium, open } from '../support/browser.mjs';
import { SECRET, TURN, startCoturn } from '../support/coturn.mjs';
import { ADDRESS, enterNetworkNamespace } from '../support/namespace.mjs';
import { CHECKOUT, temporaryFolder, writeFiles } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { until } from '../support/until.mjs';

enterNetworkNamespace();

async function twoPages(t, files, env) {
  const folder = temporaryFolder(t);
  writeFiles(folder, { 'index.html': '<!doctype html><title>peer</title>', ...files });
  const server = await serve(t, ['--dir', folder], { env });
  const browser = await launchChromium();
  t.after(() => browser.close());
  return Promise.all([0, 1].map(async () => open(await browser.createBrowserContext(), server.url)));
}

/** In a page: describes a relay-only connection, as an offer or as the answer to `offer`. */
async function describe(offer, iceServers) {
  iceServers ??= (await (await fetch('/api/turn')).json()).iceServers;
  const peer = (window.peer = new RTCPeerConnection({ iceServers, iceTransportPolicy: 'relay' }));
  const errors = [];
  peer.onicecandidateerror = ({ errorCode }) => errors.push(errorCode);
  const channel = peer.createDataChannel('game', { negotiated: true, id: 0 });
  channel.onopen = () => channel.send(offer ? 'from the guest' : 'from the host');
  channel.onmessage = ({ data }) => (window.heard = data);
  const gathered = new Promise((resolve) => (peer.onicecandidate = ({ candidate }) => candidate || resolve()));
  if (offer) await peer.setRemoteDescription(offer);
  await peer.setLocalDescription();
  await gathered;
  return { ...peer.localDescription.toJSON(), errors };
}

const candidateTypes = ({ sdp }) => [...new Set(sdp.match(/(?<= typ )\w+/g))];
const heard = async (page) => (await page.waitForFunction(() => window.heard, { polling: 50, timeout: 90_000 })).jsonValue();

test('two relay-only peers exchange data through coturn with credentials from /api/turn', async (t) => {
  await startCoturn(t);
  const [host, guest] = await twoPages(t, {}, TURN);
  const offer = await host.evaluate(describe);
  const answer = await guest.evaluate(describe, offer);
  assert.deepEqual([offer, answer].map(candidateTypes), [['relay'], ['relay']]);
  await host.evaluate((description) => window.peer.setRemoteDescription(description), answer);
  assert.deepEqual([await heard(host), await heard(guest)], ['from the guest', 'from the host']);
});

test('coturn refuses a credential that has expired', async (t) => {
  await startCoturn(t);
  const [page] = await twoPages(t, {}, { ...TURN, PERENNIAL_TURN_TTL: '1' });
  const { username, iceServers } = await (await fetch(new URL('/api/turn', page.url()))).json();
  await until(() => Date.now() / 1000 > parseInt(username) + 2);
  const offer = await page.evaluate(describe, null, iceServers);
  assert.deepEqual(candidateTypes(offer), []);
  assert.ok(offer.errors.includes(401), `errors: ${offer.errors}`);
});

test('the shipped coturn configuration does not relay to private addresses', async (t) => {
  await startCoturn(t);
  // Each is made an address of this namespace first.
  for (const peer of ['10.0.0.2', '100.64.0.2', '172.16.0.2', '192.168.0.2']) {
    execFileSync('ip', ['address', 'add', peer, 'dev', 'lo']);
    const { stdout } = spawnSync('turnutils_uclient', ['-W', SECRET, '-n', '1', '-c', '-e', peer, ADDRESS], { encoding: 'utf8', timeout: 60_000 });
    assert.match(stdout, /error 403/, peer);
  }
});

test('two pages that use trystero find each other through /api/relay', async (t) => {
  const stdin = { contents: "export * from 'trystero'", resolveDir: CHECKOUT };
  const [bundle] = esbuild.buildSync({ stdin, bundle: true, format: 'esm', write: false }).outputFiles;
  const pages = await twoPages(t, { 'trystero.js': bundle.text });
  const join = async () => {
    const { joinRoom, selfId } = await import('/trystero.js');
    const relayConfig = { urls: [`ws://${location.host}/api/relay`] };
    const room = joinRoom({ appId: 'test', relayConfig, rtcConfig: { iceServers: [] } }, 'ABCD');
    room.onPeerJoin = (peer) => (window.heard = peer);
    return selfId;
  };
  const ids = await Promise.all(pages.map((page) => page.evaluate(join)));
  assert.deepEqual(await Promise.all(pages.map(heard)), ids.toReversed());
});
