// Random histories with rollbacks, cached pages, failed reads, slow disks, restores and a tight budget, run on the
// runtime's logic. Each value names the build that wrote it, so that one in the wrong place shows.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import '../support/page-globals.mjs';
import { adoptAll } from '../../site/runtime/backups/adopting.js';
import { bytesOf, readLedger } from '../../site/runtime/backups/ledger.js';
import { readBackup } from '../../site/runtime/backups/reading.js';
import { prepareRoot } from '../../site/runtime/backups/root.js';
import { openVersion, prepareVersion } from '../../site/runtime/hand-over/version.js';
import { NO_BACKUP, carryOut, settle } from '../../site/runtime/restoring/changes.js';
import { restoringStep } from '../../site/runtime/restoring/steps.js';
import { backupsFor } from '../../site/runtime/restoring/choices.js';
import { readGame } from '../../site/runtime/restoring/game-saves.js';
import { credentialRules } from '../../site/runtime/saves/credentials.js';
import { playTime } from '../../site/runtime/saves/play-time.js';
import { nameNoter } from '../../site/runtime/saves/used-names.js';
import { isUpToDate, keepKeys, labelOf, readNote, writeNote } from '../../site/runtime/saves/writer.js';
import { frozenStorage } from '../../site/runtime/storage/frozen-storage.js';
import { todaysStorage } from '../../site/runtime/storage/todays-storage.js';
import { Dice, HISTORIES } from './dice.mjs';
import { Profile } from './profile.mjs';

const [STEPS, QUOTA] = [16, 100_000];
const KEYS = ['level', 'world'];
/** Room for about three backups. */
const TIGHT_BYTES = 400;
console.warn = () => {};

const writerOf = (value) => Number(value.split(' ')[0]);
const textOf = (items) => JSON.stringify(items.map(({ key, value }) => [key, value]).sort());

class History extends Dice {
  profile = new Profile(QUOTA);
  gallery = this.profile.openTab().browser;
  isTight = !this.below(3);
  /** By build, which is its place here. */
  majors = [1];
  /** Each page that has been at the root. The last is the newest, and `live` the one that is there now. */
  pages = [this.pageOf(0, [1, 0], true)];
  live = this.pages[0];
  /** What each backup held when it was first seen. */
  known = new Map();
  log = [];

  pageOf(build, number, tagged) {
    const release = { build: `${build}`, commit: `${build}`, number, tagged, tag: tagged ? `v${number.join('.')}` : null };
    return { site: '/', home: '/', frozen: false, version: `v${number[0]}`, release, backupMegabytes: this.isTight ? TIGHT_BYTES / 1e6 : undefined };
  }

  /** The next major may go live before it has its tag. */
  release() {
    const { build, number: [major, minor], tagged } = this.pages.at(-1).release;
    const isMajor = !this.below(2);
    if (tagged) this.majors.push(isMajor ? major + 1 : major);
    const next = tagged ? this.majors.length - 1 : Number(build);
    if (tagged && isMajor && this.below(2)) this.pages.push(this.pageOf(next, [major, minor], false));
    else this.pages.push(this.pageOf(next, this.majors[next] > major ? [major + 1, 0] : [major, minor + 1], true));
    this.live = this.pages.at(-1);
  }

  /** It inherits nothing, so all that it finds was handed over as its own. */
  version() {
    const first = this.pick(this.pages.filter(({ release }) => release.tagged && !release.number[1]));
    return { ...first, home: `/${first.version}/`, built: '/', frozen: true, inherit: [], superseded: this.live.release.number[0] > first.release.number[0] };
  }

  savesOf = async (game) => (await readGame(this.gallery, game)).held.items;

  /** Checks every backup, and gives each one's keys as text. */
  async backups() {
    await this.profile.idle();
    await adoptAll(this.gallery, this.live);
    const { backups } = await readLedger(this.gallery.vault, '/');
    if (this.isTight) assert.ok(bytesOf(backups) <= TIGHT_BYTES, 'the budget');
    else assert.equal([...this.known.keys()].filter((id) => !backups.some((it) => it.id === id)).length, 0, 'backups that are gone');
    const found = [];
    for (const backup of backups) {
      const { items } = (await readBackup(this.gallery.vault, backup, credentialRules({}))).saves;
      for (const { value } of backup.home === '/' ? items : []) assert.ok(writerOf(value) <= Number(backup.label.build), `"${value}" passes for build ${backup.label.build}'s`);
      assert.equal(textOf(items), this.known.get(backup.id) ?? textOf(items), 'what a backup holds');
      this.known.set(backup.id, textOf(items));
      found.push({ ...backup, items, text: textOf(items) });
    }
    return found;
  }

