// Copies saves into the vault a piece at a time, so that memory does not grow with them.
import { areSame, sizeOf } from '../saves/sizes.js';
import { fetchFrom } from '../saves/vault.js';

/** @typedef {import('./ledger.js').Backup} Backup */
/** @typedef {import('./ledger.js').Part} Part */
/** @typedef {import('./ledger.js').PartName} PartName */
/** @typedef {import('./sources.js').Source} Source */

/**
 * `isOver` tells that the game may have started, and `over` settles by then at the latest.
 * @typedef {{ isOver: () => boolean, over: Promise<unknown> }} TimeLimit
 * @typedef {{ source: Source, bytes: number, isDropped?: boolean, isRead?: boolean, part?: Part }} Copy
 */

const PIECE_BYTES = 2 ** 20;
/** So that one large database cannot use up the time before a small one is begun. */
const MOST_AT_ONCE = 8;

export const newId = () => `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 10)}`;

/** @type {(one: PartName) => (other: PartName) => boolean} */
const isPart = (one) => (other) => one.kind === other.kind && one.name === other.name;

/**
 * A part is copied whole or left out: when it cannot be read, when time is over, or when it is the largest of more
 * than `room` holds. A piece that equals its like in `last` is not stored again.
 * @param {import('../saves/vault.js').Vault} vault
 * @param {Source[]} sources
 * @param {{ site: string, room: number, last: Backup | undefined, limit: TimeLimit }} options
 */
export async function copyParts(vault, sources, { site, room, last, limit }) {
  /** @type {Copy[]} */
  const copies = sources.map((source) => ({ source, bytes: 0 }));
  let total = 0;
  let isDiskFull = false;

  /** @param {Copy} copy */
  function drop(copy) {
    if (!copy.isDropped) total -= copy.bytes;
    copy.isDropped = true;
  }

  /** @param {Copy} copy */
  function goOn(copy) {
    if (copy.isDropped || (!copy.source.isInMemory && limit.isOver())) throw new Error('there is no room or no time');
  }

  /** @type {(copy: Copy, bytes: number) => void} */
  function grow(copy, bytes) {
    goOn(copy);
    copy.bytes += bytes;
    total += bytes;
    while (total > room) {
      drop(copies.reduce((most, it) => (!it.isDropped && it.bytes > most.bytes ? it : most), copy));
      goOn(copy);
    }
  }

  /** @type {(entries: unknown[], bytes: number, like: Part['pieces'][0] | undefined) => Promise<Part['pieces'][0]>} */
  async function storePiece(entries, bytes, like) {
    const earlier = like?.bytes === bytes && (await fetchFrom(vault, ['piece', site, like.id]).catch(() => {}));
    if (like && earlier && (await areSame(entries, earlier))) return like;
    const id = newId();
    await vault('readwrite', (store) => store.put(entries, ['piece', site, id]));
    return { id, bytes };
  }

  /** @param {Copy} copy */
  async function measure(copy) {
    let bytes = 0;
    /** @param {unknown} entry */
    function count(entry) {
      bytes += sizeOf(entry);
      if (bytes > room) throw new Error('it is still too large');
      return undefined;
    }
    await copy.source.read(count, () => goOn(copy));
  }

  /** @param {Copy} copy */
  async function run(copy) {
    const { kind, name, read, isInMemory } = copy.source;
    goOn(copy);
    // Writing what will not fit again would only take room from the game.
    if (!isInMemory && last?.leftOut.some(isPart(copy.source))) await measure(copy);
    const earlier = last?.parts.find(isPart(copy.source))?.pieces ?? [];
    /** @type {Part['pieces']} */
    const pieces = [];
    let pending = { entries: /** @type {unknown[]} */ ([]), bytes: 0 };
    async function flush() {
      const { entries, bytes } = pending;
      pending = { entries: [], bytes: 0 };
      if (entries.length) pieces.push(await storePiece(entries, bytes, earlier[pieces.length]));
    }
    /** @param {unknown} entry */
    function take(entry) {
      const bytes = sizeOf(entry);
      grow(copy, bytes);
      pending.entries.push(entry);
      pending.bytes += bytes;
      return pending.bytes >= PIECE_BYTES ? flush() : undefined;
    }
    const shape = await read(take, () => goOn(copy));
    goOn(copy);
    copy.isRead = true;
    await flush();
    copy.part = { kind, name, pieces, shape };
  }

  /** @param {Copy} copy */
  async function runOrDrop(copy) {
    copy.source = (await copy.source.early) ?? copy.source;
    const running = run(copy).catch((error) => {
      isDiskFull ||= error?.name === 'QuotaExceededError';
      drop(copy);
    });
    // A database may never answer, as when another tab holds up its upgrade.
    await Promise.race([running, limit.over]);
    if (copy.isRead || copy.source.isInMemory) await running;
    else drop(copy);
  }

  const queue = copies.values();
  const lanes = copies.slice(0, MOST_AT_ONCE).map(async () => {
    for (const copy of queue) await runOrDrop(copy);
  });
  await Promise.all(lanes);
  const whole = copies.flatMap(({ part, isDropped }) => (part && !isDropped ? [part] : []));
  return {
    // A database with no shape was not there after all.
    parts: whole.filter(({ kind, shape }) => kind !== 'database' || shape),
    leftOut: copies.flatMap(({ source: { kind, name }, isDropped }) => (isDropped ? [{ kind, name }] : [])),
    isDiskFull,
  };
}
