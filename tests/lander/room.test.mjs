// Combat Lander in Chromium, with the room server behind `serve`.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium } from '../support/browser.mjs';
import { delayProxy } from '../support/delay-proxy.mjs';
import { serveOwnSite } from '../support/own-site.mjs';
import { until } from '../support/until.mjs';
import { click, gauge, reach, roster, text, visit } from './page.mjs';
import { pilot } from './pilot.mjs';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

async function enter(t, url, name) {
  const page = await visit(t, browser, url);
  await page.type('#name', name);
  await click(page, 'Play');
  await reach(page, 'screen', 'lobby');
  return page;
}

test('over a line with 100 ms of delay, a rocket does damage, its victim lands, and both see one scoreboard', async (t) => {
  const site = await serveOwnSite(t, { backends: true });
  const line = await delayProxy(t, site.url, 100);
  const gunner = await enter(t, `${line.url}lander/`, 'Gunner');
  const racer = await enter(t, await gunner.$eval('#link', (link) => link.value), '<b>Racer</b>');
  for (const [page, role] of [[gunner, 'gunner'], [racer, 'racer']]) {
    await reach(page, 'players', 2);
    await page.evaluate(pilot, role);
    await click(page, 'Ready');
  }

  // The pilots try again in each round, in case a busy machine makes one of them fumble.
  const landing = () => document.getElementById('headline').textContent.includes('landed') && document.getElementById('headline').textContent;
  const headlines = await Promise.all([racer, gunner].map(async (page) => (await page.waitForFunction(landing, { timeout: 300_000 })).jsonValue()));
  const [hull, ...boards] = await Promise.all([gauge(racer, 'hull'), roster(racer, 'scores'), roster(gunner, 'scores')]);
  t.diagnostic(`${await text(racer, '#round')}: hull ${hull}, ${JSON.stringify(boards[0])}`);

  assert.match(headlines[0], /^You landed: \+[2-5]$/);
  assert.equal(headlines[1], headlines[0].replace('You', '\u2068<b>Racer</b>\u2069'));
  assert.ok(hull > 0 && hull < 70, `the hull is at ${hull}`);
  const scores = boards.map((board) => board.map(([name, , score]) => [name, Number(score)]));
  assert.deepEqual(scores[0], scores[1]);
  assert.ok(new Map(scores[0]).get('<b>Racer</b>') >= 2);
  assert.deepEqual([...gunner.faults, ...racer.faults], []);
});

test('a player whose line breaks comes back, and one who leaves is gone', async (t) => {
  const site = await serveOwnSite(t, { backends: true });
  const line = await delayProxy(t, site.url, 0);
  const [ada, bea] = [await enter(t, `${site.url}lander/#abcd`, 'Ada'), await enter(t, `${line.url}lander/#ABCD`, 'Bea')];
  await click(bea, 'Ready');
  const crewIs = (expected) => until(async () => (await roster(ada, 'crew')).map(([name, status]) => `${name} ${status}`).join() === expected);
  await crewIs('Ada waiting,Bea ready');
  line.cut();
  await crewIs('Ada waiting,Bea waiting');
  await reach(bea, 'screen', 'lobby');
  await click(bea, 'Leave');
  await reach(ada, 'players', 1);
  await click(ada, 'Leave');
  await until(async () => (await (await fetch(`${site.url}rooms/health`)).json()).rooms === 0);
});
