// Órbita: what a player downloads, what a room sends them, what a tick and a frame cost, and how long a new host takes.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { enterNetworkNamespace } from '../tests/support/namespace.mjs';
import { crash, gather, hearSnapshots, launchPlainBrowser, launchPlayersBrowser, press, reach, roam, visit } from '../tests/support/orbita.mjs';
import { buildOwnSite, serveOwnSite } from '../tests/support/own-site.mjs';
import { CHECKOUT } from '../tests/support/repository.mjs';
import { staticHost } from '../tests/support/static-host.mjs';
import { median, scoped } from './support/measure.mjs';

const SITE = buildOwnSite();
enterNetworkNamespace();

const TICK_MS = 1000 / 30;
const TRAFFIC_SECONDS = 60;
const REPLAYS = 7;
const FRAME_SECONDS = 12;
const NAMES = ['Ana', 'Bo', 'Cleo'];
/** A host sends by the screen's shape, not its size. */
const WIDE = { viewport: { width: 320, height: 180 } };

const sum = (values) => values.reduce((total, value) => total + value, 0);
const rank = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
const spread = (ms) => `mean ${(sum(ms) / ms.length).toFixed(2)} ms, median ${median(ms).toFixed(2)} ms, 99th percentile ${rank(ms, 0.99).toFixed(2)} ms`;

/** Runs `measure` with a browser, and a scope that is cleaned up afterwards. */
const inBrowser = (launch, measure) =>
  scoped(async (scope) => {
    const browser = await launch();
    scope.after(() => browser.close());
    await measure(scope, browser);
  });

async function firstLoad(scope, browser) {
  const host = await staticHost(scope, SITE);
  await (await visit(scope, browser, host.url)).evaluate(() => navigator.serviceWorker.ready);
  const files = [...new Set(host.requests)].map((file) => fs.readFileSync(path.join(SITE, file.replace(/\/$/, '/index.html'))));
  const [gzip, brotli] = [gzipSync, brotliCompressSync].map((pack) => Math.round(sum(files.map((file) => pack(file).length)) / 1000));
  console.log(`first load: ${files.length} files, ${gzip} KB with gzip, ${brotli} KB with brotli`);
}

/** Replays, in wasm, all that the worker of a full room was told in a minute. */
async function tick() {
  const cargo = ['run', '--quiet', '--locked', '--package', 'orbita', '--example', 'record_room'];
  const orders = JSON.parse(execFileSync('cargo', cargo, { cwd: CHECKOUT, maxBuffer: 1 << 28 })).map(([at, bytes]) => [at, Uint8Array.from(bytes)]);
  const { Host, initSync } = await import(path.join(SITE, 'pkg/orbita_web.js'));
  initSync({ module: fs.readFileSync(path.join(SITE, 'pkg/orbita_web_bg.wasm')) });
  const replay = () => {
    const [host, times] = [new Host(), []];
    for (let now = orders[0][0] + TICK_MS / 2000, next = 0; next < orders.length; now += TICK_MS / 1000) {
      const start = performance.now();
      while (orders[next]?.[0] <= now) host.handle(...orders[next++]);
      host.advance(now);
      times.push(performance.now() - start);
    }
    return times;
  };
  // A tick does the same work in every replay, so its median leaves out the times that another process had the core.
  const replays = Array.from({ length: REPLAYS }, replay);
  const times = replays[0].map((_, index) => median(replays.map((each) => each[index])));
  console.log(`tick of 32 players: ${spread(times)}, which is ${((100 * rank(times, 0.99)) / TICK_MS).toFixed(1)}% of a tick`);
}

/** In a page. `framed` counts DTLS and SCTP too, and every peer's acknowledgements. */
async function received() {
  const reports = await Promise.all([...window.connections].map((connection) => connection.getStats()));
  const transports = reports.flatMap((report) => [...report.values()]).filter(({ type }) => type === 'transport');
  const payload = Object.values(window.heard).reduce((total, { bytes }) => total + bytes, 0);
  const framed = transports.reduce((total, { bytesReceived }) => total + bytesReceived, 0);
  return { seconds: performance.now() / 1000, snapshots: window.heard.game.messages, payload, checkpoints: window.heard.checkpoint.bytes, framed };
}

async function traffic(scope, browser) {
  const pages = await gather(scope, browser, (await serveOwnSite(scope)).url, NAMES, WIDE);
  await Promise.all(pages.map(roam));
  const before = await pages[2].evaluate(received);
  await sleep(TRAFFIC_SECONDS * 1000);
  const after = await pages[2].evaluate(received);
  const rate = (key) => (after[key] - before[key]) / (after.seconds - before.seconds);
  const [payload, checkpoints, framed] = ['payload', 'checkpoints', 'framed'].map((key) => (rate(key) / 1000).toFixed(2));
  console.log(`traffic: ${payload} KB/s at ${rate('snapshots').toFixed(1)} snapshots a second; ${checkpoints} of it is checkpoints; ${framed} with framing`);
}

/** In a page: notes the longest time between two snapshots. */
function timeSilence() {
  let [count, at] = [window.heard.game.messages, performance.now()];
  window.silence = 0;
  setInterval(() => {
    if (window.heard.game.messages === count) return;
    window.silence = Math.max(window.silence, performance.now() - at);
    [count, at] = [window.heard.game.messages, performance.now()];
  }, 5);
}

const migration = (how, part) => async (scope, browser) => {
  const [host, , last] = await gather(scope, browser, (await serveOwnSite(scope)).url, NAMES, WIDE);
  await last.evaluate(timeSilence);
  await hearSnapshots(last, 30);
  await part(host);
  await reach(last, '[data-players="2"]');
  await hearSnapshots(last, 15);
  console.log(`play resumes after the host ${how}: ${((await last.evaluate(() => window.silence)) / 1000).toFixed(2)} s`);
};

/** In a page: times the game's own callback in each frame. */
function timeFrames() {
  const request = window.requestAnimationFrame.bind(window);
  window.frameTimes = [];
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      callback(now);
      window.frameTimes.push(performance.now() - start);
    });
}

async function frame(scope, browser) {
  const options = { viewport: { width: 640, height: 360 }, prepare: timeFrames };
  const [page] = await gather(scope, browser, (await serveOwnSite(scope)).url, ['Ana'], options);
  await roam(page);
  await page.evaluate(() => (window.frameTimes = []));
  await sleep(FRAME_SECONDS * 1000);
  const renderer = await page.evaluate(() => document.body.dataset.renderer);
  console.log(`a frame's own work with ${renderer}: ${spread(await page.evaluate(() => window.frameTimes))}`);
}

await tick();
// Three pages of WebGL in software would starve each other, and acknowledge snapshots late.
for (const measure of [
  firstLoad,
  traffic,
  migration('vanishes', crash),
  migration('presses Leave', (page) => press(page, 'Leave')),
  migration('closes its tab', (page) => page.close()),
  frame,
]) {
  await inBrowser(launchPlainBrowser, measure);
}
await inBrowser(launchPlayersBrowser, frame);
