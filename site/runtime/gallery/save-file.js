// One game's saves as a file. Players keep these files, so every later release must read them.
import { decode, encode } from './values.js';

const KIND = 'perennial-saves';
const FORMAT = 1;
const LARGEST_FILE_BYTES = 256 * 2 ** 20;

/** @typedef {import('./saves.js').Saves} Saves */

/** @type {(saves: Saves, game: string, version: string) => Promise<Blob>} */
export async function toFile({ items, databases }, game, version) {
  const file = { kind: KIND, format: FORMAT, game, version, localStorage: items, indexedDB: await encode(databases) };
  return new Blob([JSON.stringify(file)], { type: 'application/json' });
}

/** @type {(file: Blob) => Promise<{ saves: Saves, game: string, version: string }>} */
export async function fromFile(file) {
  if (file.size > LARGEST_FILE_BYTES) throw new Error(`it is larger than ${LARGEST_FILE_BYTES / 2 ** 20} MB`);
  const json = await new Response(file).json().catch(() => undefined);
  if (json?.kind !== KIND) throw new Error('it is not a file of saves; choose one that “Export saves” made');
  if (json.format !== FORMAT) throw new Error(`it has format ${json.format}, and this site reads only format ${FORMAT}`);
  const saves = { items: json.localStorage, databases: decode(json.indexedDB) };
  const isPairs = (/** @type {unknown} */ list, /** @type {(value: any) => boolean} */ isValue) =>
    Array.isArray(list) && list.every((pair) => typeof pair?.[0] === 'string' && isValue(pair[1]));
  if (!isPairs(saves.items, (value) => typeof value === 'string') || !isPairs(saves.databases, (value) => Array.isArray(value?.stores))) {
    throw new Error('it is damaged');
  }
  return { saves, game: `${json.game}`, version: `${json.version}` };
}
