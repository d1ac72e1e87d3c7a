// Takes a frozen version's writes to the journal at once, and from there to the vault.
import { addToJournal, removeFromJournal } from './journal.js';
import { storeRecords } from './record-format.js';

/** @typedef {import('./record-format.js').SaveRecord} SaveRecord */

/** @param {import('./browser.js').BrowserStorage} browser */
export function outboxOf({ local, session, vault }) {
  /** @type {Map<SaveRecord['name'], SaveRecord>} */
  const unsent = new Map();
  let transactions = 0;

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

  /** One transaction at a time, so that a game which writes in every frame builds no queue. */
  function send() {
    if (unsent.size && !transactions) void sendNow();
  }

  return {
    send,
    /**
     * The record is safe once this returns, even if the game then hangs.
     * @param {SaveRecord} record
     */
    add(record) {
      unsent.set(record.name, record);
      if (addToJournal(local, record)) return;
      // This journal outlives a reload at least.
      addToJournal(session, record);
      void sendNow();
    },
  };
}
