// Games that nobody here wrote go through the whole job. They are fetched when the test runs.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { launchChromium, open } from '../support/browser.mjs';
import { Repository } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

async function deploy(t, repository) {
  const folder = path.join(repository.outside, 'deployed');
  repository.tool('deploy', '--to', folder);
  const host = await staticHost(t, folder);
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  return { host, context, visit: (rest) => open(context, host.url + rest, { width: 640, height: 480 }) };
}

const saves = (page) => page.evaluate(() => ({ ...localStorage }));

test("2048 restarts under /v0.0/ without touching today's board", async (t) => {
  const repository = new Repository(t);
  repository.releasePackage('v0.0.7', 'game-2048@0.0.7');
  repository.tool('archive', 'v0.0.7');
  const { host, visit } = await deploy(t, repository);
  const play = async (page) => {
    await page.waitForSelector('.tile');
    for (let move = 0; move < 16; move += 1) await page.keyboard.press(['ArrowLeft', 'ArrowDown', 'ArrowRight', 'ArrowUp'][move % 4]);
    await until(async () => JSON.parse((await saves(page)).gameState).score > 0);
    return saves(page);
  };
  const today = await visit('');
  const todays = await play(today);
  await today.close();

  host.requests.length = 0;
  const frozen = await visit('v0.0/');
  assert.equal(JSON.parse((await saves(frozen)).gameState).score, JSON.parse(todays.gameState).score);
  await frozen.click('.restart-button');
  assert.equal(JSON.parse((await saves(frozen)).gameState).score, 0);
  assert.notDeepEqual(await play(frozen), todays);
  assert.deepEqual([frozen.faults, host.outside('/v0.0/')], [[], []]);
  await frozen.goto(host.url);
  assert.deepEqual(await saves(frozen), todays);
});

/** One random board in about ten has no match to start with. Each number comes five times here, so every board has. */
function dealInRuns() {
  let calls = 0;
  Math.random = () => (Math.floor((calls += 1) / 5) * 0.618) % 1;
}

test("two releases of the LittleJS puzzle play side by side, and leave today's best score alone", async (t) => {
  const repository = new Repository(t);
  repository.releasePackage('v1.11.17', 'littlejsengine@1.11.17');
  repository.releasePackage('v1.15.9', 'littlejsengine@1.15.9', '[build]\nentry = "examples/puzzle/"');
  repository.tool('archive', 'v1.11.17', '--as', 'v1.11', '--entry', 'examples/puzzle/');
  repository.tool('archive', 'v1.15.9');
  const { host, context, visit } = await deploy(t, repository);
  // The puzzle scores by itself as its board settles, so today's save is set and read from the gallery.
  const gallery = await visit('versions/');
  await gallery.evaluate(() => (localStorage.puzzleBestScore = 1));

  for (const home of ['/v1.11/', '/v1/']) {
    host.requests.length = 0;
    const page = await open(context, 'about:blank', { width: 640, height: 480 });
    await page.evaluateOnNewDocument(dealInRuns);
    await page.goto(host.url + home.slice(1));
    await page.waitForSelector('canvas');
    assert.equal(new URL(page.url()).pathname, `${home}examples/puzzle/`);
    await until(async () => Number((await saves(page)).puzzleBestScore) > 1, 120_000);
    assert.deepEqual([page.faults, host.outside(home)], [[], []]);
    await page.close();
  }
  assert.equal((await saves(gallery)).puzzleBestScore, '1');
});

test("Farmhand keeps two farms, and today's still loads offline", async (t) => {
  const repository = new Repository(t);
  repository.releasePackage('v1.22.2', '@jeremyckahn/farmhand@1.22.2', '[build]\nrecipe = "static"\ndist = "dist"');
  repository.tool('archive', 'v1.22.2');
  const { host, visit } = await deploy(t, repository);
  const day = async (page) => Number(await until(() => page.evaluate(() => document.body.innerText.match(/Day ([1-9]\d*) of/)?.[1]), 120_000));
  const endDay = async (page) => {
    const next = (await day(page)) + 1;
    await page.$eval('[aria-label^="End the day"]', (button) => button.click());
    await until(() => page.evaluate((next) => document.body.innerText.includes(`Day ${next}`), next));
    await until(() => page.evaluate(savedDay).then((saved) => saved === next));
  };
  const savedDay = () =>
    new Promise((resolve) => {
      indexedDB.open('farmhand').onsuccess = ({ target: { result } }) => {
        const request = result.transaction('keyvaluepairs').objectStore('keyvaluepairs').get('state');
        request.onsuccess = () => (result.close(), resolve(request.result?.dayCount));
      };
    });

  const page = await visit('');
  await endDay(page);
  await endDay(page);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  await page.goto(`${host.url}v1/`);
  assert.deepEqual([await day(page), await page.evaluate(() => perennial.base)], [1, '/v1/']);
  assert.ok(host.requests.some((asked) => /^\/v1\/assets\/index.*js$/.test(asked)));
  await endDay(page);
  await page.reload();
  assert.equal(await day(page), 2);

  host.down = true;
  await page.goto(host.url);
  assert.deepEqual([await day(page), await page.evaluate(() => perennial.base)], [3, '/']);
});
