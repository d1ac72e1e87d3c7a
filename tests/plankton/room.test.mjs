// Plankton in Chromium, against the real room server.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { behindNginx } from '../rooms/behind-nginx.mjs';
import { launchChromium } from '../support/browser.mjs';
import { delayProxy } from '../support/delay-proxy.mjs';
import { buildOwnSite, projectWithBuiltRooms, serveOwnSite } from '../support/own-site.mjs';
import { temporaryFolder } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { until } from '../support/until.mjs';
import { blob, click, place, play, players, reach, shows, text, visit } from './page.mjs';

const SITE = buildOwnSite();
const browser = await launchChromium();
after(() => browser.close());

const names = async (page) => (await players(page)).map(([name]) => name).sort().join();
const kilobytes = async (page) => parseFloat(await text(page, '#traffic'));
const inNginx = (t) => behindNginx(t, { root: SITE, directives: `include "${SITE}/_nginx.conf";` });

/** Steers toward the middle, by `steer(sign)`, until the blob has come 60 units that way. Being eaten, or getting nowhere, starts it again. */
async function swims(page, steer) {
  let [from, sign, steeredAt] = [Infinity, 0, 0];
  await until(async () => {
    const [x] = await place(page);
    if (Math.abs(x - from) > 200 || Date.now() - steeredAt > 10_000) {
      [from, sign, steeredAt] = [x, Math.sign(1500 - x) || 1, Date.now()];
      await steer(sign);
    }
    return (x - from) * sign > 60 && (x - from) * sign < 200;
  });
}

