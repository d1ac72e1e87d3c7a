// What each storage call takes in today's game and in a frozen one, against the browser's own.
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../tests/support/browser.mjs';
import { median, scoped } from './support/measure.mjs';
import { hostSides } from './support/sides.mjs';

const ROUNDS = 5;
/** Lets the writes of one call reach the disk before the next call is timed. */
const SETTLING_MS = 200;
const CALLS = ['getItem', 'getItem of a missing key', 'a property', 'setItem', 'removeItem and setItem', 'length', 'key', 'Object.keys', 'removing 6% by key(i)', 'clear'];

/** Runs in the page. Gives the microseconds that one `call` takes with `count` keys stored. */
function time(area, call, count) {
  const storage = () => (area === 'localStorage' ? localStorage : sessionStorage);
  const names = Array.from({ length: count }, (_, index) => `key${index}`);
  const fill = () => names.forEach((name) => storage().setItem(name, 'some value'));
  function removeSome() {
    for (let at = storage().length - 1; at >= 0; at -= 1) {
      const key = storage().key(at);
      if (Number(key.slice(3)) % 50 < 3) storage().removeItem(key);
    }
  }
  /** Each is `[how many times, the call, what is done before each and not timed]`. */
  const [times, run, before] = {
    getItem: [200_000, (turn) => storage().getItem(names[turn % count])],
    'getItem of a missing key': [200_000, () => storage().getItem('missing')],
    'a property': [200_000, (turn) => storage()[names[turn % count]]],
    setItem: [5000, (turn) => storage().setItem(names[turn % count], `value ${turn}`)],
    'removeItem and setItem': [2500, (turn) => (storage().removeItem(names[turn % count]), storage().setItem(names[turn % count], 'back'))],
    length: [200_000, () => storage().length],
    key: [200_000, (turn) => storage().key(turn % count)],
    'Object.keys': [50_000 / count, () => Object.keys(storage())],
    'removing 6% by key(i)': [10_000 / count, removeSome, fill],
    clear: [10_000 / count, () => storage().clear(), fill],
  }[call];
  fill();
  let total = 0;
  for (let turn = 0; turn < times; ) {
    before?.();
    const start = performance.now();
    do run(turn++);
    while (!before && turn < times);
    total += performance.now() - start;
  }
  return (total * 1000) / times;
}

await scoped(async (scope) => {
  const { urls } = await hostSides(scope, (title) => ({ 'index.html': `<!doctype html><title>${title}</title>` }));
  const browser = await launchChromium();
  scope.after(() => browser.close());
  for (const area of ['localStorage', 'sessionStorage']) {
    for (const count of [50, 5000]) {
      const samples = Object.keys(urls).map(() => CALLS.map(() => []));
      for (let round = 0; round < ROUNDS; round += 1) {
        for (const [side, url] of Object.values(urls).entries()) {
          const context = await browser.createBrowserContext();
          const page = await context.newPage();
          await page.goto(url);
          for (const [at, call] of CALLS.entries()) {
            await sleep(SETTLING_MS);
            samples[side][at].push(await page.evaluate(time, area, call, count));
          }
          await context.close();
        }
      }
      for (const [at, call] of CALLS.entries()) {
        const [plain, today, frozen] = samples.map((side) => median(side[at]));
        console.log(`${area}, ${count} keys, ${call}: ${plain.toFixed(2)} µs untouched, ratio ${(today / plain).toFixed(2)} today, ${(frozen / plain).toFixed(2)} frozen`);
      }
    }
  }
});
