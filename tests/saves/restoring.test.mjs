// A player gets back the save that a release destroyed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { result, setOff, until } from '../isolation/scenario.mjs';
import { confirm, miner, offerIn, press, says, shows, story } from './releases.mjs';

const BAD_RELEASE = { 'v1.0.0': miner(1), 'v2.0.0': miner(2), 'v2.0.1': miner(1) };
const BOTH = ['chromium', 'firefox'];

async function loseGold({ deploy, visit }) {
  deploy('v1.0.0');
  await visit('?500');
  deploy('v2.0.0');
  assert.equal(await visit(), 0);
}

story('a game restores a backup from its own menu, though it and its other tab save as they leave', { releases: BAD_RELEASE, kinds: BOTH }, async (player) => {
  await loseGold(player);
  player.deploy('v2.0.1');
  const [other, tab] = [await player.enter(), await player.enter()];
  await shows(other, 0);
  const backups = await tab.evaluate(() => perennial.saves.list());
  assert.deepEqual(backups.map(({ tag, reason }) => [tag, reason]), [['v2.0.0', 'update'], ['v1.0.0', 'update']]);
  assert.ok(backups[1].bytes > 0 && Date.parse(backups[1].date) <= Date.parse(backups[0].date));
  await assert.rejects(tab.evaluate(() => perennial.saves.restore('none')), /there is no backup with the id none/);

  await setOff(tab, `perennial.saves.restore('${backups[1].id}')`);
  for (const it of [tab, other]) await shows(it, 500);
  assert.equal(tab.url(), player.host.url);
  assert.equal((await tab.evaluate(() => perennial.saves.list()))[0].reason, 'restore');
});

story("the gallery lists backups in a player's words, opens one in its version, and takes that forward", { releases: BAD_RELEASE }, async (player) => {
  const { deploy, enter, visit } = player;
  await loseGold(player);
  assert.equal(await visit('v1/?1'), 501);
  deploy('v2.0.1');
  await visit('?7');
  const gallery = await enter('versions/#saves');
  await gallery.locator('#saves li button::-p-text(Open in v1)').click();
  assert.match(await gallery.$eval('#saves ul', (it) => it.textContent), /Before the update to 2\.0\.0, \d+ \w+.*, \d+ bytes/);
  await says(gallery, 'Newer play will go');
  await gallery.locator('[data-part=replace]').click();
  await shows(gallery, 500);
  await gallery.close();

  const again = await enter('versions/#saves-v1');
  await press(again, 'Continue in today');
  await says(again, 'now has your progress from v1');
  assert.equal(await visit(), 500);
  await press(again, 'Undo the last change');
  await confirm(again, 'Undone');
  assert.deepEqual([await visit(), await visit('v1/')], [7, 500]);
});

story('a player who ran a build that was taken back is offered the backup from before it, once', { releases: BAD_RELEASE }, async (player) => {
  const { deploy, enter, sites } = player;
  await loseGold(player);
  const build = /"build":"(\w+)"/.exec(fs.readFileSync(path.join(sites['v2.0.0'], 'index.html'), 'utf8'))[1];
  const catalog = path.join(sites['v1.0.0'], 'versions/catalog.json');
  fs.writeFileSync(catalog, JSON.stringify({ ...JSON.parse(fs.readFileSync(catalog)), takenBack: [build] }));
  deploy('v1.0.0');
  const tab = await enter();
  assert.match(await until(() => offerIn(tab)), /taken back.*Before the update to 2\.0\.0/);
  await tab.locator('perennial-offer >>> button::-p-text(Restore)').click();
  await shows(tab, 500);

  deploy('v2.0.1');
  fs.copyFileSync(catalog, path.join(sites['v2.0.1'], 'versions/catalog.json'));
  const [later, raw] = [await enter(), await enter('versions/catalog.json')];
  await until(() => raw.evaluate(() => !localStorage['perennial_-__chores /']?.includes('offer')));
  assert.equal(await offerIn(later), undefined);
});

