// A browser profile in Node, on which the runtime's own logic for saves runs: tabs share a small
// `localStorage` and an IndexedDB, and can be closed at any point.
import { setImmediate as tick } from 'node:timers/promises';
import '../support/page-globals.mjs';
import { isReserved } from '../../site/runtime/saves/namespace.js';
import { createdOnWrite, vaultOf } from '../../site/runtime/saves/vault.js';

const never = () => new Promise(() => {});

/** No time passes here, unless a tab is told to be late. */
const timers = new Set();
let now = 0;
performance.now = () => now;
globalThis.setTimeout = (action) => (timers.add(action), action);
globalThis.clearTimeout = (action) => timers.delete(action);
function passTime() {
  now += 60_000;
  for (const action of timers) if (timers.delete(action)) action();
}

export const sizeOf = (map) => [...map].reduce((sum, [key, value]) => sum + key.length + value.length, 0);

function area(quota, onFull) {
  const map = new Map();
  let looks = 0;
  return {
    get: (key) => map.get(key) ?? null,
    set(key, value) {
      if (sizeOf(new Map(map).set(key, value)) > quota) {
        onFull?.();
        throw new DOMException('full', 'QuotaExceededError');
      }
      map.set(key, value);
    },
    remove: (key) => void map.delete(key),
    clear: () => map.clear(),
    keys: () => [...map.keys()],
    size: () => map.size,
    // No `storage` events are sent here, so each look may find a change.
    othersCount: () => (looks += 1),
  };
}

export class Profile {
  indexedDB = new IDBFactory();
  channels = new Set();
  busy = 0;
  locks = new Map();
  /** How many writes have found `localStorage` full. */
  refusals = 0;

  constructor(quota) {
    timers.clear();
    this.quota = quota;
    this.local = area(quota, () => (this.refusals += 1));
  }

  async idle() {
    do await tick();
    while (this.busy);
  }

  /** Counts as busy until `work` is done. */
  during(work) {
    this.busy += 1;
    void work.catch(() => {}).then(tick).then(() => (this.busy -= 1));
    return work;
  }

  /**
   * `close(aborts)` ends the tab's code. At its nth use of the vault it closes by itself for `closesAt`, runs out of time
   * for `lateAt`, and cannot read for `failsAt`.
   */
  openTab({ closesAt, lateAt, failsAt, aborts = false } = {}) {
    const { indexedDB, channels } = this;
    const [transactions, ownChannels] = [new Set(), []];
    const databases = async () => (await indexedDB.databases()).map(({ name }) => name);
    const vault = createdOnWrite(vaultOf(indexedDB.open.bind(indexedDB)), databases);
    let [isClosed, isAborted, uses, onClosed] = [false, false, 0, undefined];
    const closed = new Promise((resolve) => (onClosed = resolve));
    const abort = (transaction) => transaction._state === 'finished' || transaction._abort('AbortError');
    function close(abortsTransactions) {
      [isClosed, isAborted] = [true, abortsTransactions];
      if (isAborted) transactions.forEach(abort);
      for (const channel of ownChannels) channel.close();
      onClosed();
    }
    const browser = {
      local: { ...this.local, set: (...args) => isClosed || this.local.set(...args), remove: (key) => isClosed || this.local.remove(key) },
      session: area(this.quota),
      open: (name, version) => {
        if (isClosed) return new IDBOpenDBRequest();
        const request = indexedDB.open(name, version);
        // A reader comes after whatever this one writes.
        if (name.endsWith('vault')) this.during(vaultOf(indexedDB.open.bind(indexedDB))('readonly', () => {}));
        return request;
      },
      deleteDatabase: (name) => (isClosed ? new IDBOpenDBRequest() : indexedDB.deleteDatabase(name)),
      databases,
      directory: async () => undefined,
      estimate: async () => undefined,
      cookies: () => [],
      cookieDetails: async () => [],
      hasGameKeys: () => this.local.keys().some((key) => !isReserved(key)),
      withLock: (name, action) => {
        const done = (this.locks.get(name) ?? Promise.resolve()).then(() => (isClosed ? never() : action()));
        this.locks.set(name, this.during(Promise.race([done.catch(() => {}), closed])));
        return done;
      },
      vault: async (mode, use) => {
        if (isClosed) return never();
        uses += 1;
        if (uses === lateAt) passTime();
        if (uses === failsAt && mode === 'readonly') throw new DOMException('The disk is full.', 'UnknownError');
        this.busy += 1;
        const running = vault(mode, (store) => (transactions.add(store.transaction), isAborted ? abort(store.transaction) : use(store)));
        if (uses === closesAt) close(aborts);
        await running.catch(() => {});
        void tick().then(() => (this.busy -= 1));
        return isClosed ? never() : running;
      },
      channel(name) {
        const channel = {
          name,
          close: () => channels.delete(channel),
          postMessage(data) {
            for (const other of channels) if (other !== channel && other.name === name) setImmediate(() => other.onmessage({ data: structuredClone(data) }));
          },
        };
        channels.add(channel);
        ownChannels.push(channel);
        return channel;
      },
    };
    return { browser, close, closed };
  }
}
