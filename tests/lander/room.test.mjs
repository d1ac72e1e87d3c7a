// Combat Lander in Chromium, with the room server behind `serve`.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium } from '../support/browser.mjs';
import { delayProxy } from '../support/delay-proxy.mjs';
import { serveOwnSite } from '../support/own-site.mjs';
import { until } from '../support/until.mjs';
import { PHONE, click, enter, gauge, reach, roster, text, visit } from './page.mjs';
import { pilot } from './pilot.mjs';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

/** Runs in the page, and keeps what it shows as the first landing is announced. */
function noteLanding() {
  const [headline, hull, scores] = ['headline', 'hull', 'scores'].map((id) => document.getElementById(id));
  new MutationObserver(() => {
    if (!headline.textContent.includes('landed')) return;
    const board = [...scores.children].map((row) => [...row.children].map((cell) => cell.textContent));
    window.landing ??= { headline: headline.textContent, hull: Number(hull.ariaValueNow), board };
  }).observe(headline, { childList: true });
}

test('over a line with 100 ms of delay, a rocket does damage, its victim lands, and both see one scoreboard', async (t) => {
  const site = await serveOwnSite(t, { backends: true });
  const line = await delayProxy(t, site.url, 100);
  const gunner = await enter(t, browser, `${line.url}lander/`, 'Gunner');
  const racer = await enter(t, browser, await gunner.$eval('#link', (link) => link.value), '<b>Racer</b>');
  for (const [page, role] of [[gunner, 'gunner'], [racer, 'racer']]) {
    await reach(page, 'players', 2);
    await page.evaluate(noteLanding);
    await page.evaluate(pilot, role);
    await click(page, 'Ready');
  }

  const [ours, theirs] = await Promise.all([racer, gunner].map((page) => until(() => page.evaluate(() => window.landing), 400_000)));
  t.diagnostic(JSON.stringify(ours));

  assert.match(ours.headline, /^You landed: \+[2-5]$/);
  assert.equal(theirs.headline, ours.headline.replace('You', '\u2068<b>Racer</b>\u2069'));
  assert.ok(ours.hull > 0 && ours.hull < 70, `the hull is at ${ours.hull}`);
  assert.deepEqual(ours.board, theirs.board);
  const [, status, score] = ours.board.find(([name]) => name === '<b>Racer</b>');
  assert.ok(status === 'landed' && score >= 2);
  assert.deepEqual([...gunner.faults, ...racer.faults], []);
});

test('a player whose line breaks comes back, and one who leaves is gone', async (t) => {
  const site = await serveOwnSite(t, { backends: true });
  const line = await delayProxy(t, site.url, 0);
  const [ada, bea] = [await enter(t, browser, `${site.url}lander/#abcd`, 'Ada'), await enter(t, browser, `${line.url}lander/#ABCD`, 'Bea')];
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

test('with a full room, a phone has every panel in sight and none over another, upright or on its side', async (t) => {
  const page = await enter(t, browser, `${(await serveOwnSite(t, { backends: true })).url}lander/`, 'WWWWWWWWWWWWWWWW', PHONE);
  // Each new row moves the button.
  for (let pilots = 1; pilots < 8; pilots++) {
    await page.waitForSelector(`#crew li:nth-child(${pilots})`);
    await page.click('#add-bot');
  }
  await page.waitForSelector('#crew li:nth-child(8)');
  await page.click('#ready');
  await reach(page, 'screen', 'round');
  for (const [width, height] of [[320, 560], [640, 320]]) {
    await page.setViewport({ ...PHONE, width, height });
    const measure = (panels) => document.body.dataset.phase !== 'results' && panels.map((panel) => panel.getBoundingClientRect().toJSON());
    const boxes = await until(() => page.$$eval('#cockpit > :not(#tags, #join, .announcement)', measure));
    const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isMisplaced = (box) => !box.width || box.left < 0 || box.right > width || box.bottom > height || boxes.some((other) => overlap(box, other));
    assert.deepEqual([boxes.length, boxes.filter(isMisplaced)], [5, []]);
  }
});

test("a match outlasts a lone pilot's broken line, a newcomer and a reload", async (t) => {
  const site = await serveOwnSite(t, { backends: true });
  const line = await delayProxy(t, site.url, 0);
  const ada = await enter(t, browser, `${line.url}lander/#ABCD`, 'Ada');
  await click(ada, 'Ready');
  await reach(ada, 'phase', 'flight');
  await until(async () => (await gauge(ada, 'fuel')) < 100);
  const isFlying = async () => {
    await reach(ada, 'screen', 'round');
    assert.deepEqual([await text(ada, '#round'), (await roster(ada, 'scores')).find(([name]) => name === 'Ada')[1]], ['Round 1', '']);
    assert.ok((await gauge(ada, 'fuel')) < 100);
  };
  const lost = ada.evaluate(() => new Promise((resolve) => new MutationObserver(() => resolve()).observe(document.body, { attributeFilter: ['data-screen'] })));
  await ada.evaluate(() => {});
  line.cut();
  await lost;
  await isFlying();

  const bea = await visit(t, browser, `${site.url}lander/#ABCD`);
  await click(bea, 'Play');
  await bea.waitForSelector('body[data-screen="round"][data-watching]');
  assert.match(await text(bea, '#detail'), /You fly in the next round/);
  await click(bea, 'Only watch');
  await click(bea, 'Fly in the next round');
  await ada.reload();
  await isFlying();
  await reach(bea, 'players', 2);
});
