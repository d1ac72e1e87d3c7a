// Most saves are small, and are read at once, while the ledger is still being fetched. A slow device may need longer
// than the game can wait even for that. But a database answers in the order that it was opened, so such a reading
// still finds it as it was before the game.
import { sizeOf } from '../saves/sizes.js';
import { inMemory } from './sources.js';

/** @typedef {import('./sources.js').Source} Source */

const MOST_SOURCES = 32;
const MOST_BYTES = 2 ** 19;
/** The game's own writes wait behind these. */
const MOST_LATE_RECORDS = 200;

/** @type {(source: Source, isOver: () => boolean) => Promise<Source>} */
async function readIfSmall(source, isOver) {
  /** @type {unknown[]} */
  const entries = [];
  let [bytes, lateRecords] = [0, 0];
  /** @param {unknown} entry */
  function take(entry) {
    bytes += sizeOf(entry);
    if (bytes > MOST_BYTES) throw new Error('it is not small');
    return void entries.push(entry);
  }
  function goOn() {
    if (isOver()) lateRecords += 1;
    if (lateRecords > (source.kind === 'database' ? MOST_LATE_RECORDS : 0)) throw new Error('it is too late');
  }
  const shape = await source.read(take, goOn);
  goOn();
  return inMemory({ kind: source.kind, name: source.name }, entries, shape);
}

/** @type {(sources: Source[], isOver: () => boolean, graceOver: Promise<unknown>) => Source[]} */
export const withHeadStart = (sources, isOver, graceOver) =>
  sources.map((source, at) => {
    if (at >= MOST_SOURCES || isOver()) return source;
    const reading = readIfSmall(source, isOver).catch(() => source);
    return { ...source, early: Promise.race([reading, graceOver.then(() => source)]) };
  });
