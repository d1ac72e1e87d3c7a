// Reads a backup back into memory, which its budget bounds.
import { NOTHING, fromStoredSaves, withoutCredentials } from '../saves/contents.js';
import { splitPair } from '../saves/cookie-jar.js';
import { fetchFrom } from '../saves/vault.js';

/** @typedef {import('../saves/contents.js').Saves} Saves */
/** @typedef {import('../saves/files.js').SavedFile} SavedFile */
/** @typedef {import('./ledger.js').Backup} Backup */

/** @type {(shape: import('../saves/database.js').Shape, records: any[]) => import('../saves/database.js').Contents} */
const filled = ({ version, stores }, records) => ({
  version,
  stores: stores.map((shape) => {
    const own = records.filter(({ store }) => store === shape.name);
    return { ...shape, keys: own.map(({ key }) => key), values: own.map(({ value }) => value) };
  }),
});

/** @type {(slices: SavedFile[]) => Promise<SavedFile[]>} */
async function joined(slices) {
  /** @type {Map<string, SavedFile[]>} */
  const byPath = new Map();
  for (const slice of slices) byPath.set(slice.path.join('/'), [...(byPath.get(slice.path.join('/')) ?? []), slice]);
  const files = [];
  for (const parts of byPath.values()) {
    const bytes = parts.length > 1 ? await new Blob(parts.map((it) => it.bytes ?? '')).arrayBuffer() : parts[0].bytes;
    files.push({ path: parts[0].path, bytes });
  }
  return files;
}

/**
 * A part that has lost a piece, to a game that needed the room, is among those that are left out.
 * @type {(vault: import('../saves/vault.js').Vault, backup: Backup, rules: import('../saves/credentials.js')
 *   .CredentialRules) => Promise<{ saves: Saves, leftOut: Backup['leftOut'] }>}
 */
export async function readBackup(vault, { site, parts, leftOut, snapshot }, rules) {
  const stored = snapshot && (await fetchFrom(vault, ['snapshot', site, snapshot.id]));
  if (snapshot && !stored) throw new Error('that backup is gone');
  /** @type {Saves} */
  const saves = stored ? { ...fromStoredSaves(stored), cookies: stored.cookies.map(splitPair) } : { ...NOTHING };
  const lost = [];
  for (const { kind, name, pieces, shape } of parts) {
    const read = await Promise.all(pieces.map(({ id }) => fetchFrom(vault, ['piece', site, id])));
    const entries = read.flat();
    if (read.includes(undefined)) lost.push({ kind, name });
    else if (kind === 'keys') saves.items = entries;
    else if (kind === 'cookies') saves.cookies = entries;
    else if (shape) saves.databases = [...saves.databases, { name, contents: filled(shape, entries) }];
    else saves.files = [...saves.files, ...(await joined(entries))];
  }
  // The setting may have been changed since, and format 2 left nothing out.
  return { saves: withoutCredentials(saves, rules), leftOut: [...leftOut, ...lost] };
}
