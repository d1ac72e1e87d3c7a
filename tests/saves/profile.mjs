// A browser profile in Node, on which the runtime's own logic for saves runs: tabs share a small
// `localStorage` and an IndexedDB, and can be closed at any point.
import { setImmediate as tick } from 'node:timers/promises';
import '../support/page-globals.mjs';
import { createdOnWrite, vaultOf } from '../../site/runtime/saves/vault.js';

const never = () => new Promise(() => {});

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
  /** How many writes have found `localStorage` full. */
  refusals = 0;

  constructor(quota) {
    this.quota = quota;
    this.local = area(quota, () => (this.refusals += 1));
  }

  async idle() {
    do await tick();
    while (this.busy);
  }

  /** `close(aborts)` ends the tab's code. With `closesAt`, that happens by itself at its nth use of the vault. */
  openTab({ closesAt = Infinity, aborts = false } = {}) {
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
      local: this.local,
      session: area(this.quota),
      open: (...args) => (isClosed ? new IDBOpenDBRequest() : indexedDB.open(...args)),
      deleteDatabase: (name) => (isClosed ? new IDBOpenDBRequest() : indexedDB.deleteDatabase(name)),
      databases,
      directory: async () => undefined,
      estimate: async () => undefined,
      cookies: () => [],
      withLock: (_, action) => action(),
      vault: async (mode, use) => {
        if (isClosed) return never();
        this.busy += 1;
        const running = vault(mode, (store) => (transactions.add(store.transaction), isAborted ? abort(store.transaction) : use(store)));
        if ((uses += 1) === closesAt) close(aborts);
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