test('two play in one room, and one who drops resumes the same blob behind a banner', async (t) => {
  const site = await serveOwnSite(t, { backends: true });
  const line = await delayProxy(t, site.url, 30);
  const ada = await play(await visit(t, browser, `${line.url}plankton/`), 'Ada');
  const link = ada.url().replace(line.url, site.url);
  assert.match(link, /\/plankton\/#[A-Z]{6}$/);
  const bo = await play(await visit(t, browser, link), '<b>Bo</b>');
  await Promise.all([ada, bo].map((page) => reach(page, 'players', 2)));
  await swims(ada, (sign) => ada.mouse.move(200 + 150 * sign, 200));
  const own = await blob(ada);
  assert.notEqual(own, await blob(bo));

  line.isDown = true;
  line.cut();
  await shows(ada, '#banner', /connection was lost.*Reconnecting/);
  assert.ok(await (await ada.$('#banner')).isVisible());
  await reach(bo, 'players', 1);
  line.isDown = false;
  await shows(ada, '#banner', /^$/);
  await reach(bo, 'players', 2);
  assert.equal(await blob(ada), own);

  await ada.reload();
  await ada.waitForSelector(`body[data-screen="playing"][data-blob="${own}"]`);

  await bo.keyboard.press('Escape');
  await click(bo, 'Watch');
  await until(async () => (await names(bo)) === 'Ada');
  await click(bo, 'Dive in');
  await until(async () => (await text(bo, '#labels')).includes('<b>Bo</b>'));
  assert.deepEqual([...ada.faults, ...bo.faults], []);
});

test('a room continues after its server restarts', async (t) => {
  const { servers, nginx } = await inNginx(t);
  const ada = await play(await visit(t, browser, `${nginx.url}plankton/#reef`), 'Ada');
  await swims(ada, (sign) => ada.mouse.move(200 + 150 * sign, 200));
  const own = await blob(ada);

  await Promise.all(servers.map((server) => server.stop()));
  await shows(ada, '#banner', /Reconnecting/);
  await Promise.all(servers.map((server) => server.start()));
  // A server that had lost the room would refuse the token, and the page would go back to its card.
  await shows(ada, '#banner', /^$/);
  assert.deepEqual(await ada.$eval('body', ({ dataset }) => [dataset.screen, dataset.blob]), ['playing', own]);
  await swims(ada, (sign) => ada.mouse.move(200 + 150 * sign, 200));
});

test('a spectator sees every player, at more traffic, through a rename and a leaving', async (t) => {
  const url = `${(await serveOwnSite(t, { backends: true })).url}plankton/#REEF`;
  const [ada, spectator] = [await play(await visit(t, browser, url), 'Ada'), await visit(t, browser, url)];
  await shows(spectator, '#status', /^1 playing/);
  await click(spectator, 'Watch');
  await until(async () => (await names(spectator)) === 'Ada');
  await shows(ada, '#company', /^1 playing, 1 watching$/);
  await until(async () => (await kilobytes(ada)) > 0 && (await kilobytes(spectator)) > 2 * (await kilobytes(ada)));
  assert.equal((await spectator.$$('#leaders li')).length, 5);

  await click(ada, 'Menu');
  await ada.locator('::-p-aria(Name)').fill('Íñigo 🦐');
  await click(ada, 'Continue');
  await until(async () => (await names(spectator)) === 'Íñigo 🦐');

  await click(ada, 'Menu');
  await click(ada, 'Leave');
  await reach(spectator, 'players', 0);
  await until(async () => (await names(spectator)) === '');
  await ada.reload();
  await reach(ada, 'screen', 'start');
  assert.equal(await ada.$eval('#name', (field) => field.value), 'Íñigo 🦐');
});

test('a finger and the keys both steer, and eating makes the blob grow', async (t) => {
  const { url } = await serveOwnSite(t, { backends: true });
  const phone = await play(await visit(t, browser, `${url}plankton/`, { width: 320, height: 560, hasTouch: true, isMobile: true }), 'Ada');
  const finger = await phone.touchscreen.touchStart(160, 420);
  await swims(phone, (sign) => finger.move(160 + 100 * sign, 420));
  await finger.end();
  await phone.waitForSelector('#stick[hidden]');

  let held = 'ArrowUp';
  const hold = async (key) => (await phone.keyboard.up(held), phone.keyboard.down((held = key)));
  await swims(phone, (sign) => hold(sign > 0 ? 'ArrowRight' : 'KeyA'));
  await until(async () => {
    const [x] = await place(phone);
    if (Math.abs(x - 1500) > 1300) await hold(x > 1500 ? 'ArrowLeft' : 'ArrowRight');
    return Number(await text(phone, '#mass')) > 16;
  });
  assert.ok(await phone.evaluate(() => Number(localStorage['plankton.best']) > 16));
});

test('after a restart, a blob waits for longer than usual, though another player has woken the room', async (t) => {
  const [env, project] = [{ ROOMS_DATA: temporaryFolder(t) }, projectWithBuiltRooms(t)];
  const first = await serve(t, ['--dir', SITE], { cwd: project, env });
  const line = await delayProxy(t, first.url, 0);
  const ada = await play(await visit(t, browser, `${first.url}plankton/#REEF`), 'Ada');
  const bo = await play(await visit(t, browser, `${line.url}plankton/#REEF`), 'Bo');
  const own = await Promise.all([ada, bo].map(blob));
  line.isDown = true;
  await first.stop();
  await Promise.all([ada, bo].map((page) => shows(page, '#banner', /Reconnecting/)));
  await serve(t, ['--dir', SITE], { cwd: project, env, port: new URL(first.url).port });
  await shows(ada, '#banner', /^$/);
  await sleep(33_000);
  line.isDown = false;
  await shows(bo, '#banner', /^$/);
  const states = await Promise.all([ada, bo].map((page) => page.$eval('body', ({ dataset }) => [dataset.screen, dataset.blob])));
  assert.deepEqual(states, own.map((id) => ['playing', id]));
});

test("a cancelled edit of the room code is forgotten, and Watch follows another release's link", async (t) => {
  const { url } = await serveOwnSite(t, { backends: true });
  const ada = await play(await visit(t, browser, `${url}plankton/#REEF`), 'Ada');
  await click(ada, 'Menu');
  await ada.type('#room', 'X');
  await shows(ada, '#play', /^Change room$/);
  await ada.keyboard.press('Escape');
  await click(ada, 'Menu');
  await click(ada, 'Continue');
  await reach(ada, 'screen', 'playing');
  assert.equal(ada.url(), `${url}plankton/#REEF`);

  await click(ada, 'Menu');
  await ada.$eval('#room', (field, link) => (field.value = link), `${url}v3/plankton/#KELP`);
  await Promise.all([ada.waitForNavigation(), click(ada, 'Watch')]);
  assert.equal(ada.url(), `${url}v3/plankton/#KELP`);
});
