// What the runtime costs a game: its load time and its elements, frozen against untouched.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { launchChromium } from '../tests/support/browser.mjs';
import { Repository } from '../tests/support/repository.mjs';
import { staticHost } from '../tests/support/static-host.mjs';
import { median, scoped } from './support/measure.mjs';

const LOADS = 21;
/** A first visit goes on working after the page has loaded, which is no part of a loop's cost. */
const SETTLING_MS = 1000;
/** Each game's package, its folder and page, and the element that shows that it has started. */
const GAMES = [
  { specifier: 'game-2048@0.0.7', dist: '.', entry: '', started: '.tile' },
  { specifier: 'littlejsengine@1.15.9', dist: '.', entry: 'examples/puzzle/', started: 'canvas' },
  { specifier: '@jeremyckahn/farmhand@1.22.2', dist: 'dist', entry: '', started: '#root *' },
];
const LINKS = { loopback: null, '30 Mbit/s, 20 ms': { download: 30e6 / 8, upload: 10e6 / 8, latency: 20 } };

const browser = await launchChromium();

/** Runs `sample` for the untouched game and the frozen one in turn, and gives each one's results. */
async function compare(urls, rounds, sample) {
  const samples = [[], []];
  for (let round = 0; round < rounds; round += 1) {
    for (const side of round % 2 ? [0, 1] : [1, 0]) {
      const context = await browser.createBrowserContext();
      samples[side].push(await sample(await context.newPage(), urls[side]));
      await context.close();
    }
  }
  return samples;
}

/** Milliseconds from the navigation until the page has loaded and the game shows, on a first visit. */
const loadTime = (link, selector) => async (page, url) => {
  // The renderer starts on a page of the same site, so that its start is not in the time.
  await page.goto(new URL('/favicon.ico', url).href).catch(() => {});
  await page.emulateNetworkConditions(link);
  await page.evaluateOnNewDocument((selector) => {
    const loaded = new Promise((resolve) => addEventListener('load', resolve));
    const shown = new Promise((resolve) => {
      new MutationObserver(() => document.querySelector(selector) && resolve()).observe(document, { childList: true, subtree: true });
    });
    window.started = Promise.all([loaded, shown]).then(() => performance.now());
  }, selector);
  await page.goto(url);
  return page.evaluate(() => window.started);
};

/** Milliseconds to create, style and read back 10,000 elements, of which three in four may be given a URL. */
const elementLoop = (withUrls) => async (page, url) => {
  await page.goto(url);
  await sleep(SETTLING_MS);
  return page.evaluate((withUrls) => {
    const ELEMENTS = 10_000;
    const board = document.body.appendChild(document.createElement('div'));
    const start = performance.now();
    let length = 0;
    for (let index = 0; index < ELEMENTS; index += 1) {
      const element = board.appendChild(document.createElement(['div', 'span', 'a', 'img'][index % 4]));
      element.setAttribute('class', 'cell');
      element.style.left = `${index}px`;
      element.style.setProperty('--turn', index);
      element.style.background = index % 4 || !withUrls ? 'teal' : 'url(/favicon.ico)';
      if (withUrls && index % 4 === 2) element.href = `/level/${index}`;
      if (withUrls && index % 4 === 3) element.src = '/favicon.ico';
      length += [element.getAttribute('class'), element.style.left, element.style.background, element.href ?? element.src].join().length;
    }
    return length && performance.now() - start;
  }, withUrls);
};

/** Milliseconds that the runtime's own code takes on a first visit. */
async function runningTime(scope, repository, entry) {
  const site = repository.buildSite('timed');
  const file = path.join(site, 'v1/perennial-runtime.js');
  fs.writeFileSync(file, `${fs.readFileSync(file, 'utf8').replace('\n', '\nwindow.took = -performance.now();')}; window.took += performance.now();`);
  const url = `${(await staticHost(scope, site)).url}v1/${entry}`;
  return median((await compare([url, url], 10, async (page) => (await page.goto(url), page.evaluate(() => window.took)))).flat());
}

const row = (what, [plain, frozen], unit) => console.log(`${what}: ${plain.toFixed(2)} ${unit} untouched, ${frozen.toFixed(2)} frozen, ratio ${(frozen / plain).toFixed(3)}`);

async function measure(scope, { specifier, dist, entry, started }) {
  const repository = new Repository(scope);
  const untouched = repository.releasePackage('v1.0.0', specifier, `[build]\nrecipe = "static"\ndist = "${dist}"\nentry = "${entry}"`);
  repository.tool('archive', 'v1.0.0');
  const site = repository.buildSite();
  const hosts = [await staticHost(scope, path.join(untouched, dist)), await staticHost(scope, site)];
  const urls = [hosts[0].url + entry, `${hosts[1].url}v1/${entry}`];
  for (const [name, link] of Object.entries(LINKS)) {
    row(`${specifier} load, ${name}`, (await compare(urls, LOADS, loadTime(link, started))).map(median), 'ms');
  }
  if (specifier !== GAMES[0].specifier) return;
  for (const withUrls of [false, true]) row(`10,000 elements ${withUrls ? 'with' : 'without'} URLs`, (await compare(urls, 11, elementLoop(withUrls))).map(median), 'ms');
  console.log(`the runtime runs for ${(await runningTime(scope, repository, entry)).toFixed(1)} ms`);
  const runtime = fs.readFileSync(path.join(site, 'v1/perennial-runtime.js'));
  console.log(`runtime: ${gzipSync(runtime).length} bytes with gzip, ${brotliCompressSync(runtime).length} with brotli`);
}

for (const game of GAMES) await scoped((scope) => measure(scope, game));
await browser.close();
