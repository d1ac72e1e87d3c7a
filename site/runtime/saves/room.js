// Today's game has first claim on the room in `localStorage`.
import { attempt } from '../patch.js';
import { isJournalKey, rowOfEntry } from './journal.js';
import { storeRows } from './record-format.js';
import { noteKey, readNote, storeWriter } from './writer.js';

/**
 * Runs a write that found no room again, after moving the journal and the note to the vault.
 * @type {(browser: import('./browser.js').BasicStorage, site: string, write: () => void) => void}
 */
export function makeRoom({ local, vault }, site, write) {
  const noted = readNote(local, site);
  const moved = [...local.keys().filter(isJournalKey), noteKey(site)].map((key) => ({ key, text: local.get(key) }));
  function putBack() {
    for (const { key, text } of moved) if (text && !local.get(key)) attempt(() => local.set(key, text));
  }

  for (const { key } of moved) local.remove(key);
  try {
    write();
  } catch (error) {
    putBack();
    throw error;
  }
  const rows = moved.flatMap(({ key, text }) => (text && isJournalKey(key) ? [rowOfEntry(key, text)] : []));
  if (rows.length) storeRows(vault, rows).catch(putBack);
  if (noted) storeWriter(vault, site, noted).catch(putBack);
}
