// Órbita's rooms over real WebRTC, through the site's own relay, with no way out of the machine.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, before, test } from 'node:test';
import { TURN, startCoturn } from '../support/coturn.mjs';
import { enterNetworkNamespace } from '../support/namespace.mjs';
import { TINY, assertReloadKeepsPlanet, crash, gather, hearSnapshots, launchPlainBrowser, launchPlayersBrowser, play, press, reach, reads, roam, text, visit, waitFor } from '../support/orbita.mjs';
import { buildOwnSite, serveOwnSite } from '../support/own-site.mjs';
import { CHECKOUT, Repository, writeFiles } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';

buildOwnSite();
enterNetworkNamespace();

let browser;
before(async () => (browser = await launchPlainBrowser()));
after(() => browser.close());

/**
 * In a page: notes the planet as it is, and from then on the least that it ever is. Only a checkpoint holds its
 * progress, which nothing in the game takes away; its mass can be lost in play.
 */
function watchPlanet() {
  const read = (id) => document.getElementById(id);
  const progress = () => Number(read('level').textContent) + read('growth').value;
  window.planet = { noted: progress(), least: progress() };
  const note = () => (window.planet.least = Math.min(window.planet.least, progress()));
  new MutationObserver(note).observe(read('growth'), { attributes: true });
}

async function chat(page, words) {
  await page.keyboard.press('Enter');
  await page.keyboard.type(words);
  // While the host is late, as on a busy machine, the game keeps the line in the field.
  await until(() => page.keyboard.press('Enter').then(() => page.$eval('#say', (field) => field.value === '')));
}

test('in a room of two, a host that wakes joins the world that its guest has played on, gets its chat, and keeps its planet through a reload', async (t) => {
  const [host, guest] = await gather(t, browser, (await serveOwnSite(t)).url, ['Ana', 'Bea'], { viewport: TINY });
  await roam(guest);
  // This stops the page and its worker, as a phone does to a tab that is left.
  const sleeper = await host.createCDPSession();
  await sleeper.send('Page.setWebLifecycleState', { state: 'frozen' });
  await reach(guest, '[data-role="host"][data-players="1"]');
  const progress = () => guest.evaluate(() => Number(document.querySelector('#level').textContent) + document.querySelector('#growth').value);
  const atTakeover = await progress();
  await until(async () => (await progress()) > atTakeover);
  await guest.evaluate(watchPlanet);
  await chat(guest, 'are you there');

  await sleeper.send('Page.setWebLifecycleState', { state: 'active' });
  await reach(host, '[data-role="guest"][data-players="2"]');
  await reach(guest, '[data-role="host"][data-players="2"]');
  const { noted, least } = await guest.evaluate(() => window.planet);
  assert.equal(least, noted);
  await reads(host, '#log', 'Bea are you there');

  // First the guest, and then the host.
  for (const page of [host, guest]) await assertReloadKeepsPlanet(page, '[data-players="2"]');
  assert.ok((await progress()) >= noted);
});

async function outliveTheHost(t, path) {
  const { url } = await serveOwnSite(t);
  const usual = await launchPlayersBrowser();
  t.after(() => usual.close());
  const [host, ...guests] = await gather(t, usual, new URL(path, url).href, ['Ana', '<i>Íñigo</i>', 'Cleo'], { viewport: TINY });
  const [heir, last] = guests;
  await Promise.all(guests.map(roam));

  await press(heir, 'Invite');
  await reads(heir, '#log', 'friend');
  await chat(heir, '<img src=x> hola');
  await Promise.all([host, last].map((page) => reads(page, '#log', '<i>Íñigo</i> <img src=x> hola')));
  assert.equal(await last.$('.hud img, .hud i'), null);

  await Promise.all(guests.map((page) => waitFor(page, () => document.querySelector('#growth').value > 0.03)));
  await Promise.all(guests.map((page) => page.evaluate(watchPlanet)));
  await (await host.browserContext().newPage()).bringToFront();
  await waitFor(host, () => document.visibilityState === 'hidden');
  // On a hidden page's own timers this would take longer than the test waits. It is also two checkpoints' time.
  await Promise.all(guests.map((page) => hearSnapshots(page, 130)));
  await reach(host, '[data-players="3"][data-role="host"]');
  assert.equal(await host.evaluate(() => document.visibilityState), 'hidden');

  assert.deepEqual(host.faults, []);
  await crash(host);
  // It is said as soon as its author hosts, which is before the other player has come.
  if (path === '/') await chat(heir, 'who hosts');
  await reach(heir, '[data-players="2"][data-role="host"]');
  await reach(last, '[data-players="2"][data-role="guest"]');
  await hearSnapshots(last, 8);
  for (const page of guests) {
    const { noted, least } = await page.evaluate(() => window.planet);
    assert.equal(least, noted);
  }
  await chat(last, 'still here');
  await reads(heir, '#log', 'Cleo still here');
  if (path === '/') await reads(last, '#log', 'who hosts');
  assert.deepEqual(guests.flatMap((page) => page.faults), []);
}

