// How much later a returning player's game starts than it would without Perennial, and what is added to today's page.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { launchChromium } from '../tests/support/browser.mjs';
import { staticHost } from '../tests/support/static-host.mjs';
import { median, scoped } from './support/measure.mjs';
import { hostSides } from './support/sides.mjs';

const [LOADS, KEYS] = [31, 50];
const CHARACTERS_PER_KEY = { '5 KB': 100, '5 MB': 100_000 };
/** A page goes on working after it has loaded, which must not fall into the next one's time. */
const SETTLING_MS = 150;

/** It has started when it has read every save. */
const game = (title) => ({
  'index.html': `<!doctype html><title>${title}</title><script>
    window.read = Object.keys(localStorage).reduce((sum, key) => sum + localStorage[key].length, 0);
    window.started = performance.now();
  </script>`,
});

function fill(keys, characters) {
  for (let key = 0; key < keys; key += 1) localStorage[key] = Array.from({ length: characters / 10 }, () => Math.random().toFixed(8)).join('');
}

/** The milliseconds of each visit, by side. The first round only saves. */
async function visitInTurn(urls, characters, beforeRound) {
  const browser = await launchChromium();
  const times = Object.fromEntries(Object.keys(urls).map((name) => [name, []]));
  for (let round = 0; round <= LOADS; round += 1) {
    beforeRound(round);
    for (const [name, url] of Object.entries(urls)) {
      const page = await browser.newPage();
      await sleep(SETTLING_MS);
      await page.goto(url);
      const [read, started] = await page.evaluate(() => [window.read, window.started]);
      if (round && read !== KEYS * characters) throw new Error(`${name} read ${read} characters`);
      if (round) times[name].push(started);
      else await page.evaluate(fill, KEYS, characters).then(() => page.reload());
      await sleep(SETTLING_MS);
      await page.close();
    }
  }
  await browser.close();
  return times;
}

await scoped(async (scope) => {
  const { repository, site, urls } = await hostSides(scope, game);
  const [built, published] = [game('new')['index.html'], fs.readFileSync(path.join(site, 'index.html'))];
  const added = (compress) => compress(published).length - compress(built).length;
  console.log(`added to today's page: ${added(gzipSync)} bytes with gzip, ${added(brotliCompressSync)} with brotli`);

  repository.release('v2.1.0', game('newer'));
  const deploys = [site, repository.buildSite('next')];
  const changing = await staticHost(scope, site);
  for (const [size, characters] of Object.entries(CHARACTERS_PER_KEY)) {
    const all = { ...urls, "today's game after a deploy": changing.url };
    const times = await visitInTurn(all, characters, (round) => (changing.folder = deploys[round % 2]));
    for (const [name, visits] of Object.entries(times)) {
      const later = median(visits) - median(times.untouched);
      console.log(`${size} of saves, ${name}: starts after ${median(visits).toFixed(1)} ms, ${later.toFixed(1)} ms later`);
    }
  }
});
