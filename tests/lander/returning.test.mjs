// Combat Lander's pilots reload, copy their tabs, close them, and lose their server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium } from '../support/browser.mjs';
import { buildOwnSite, projectWithBuiltRooms, serveOwnSite } from '../support/own-site.mjs';
import { temporaryFolder } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { until } from '../support/until.mjs';
import { click, enter, reach, roster, text } from './page.mjs';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const shows = (page, selector, pattern) => until(async () => pattern.test(await text(page, selector)));
const scores = async (page, list) => (await roster(page, list)).map(([name, , score]) => `${name} ${score}`).join();
const untilScores = (page, list, expected) => until(async () => (await scores(page, list)) === expected);

test('scores and bots outlast a reload in the lobby and a restart, and a pilot is told if they did not', async (t) => {
  const [cwd, env] = [projectWithBuiltRooms(t), { ROOMS_DATA: temporaryFolder(t) }];
  let site = await serve(t, ['--dir', buildOwnSite()], { cwd, env });
  async function restart(env) {
    await site.stop();
    await reach(ada, 'screen', 'waiting');
    site = await serve(t, ['--dir', buildOwnSite()], { cwd, env, port: new URL(site.url).port });
  }
  const ada = await enter(t, browser, `${site.url}lander/#ABCD`, 'Ada');
  await click(ada, 'Add a bot');
  await untilScores(ada, 'crew', 'Ada 0,Tycho 0');
  await ada.reload();
  await untilScores(ada, 'crew', 'Ada 0,Tycho 0');

  // Ada drops like a stone, so the bot is the last one flying.
  await click(ada, 'Ready');
  await reach(ada, 'phase', 'flight');
  await ada.keyboard.down('ArrowDown');
  await until(async () => /^Tycho [1-9]/.test(await scores(ada, 'scores')));
  await ada.keyboard.up('ArrowDown');
  await restart(env);
  await ada.keyboard.press('Space');
  await reach(ada, 'screen', 'round');
  assert.match(await scores(ada, 'scores'), /^Tycho [1-9]\d*,Ada 0$/);

  await restart({ ROOMS_DATA: temporaryFolder(t) });
  await shows(ada, '#notice', /could not keep your place/);
  await ada.keyboard.press('Space');
  await click(ada, 'Add a bot');
  await until(async () => (await roster(ada, 'crew')).length === 2);
  assert.deepEqual(await ada.$eval('#ready', (button) => [button.ariaPressed, document.body.dataset.screen]), ['false', 'lobby']);
});

test('a copy of a tab takes its pilot, the first is told so, and the round says whom it waits for', async (t) => {
  const url = `${(await serveOwnSite(t, { backends: true })).url}lander/#ABCD`;
  const first = await enter(t, browser, url, 'Ada');
  // A window that a page opens starts with a copy of its `sessionStorage`.
  const [copy] = await Promise.all([new Promise((resolve) => first.once('popup', resolve)), first.evaluate(() => void open(location.href, '', 'width=480,height=300'))]);
  await reach(copy, 'screen', 'lobby');
  await first.bringToFront();
  await shows(first, '#fault', /another tab/);
  await first.locator('#name').fill('Bea');
  await click(first, 'Play');
  await untilScores(first, 'crew', 'Ada 0,Bea 0');

  for (const page of [copy, first]) await page.$eval('#ready', (button) => button.click());
  await reach(first, 'screen', 'round');
  await copy.close();
  await shows(first, '#detail', /Ada.* lost the connection. The round waits \d+ s/);
});