for (const path of ['/', '/v2/']) {
  test(`three players at ${path} chat, play on under a hidden host, and outlive it`, (t) => outliveTheHost(t, path));
}

test('players of two releases who give the same room code never meet', async (t) => {
  const { url } = await serveOwnSite(t);
  const pages = [];
  // Each release's second player shows that its first could be found.
  for (const [path, name, players] of [['', 'Ana', 1], ['v2/', 'Bo', 1], ['', 'Cleo', 2], ['v2/', 'Dani', 2]]) {
    pages.push(await play(await visit(t, browser, `${url}${path}#ABCD`, { viewport: TINY }), name));
    await reach(pages.at(-1), `[data-players="${players}"][data-role="${players === 1 ? 'host' : 'guest'}"]`);
  }
  await Promise.all([reads(pages[0], '#log', 'Cleo has joined'), reads(pages[1], '#log', 'Dani has joined')]);
  for (const page of pages) assert.deepEqual(await page.evaluate(() => [document.body.dataset.players, window.connections.size]), ['2', 1]);
});

test("on a static host, a frozen release meets through whichever of today's relays answers", async (t) => {
  const [project, { relay }] = [new Repository(t), await serveOwnSite(t)];
  const settings = `base = "/games/"\n[site]\nrelays = ["no-relay-here", "${relay}"]\nturn_url = ""\n`;
  writeFiles(project.root, { 'index.html': '<!doctype html><title>Today</title>', 'perennial.toml': settings });
  fs.cpSync(`${CHECKOUT}/archive`, `${project.root}/archive`, { recursive: true });
  const host = await staticHost(t, project.buildSite(), '/games/');
  await gather(t, browser, `${host.url}v2/`, ['Ana', 'Bo']);
  assert.ok(host.requests.includes('/games/no-relay-here'));
  assert.deepEqual(host.requests.filter((path) => path.includes('api/')), []);
});

function relayOnly() {
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      super({ ...configuration, iceTransportPolicy: 'relay' });
    }
  };
}

test('players with no direct path meet through TURN on renewed credentials, and a host that leaves hands over', async (t) => {
  await startCoturn(t);
  const { url } = await serveOwnSite(t, { env: { ...TURN, PERENNIAL_TURN_TTL: '6' } });
  const host = await play(await visit(t, browser, url, { prepare: relayOnly }), 'Ana');
  // The third is asked for once the first has expired.
  await waitFor(host, () => performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('/api/turn')).length >= 3);
  const guest = await play(await visit(t, browser, host.url(), { prepare: relayOnly }), 'Bo');
  await reach(guest, '[data-players="2"][data-role="guest"]');

  await press(host, 'Leave');
  await reach(guest, '[data-players="1"][data-role="host"]');
  await reads(guest, '#log', 'Ana has left');
  assert.equal(new URL(host.url()).hash, '');
});

test('a player who cannot connect is told so, and can play alone', async (t) => {
  const { url } = await serveOwnSite(t);
  const [host] = await gather(t, browser, url, ['Ana']);
  const guest = await play(await visit(t, browser, host.url(), { prepare: relayOnly }));
  await reads(guest, '#headline', 'Could not connect');
  await press(guest, 'Play alone');
  await reach(guest, '[data-players="1"][data-role="host"]');
  assert.notEqual(await text(guest, '#code'), await text(host, '#code'));
});

/** In a host's page: turns each guest away as a full room does. The 33 players that it takes are in the Rust tests. */
function seatNobody() {
  const send = RTCDataChannel.prototype.send;
  RTCDataChannel.prototype.send = function (bytes) {
    const isSeat = new TextDecoder().decode(bytes).startsWith('{"roster"');
    send.call(this, isSeat ? new TextEncoder().encode('"full"') : bytes);
  };
}

test('a player who finds the room full is told so, and can play alone', async (t) => {
  const [host] = await gather(t, browser, (await serveOwnSite(t)).url, ['Ana'], { prepare: seatNobody });
  const guest = await play(await visit(t, browser, host.url()));
  await reads(guest, '#headline', 'This room is full');
  await press(guest, 'Play alone');
  await reach(guest, '[data-players="1"][data-role="host"]');
});