  /** Under a tight budget an older backup that is known to be good may stay in its place. */
  async assertKept(items, { orOlder } = {}) {
    const backups = await this.backups();
    const isKept = backups.some(({ text }) => text === textOf(items)) || (orOlder && this.isTight && backups.length > 1);
    assert.ok(!items.length || isKept, `${textOf(items)} has no backup`);
  }

  play(browser, game, storage) {
    const key = this.pick(KEYS);
    nameNoter(browser, game.home)(`key ${key}`);
    if (this.below(6)) storage.set(key, `${game.release.build} wrote this at ${game.home} in step ${this.log.length}`);
    else storage.remove(key);
    if (this.below(2)) browser.local.set(`perennial_-__played ${game.home}`, `${playTime(browser.local, game.home) + this.below(9000)}`);
  }

  async visitRoot(page) {
    const mishap = this.pick(['', '', '', 'noScript', 'lateAt', 'failsAt', 'closesAt']);
    this.log.push(`root: ${JSON.stringify(page.release)} ${mishap}`);
    const before = await this.savesOf(page);
    const { browser, closed } = this.profile.openTab({ [mishap]: 1 + this.below(6), aborts: !this.below(2) });
    if (mishap === 'noScript' && !isUpToDate(readNote(browser.local, '/'), labelOf(page))) {
      keepKeys(browser, '/', labelOf(page));
      writeNote(browser.local, '/', { unprepared: labelOf(page) });
    } else if (await Promise.race([prepareRoot(browser, page), closed.then(() => 'closed')])) {
      return;
    }
    assert.deepEqual(await this.savesOf(page), before, "today's saves");
    this.play(browser, page, todaysStorage(browser.local, '/'));
    await this.profile.idle();
    if (this.lastRun !== page.release.build) await this.assertKept(before, { orOlder: true });
    this.lastRun = page.release.build;
  }

  async visitVersion(game) {
    const failsAt = this.below(4) ? undefined : 1 + this.below(14);
    this.log.push(`${game.version}, failing at ${failsAt}`);
    const before = await this.savesOf(game);
    const tab = this.profile.openTab({ failsAt });
    const records = openVersion(tab.browser, game);
    const starts = await prepareVersion(tab.browser, game, records).then(() => true, (error) => assert.match(error.message, /disk is full/));
    const storage = frozenStorage(records.items, tab.browser.local, game);
    await this.profile.idle();
    const after = await this.savesOf(game);
    for (const { key, value } of starts ? after : []) {
      assert.equal(storage.get(key), value, 'what the game finds');
      assert.ok(this.majors[writerOf(value)] <= game.release.number[0], `${game.version} was given "${value}"`);
    }
    const isLost = ({ key, value }) => value.includes(game.home) && !after.some((it) => it.key === key && it.value === value);
    if (before.some(isLost)) await this.assertKept(before);
    if (starts) this.play(tab.browser, game, storage);
    await this.profile.idle();
    tab.close(false);
  }

  async restore(game) {
    await (game.frozen ? settle(this.gallery, game) : prepareRoot(this.gallery, game));
    if (!game.frozen) this.lastRun = game.release.build;
    const choices = backupsFor([{ ...(await readLedger(this.gallery.vault, '/')), backups: await this.backups() }], game);
    if (!choices.length) return;
    const backup = this.pick(choices);
    this.log.push(`restore ${game.home} from ${backup.text}`);
    const before = await this.savesOf(game);
    const refusal = await carryOut(this.gallery, [await restoringStep(this.gallery, game, backup)], { reason: 'restore' }).then(() => {}, (error) => error);
    if (refusal) assert.ok(refusal.name === NO_BACKUP && this.isTight, refusal);
    assert.equal(textOf(await this.savesOf(game)), refusal ? textOf(before) : backup.text, 'what a restore leaves');
    if (!refusal && textOf(before) !== backup.text) await this.assertKept(before);
  }

  async run() {
    for (let step = 0; step < STEPS; step += 1) {
      const roll = this.below(16);
      if (roll < 3) this.release();
      else if (roll < 4) this.live = this.pick(this.pages);
      else if (roll < 9) await this.visitRoot(this.live);
      else if (roll < 11) await this.visitRoot(this.pick(this.pages));
      else if (roll < 14) await this.visitVersion(this.version());
      else await this.restore(this.below(3) ? this.live : this.version());
      await this.profile.idle();
    }
    await this.backups();
  }
}

test('in random histories with mishaps, no save is lost or given to the wrong release', async () => {
  for (let seed = 1; seed <= HISTORIES; seed += 1) {
    const history = new History(seed);
    await history.run().catch((cause) => assert.fail(`seed ${seed}:\n${history.log.join('\n')}\n${cause.stack}`));
  }
});
