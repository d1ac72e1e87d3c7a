// Saves as a file. Players keep these files, so every later release must read them.
//
// Format 2 has a list of versions and a checksum. Format 1 had the fields of one version, and no files.
import crc32 from 'crc/calculators/crc32';
import { fromStoredSaves, toStoredSaves } from '../saves/contents.js';
import { decode, encode } from './values.js';

const KIND = 'perennial-saves';
const FORMAT = 2;
const LARGEST_FILE_BYTES = 256 * 2 ** 20;
const TOO_LARGE = `larger than ${LARGEST_FILE_BYTES / 2 ** 20} MB`;
/** Every field in a file's content, in the order that it is written. */
const FIELDS = ['version', 'frozen', 'localStorage', 'indexedDB', 'files', 'bytes', 'type', 'name', 'lastModified'];
const DAMAGED = 'it is damaged; export the saves again';

/**
 * @typedef {import('../saves/contents.js').Saves} Saves
 * @typedef {{ version: string, frozen?: boolean, saves: Saves }} Entry
 */

/**
 * CRC-32 of the compact JSON, so that a file which an editor has only laid out or sorted anew still passes.
 * @param {unknown} content
 */
function checksumOf(content) {
  const crc = crc32(new TextEncoder().encode(JSON.stringify(content, FIELDS)));
  return (crc >>> 0).toString(16).padStart(8, '0');
}

/** @type {(game: string, entries: Entry[]) => Promise<Blob>} */
export async function toFile(game, entries) {
  const versions = [];
  for (const { version, frozen, saves } of entries) {
    const { items, databases, files } = toStoredSaves(saves);
    versions.push({
      version,
      frozen,
      localStorage: items,
      indexedDB: await encode(databases),
      files: await encode(files),
    });
  }
  const text = JSON.stringify({ kind: KIND, format: FORMAT, checksum: checksumOf([game, versions]), game, versions });
  const file = new Blob([text], { type: 'application/json' });
  if (file.size > LARGEST_FILE_BYTES) throw new Error(`the file would be ${TOO_LARGE}`);
  return file;
}

/** @type {(list: unknown, isSound: (item: any) => boolean) => boolean} */
const isListOf = (list, isSound) => Array.isArray(list) && list.every(isSound);
const isText = (/** @type {unknown} */ value) => typeof value === 'string';
const isStore = (/** @type {any} */ { name, indexes, keys, values }) =>
  isText(name) &&
  isListOf(indexes, (index) => isText(index.name)) &&
  [keys, values].every(Array.isArray) &&
  keys.length === values.length;

/**
 * Throws for whatever is not as `toFile` writes it.
 * @type {(json: any) => Entry}
 */
function readEntry({ version, frozen, localStorage: items, indexedDB, files = ['Array', []] }) {
  const saves = { items, databases: decode(indexedDB), files: decode(files) };
  const isSound =
    isText(version) &&
    isListOf(items, (item) => isListOf(item, isText) && item.length === 2) &&
    isListOf(
      saves.databases,
      ([name, { version, stores }]) =>
        isText(name) && Number.isInteger(version) && version > 0 && isListOf(stores, isStore),
    ) &&
    isListOf(
      saves.files,
      ([path, bytes]) => isListOf(path, isText) && path.length > 0 && (bytes === null || bytes instanceof ArrayBuffer),
    );
  if (!isSound) throw new Error(DAMAGED);
  return { version, frozen, saves: fromStoredSaves(saves) };
}

/** @type {(file: Blob) => Promise<{ game: string, entries: Entry[] }>} */
export async function fromFile(file) {
  if (file.size > LARGEST_FILE_BYTES) throw new Error(`it is ${TOO_LARGE}`);
  const json = await new Response(file).json().catch(() => undefined);
  if (json?.kind !== KIND) {
    const startsRight = (await file.slice(0, 100).text()).includes(KIND);
    throw new Error(startsRight ? DAMAGED : 'it is not a file of saves; choose one that “Export saves” made');
  }
  if (json.format > FORMAT)
    throw new Error(`it has format ${json.format}, and this site reads formats up to ${FORMAT}`);
  try {
    if (json.format !== 1 && json.checksum !== checksumOf([json.game, json.versions])) throw new Error(DAMAGED);
    return { game: `${json.game}`, entries: (json.format === 1 ? [json] : json.versions).map(readEntry) };
  } catch {
    throw new Error(DAMAGED);
  }
}
