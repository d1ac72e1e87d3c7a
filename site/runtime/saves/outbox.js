// Takes a frozen version's writes to the journal at once, and from there to the vault.
import { addToJournal, removeFromJournal } from './journal.js';
import { storeRecords } from './record-format.js';

/** @typedef {import('./record-format.js').SaveRecord} SaveRecord */

/** Of values this long that find no room in the journal, only the first of a task gets a transaction of its own. */
const LONG_VALUE = 100_000;

/** @param {import('./browser.js').BrowserStorage} browser */
export function outboxOf({ local, session, vault }) {
  /** @type {Map<SaveRecord['name'], SaveRecord>} */
  const unsent = new Map();
  let transactions = 0;
  let hasSentLongValue = false;

  async function sendNow() {
    const batch = [...unsent.values()];
    unsent.clear();
    transactions += 1;
    try {
      await storeRecords(vault, batch);
    } catch (error) {
      // They stay in the journal, and go with the next write.
      for (const record of batch) if (!unsent.has(record.name)) unsent.set(record.name, record);
      console.warn('Perennial could not move saves to IndexedDB.', error);
      return;
    } finally {
      transactions -= 1;
    }
    for (const record of batch) for (const area of [local, session]) removeFromJournal(area, record);
    send();
  }

  function sendLongValue() {
    if (hasSentLongValue) return;
    hasSentLongValue = true;
    void sendNow();
    queueMicrotask(() => {
      hasSentLongValue = false;
      if (unsent.size) void sendNow();
    });
  }

  /** One transaction at a time, so that a game which writes in every frame builds no queue. */
  function send() {
    if (unsent.size && !transactions) void sendNow();
  }

  return {
    send,
    /**
     * A record that fits in the journal is safe once this returns, even if the game then hangs.
     * @param {SaveRecord} record
     */
    add(record) {
      unsent.set(record.name, record);
      if (addToJournal(local, record)) return;
      // This journal outlives a reload at least.
      addToJournal(session, record);
      if ((record.value?.length ?? 0) < LONG_VALUE) void sendNow();
      else sendLongValue();
    },
  };
}
