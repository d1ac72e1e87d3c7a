// Random histories of releases, visits and writes, run on the runtime's logic and on a model of what it promises.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import '../support/page-globals.mjs';
import { readDatabase, writeDatabase } from '../../site/runtime/saves/database.js';
import { prefixOf } from '../../site/runtime/saves/namespace.js';
import { makeRoom } from '../../site/runtime/saves/spill.js';
import { prepareRoot } from '../../site/runtime/backups/root.js';
import { openVersion, prepareVersion } from '../../site/runtime/hand-over/version.js';
import { frozenStorage } from '../../site/runtime/storage/frozen-storage.js';
import { todaysStorage } from '../../site/runtime/storage/todays-storage.js';
import { Dice, HISTORIES } from './dice.mjs';
import { Model, SLOT } from './model.mjs';
import { Profile, sizeOf } from './profile.mjs';

const [STEPS, QUOTA, MOST_RELEASES] = [40, 1000, 10];
const KEYS = ['name', 'level', 'world'];

const idOf = ({ major, minor }) => `${major}.${minor}`;
const slotStore = (values) => ({ version: 1, stores: [{ name: 'slots', keyPath: null, indexes: [], keys: values.map(() => 1), values }] });

class History extends Dice {
  profile = new Profile(QUOTA);
  model = new Model();
  builds = [{ major: 1, minor: 0, tagged: true }];
  tabs = [];
  log = [];

  newestTagged = (major) => this.builds.findLast((build) => build.tagged && (major ?? build.major) === build.major);

  playBeforePerennial() {
    this.profile.local.set('level', 'early');
    this.model.root.set('level', 'early');
  }

  release() {
    const last = this.builds.at(-1);
    if (!last.tagged) last.tagged = true;
    else if (this.builds.length === MOST_RELEASES) return;
    else this.builds.push(this.below(3) ? { major: last.major + 1, minor: 0, tagged: !this.below(2) } : { ...last, minor: last.minor + 1 });
    for (const tab of this.tabs.filter(({ major }) => !major)) this.close(tab, false);
    this.log.push(`release ${JSON.stringify(this.builds.at(-1))}`);
  }

  close(tab, aborts) {
    tab.close(aborts);
    this.tabs = this.tabs.filter((other) => other !== tab);
  }

  /** Loads today's game, or the version `major`. */
  async load(major, closing) {
    const tab = this.profile.openTab(closing);
    const { browser } = tab;
    const [today, tagged] = [this.builds.at(-1), this.newestTagged(major)];
    const release = { build: idOf(major ? tagged : today), number: [tagged.major, tagged.minor], tagged: !!major || today.tagged };
    release.tag = release.tagged ? `v${release.build}` : null;
    const config = { site: '/', built: '/', home: `/v${major}/`, frozen: true, inherit: ['*'], release, version: `v${tagged.major}`, superseded: this.newestTagged().major > major };
    const records = major && openVersion(browser, config);
    await Promise.race([major ? prepareVersion(browser, config, records) : prepareRoot(browser, { ...config, home: '/', frozen: false }), tab.closed]);
    if (major) this.model.visitVersion(tagged, config.superseded);
    else this.model.visitRoot(today);
    const storage = major ? frozenStorage(records.items, browser.local, config) : todaysStorage(browser.local, '/', (write) => makeRoom(browser, write));
    return { ...tab, major, storage, database: `${major ? prefixOf(config.home) : ''}saves` };
  }

  async visit() {
    const major = this.below(2) ? undefined : 1 + this.below(this.newestTagged().major);
    this.log.push(`visit ${major ?? 'root'}`);
    if (this.tabs.length === 2) this.close(this.pick(this.tabs), false);
    if (!this.below(4)) {
      (await this.load(major, { closesAt: 1 + this.below(16), aborts: !this.below(2) })).close(true);
      await this.profile.idle();
    }
    this.tabs.push(await this.load(major));
  }

  async write(tab) {
    const { model } = this;
    const [key, kind] = [this.pick(KEYS), this.pick(['small', 'small', 'large', 'fill', 'remove', 'read', 'read', 'slot', 'clear'])];
    const others = new Map([...model.root].filter(([other]) => other !== key && other !== SLOT));
    const length = { large: 400, fill: QUOTA - sizeOf(others) - key.length + this.below(2) }[kind] ?? 0;
    const value = `${this.log.length}`.padEnd(length, '.');
    this.log.push(`${tab.major ?? 'root'}: ${kind} ${key} ${value.length}`);
    if (kind === 'read') return assert.equal(tab.storage.get(key), tab.major ? model.get(tab.major, key) : (model.root.get(key) ?? null));
    if (kind === 'slot') {
      await writeDatabase(tab.browser.open(tab.database, 1), slotStore([value]));
      return tab.major ? (model.versions.get(tab.major).slot = value) : model.root.set(SLOT, value);
    }
    if (kind === 'clear') return this.below(3) || (tab.storage.clear(), tab.major ? model.clear(tab.major) : KEYS.forEach((it) => model.root.delete(it)));
    if (kind === 'remove') return (tab.storage.remove(key), tab.major ? model.set(tab.major, key, null) : model.root.delete(key));
    // Today's game fails exactly where it would on a domain of its own.
    if (!tab.major && sizeOf(others.set(key, value)) > QUOTA) return assert.throws(() => tab.storage.set(key, value), { name: 'QuotaExceededError' });
    tab.storage.set(key, value);
    return tab.major ? model.set(tab.major, key, value) : model.root.set(key, value);
  }

  /** What the vault had not stored is lost with the tab, unless the journal was full: then the browser had been told to commit. */
  async writeAndClose(tab) {
    const { refusals } = this.profile;
    await this.write(tab);
    await Promise.resolve();
    this.log.push('closed at once');
    this.close(tab, this.profile.refusals === refusals);
  }

  async compare({ major, storage, browser, database }) {
    const { model } = this;
    const expected = KEYS.map((key) => [key, major ? model.peek(major, key) : (model.root.get(key) ?? null)]).filter(([, value]) => value !== null);
    assert.deepEqual(new Map(storage.keys().map((key) => [key, (storage.peek ?? storage.get)(key)])), new Map(expected), `the keys of ${major ?? 'the root'}`);
    if (!this.log.at(-1).startsWith('visit')) return;
    // A look makes the database, as games do.
    await writeDatabase(browser.open(database, 1), slotStore([]));
    const [slot] = (await readDatabase(browser.open(database))).stores[0].values;
    assert.equal(slot, major ? model.versions.get(major).slot : model.root.get(SLOT), `the database of ${major ?? 'the root'}`);
  }

  async run() {
    if (!this.below(3)) this.playBeforePerennial();
    for (let step = 0; step < STEPS; step += 1) {
      const [roll, tab] = [this.below(20), this.pick(this.tabs)];
      if (roll < 3) this.release();
      else if (roll < 9 || !tab) await this.visit();
      else await (roll < 12 ? this.writeAndClose(tab) : this.write(tab));
      await this.profile.idle();
      for (const open of this.tabs) await this.compare(open);
    }
  }
}

test('in random histories, each version sees what the model says', async () => {
  for (let seed = 1; seed <= HISTORIES; seed += 1) {
    const history = new History(seed);
    await history.run().catch((cause) => assert.fail(`seed ${seed}:\n${history.log.join('\n')}\n${cause.stack}`));
  }
});