/** Presses a key until the game at `home` has been counted as played. */
async function play({ enter }, home) {
  const [raw, tab] = [await enter('versions/catalog.json'), await enter(home.slice(1))];
  await until(() => tab.keyboard.press('Space').then(() => raw.evaluate((key) => localStorage[key] > 0, `perennial_-__played ${home}`)));
  await Promise.all([raw.close(), tab.close()]);
}

for (const [home, winner, loser] of [['/', 500, 13], ['/v1/', 13, 500]]) {
  story(`the saves at ${home} win the hand-over when they were played longer, and the others are offered`, { releases: BAD_RELEASE }, async (player) => {
    const { deploy, enter, visit } = player;
    deploy('v1.0.0');
    await visit('?3');
    await visit('v1/?10');
    await visit('?497');
    await play(player, home);
    deploy('v2.0.0');
    await visit();
    const tab = await enter('v1/');
    assert.equal(await result(tab), winner);
    await tab.locator('perennial-offer >>> button::-p-text(Restore)').click();
    await shows(tab, loser);
  });
}

story('a double click does not clear, and each card undoes its own change', { releases: BAD_RELEASE }, async (player) => {
  const { enter, visit } = player;
  await loseGold(player);
  await visit('?9');
  for (const hash of ['#saves-v1', '#saves']) {
    const gallery = await enter(`versions/${hash}`);
    // The answer is pressed the moment that it shows, wherever on the screen that is.
    await gallery.$eval('[data-part=question]', (it) => new MutationObserver(() => it.hidden || it.firstElementChild.click()).observe(it, { attributes: true }));
    await press(gallery, 'Clear…');
    await says(gallery, 'All your progress there');
    await confirm(gallery, 'Cleared');
    await gallery.close();
  }
  assert.deepEqual([await visit('v1/'), await visit()], [0, 0]);
  for (const hash of ['#saves', '#saves-v1']) {
    const gallery = await enter(`versions/${hash}`);
    await press(gallery, 'Undo the last change');
    await confirm(gallery, 'Undone');
    await gallery.close();
  }
  assert.deepEqual([await visit('v1/'), await visit()], [500, 9]);
});

story("a version's saves outlast its removal, and a change of base", { releases: BAD_RELEASE }, async (player) => {
  const { enter, exported, host, repository, visit } = player;
  await loseGold(player);
  await visit('v1/?1');
  fs.writeFileSync(path.join(repository.root, 'perennial.toml'), 'base = "/moved/"');
  host.folder = path.dirname(repository.buildSite('www/moved'));
  assert.equal(await visit('/moved/v1/?1'), 502);
  assert.ok((await visit('/moved/', () => perennial.saves.list())).some(({ tag }) => tag === 'v1.0.0'));

  repository.tool('remove', 'v1');
  repository.buildSite('www/moved');
  const gallery = await enter('/moved/versions/');
  await gallery.click('[data-saves=""]');
  await gallery.waitForSelector('#saves h3::-p-text(No longer on this site)');
  const versions = JSON.parse(await exported(gallery)).versions.filter(({ version }) => version === 'v1');
  assert.deepEqual(versions.map((it) => JSON.parse(new Map(it.localStorage).get('save')).gold), [502]);
});

story('no button of the dialog moves when the backups are listed late', { releases: BAD_RELEASE }, async (player) => {
  await loseGold(player);
  await player.visit('v1/');
  const other = await player.enter('versions/catalog.json');
  for (const viewport of [{ width: 1280, height: 900 }, { width: 320, height: 560 }]) {
    await other.evaluate(() => new Promise((held) => navigator.locks.request('perennial_-__backups /', () => new Promise((free) => held(void (window.free = free))))));
    const gallery = await player.enter('versions/#saves-v1', viewport);
    const places = () => gallery.$$eval('[data-part=choices] button:not([hidden])', (all) => all.map(({ offsetParent, offsetTop }) => offsetParent.getBoundingClientRect().top + offsetTop));
    await gallery.waitForSelector('#saves[open]');
    const before = await places();
    assert.deepEqual([before.length, await gallery.$('#saves li')], [3, null]);
    await other.evaluate(() => window.free());
    await gallery.waitForSelector('#saves li');
    assert.deepEqual(await places(), before);
    await gallery.close();
  }
});
