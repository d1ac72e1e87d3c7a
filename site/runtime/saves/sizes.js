// Roughly how much room saves take, and whether two are the same.
import { kindOf } from '../language/brands.js';

const UNITS = ['bytes', 'kB', 'MB', 'GB'];
const NUMBER_BYTES = 8;
const COMPARED_AT_ONCE = 2 ** 20;

/** @param {unknown} value */
const isBlob = (value) => /^(Blob|File)$/.test(kindOf(value));
/** @type {(value: any) => Uint8Array | undefined} */
function bytesOf(value) {
  if (kindOf(value) === 'ArrayBuffer') return new Uint8Array(value);
  // A view is stored with all of its buffer.
  return ArrayBuffer.isView(value) ? new Uint8Array(value.buffer) : undefined;
}

/**
 * What a value holds, if it is of a kind that can be looked into.
 * @type {(value: any) => unknown[] | undefined}
 */
function partsOf(value) {
  const kind = kindOf(value);
  if (kind === 'Array') return value;
  if (kind === 'Object') return [...Object.keys(value), ...Object.values(value)];
  if (kind === 'Map' || kind === 'Set') return [...value];
  if (kind === 'ImageData') return [value.width, value.data];
  return kind === 'Date' ? [Number(value)] : undefined;
}

/** @type {(value: any, seen?: Set<unknown>) => number} */
export function sizeOf(value, seen = new Set()) {
  // oxlint-disable-next-line no-control-regex
  if (typeof value === 'string') return /[^\0-\xff]/.test(value) ? value.length * 2 : value.length;
  if (!value || typeof value !== 'object') return NUMBER_BYTES;
  if (seen.has(value)) return 0;
  seen.add(value);
  if (isBlob(value)) return value.size;
  let size = bytesOf(value)?.length ?? 0;
  for (const part of partsOf(value) ?? []) size += sizeOf(part, seen);
  return size;
}

/** @type {(one: Uint8Array, other: Uint8Array) => boolean} */
function areSameBytes(one, other) {
  for (let at = 0; at < one.length; at += 1) if (one[at] !== other[at]) return false;
  return one.length === other.length;
}

/** @type {(one: Blob, other: Blob) => Promise<boolean>} */
async function areSameBlobs(one, other) {
  for (let at = 0; at < one.size; at += COMPARED_AT_ONCE) {
    const read = async (/** @type {Blob} */ blob) =>
      new Uint8Array(await blob.slice(at, at + COMPARED_AT_ONCE).arrayBuffer());
    if (!areSameBytes(await read(one), await read(other))) return false;
  }
  return true;
}

/**
 * False too where that cannot be told, as for a `CryptoKey`.
 * @type {(first: unknown, second: unknown) => Promise<boolean>}
 */
export async function areSame(first, second) {
  /** @type {Map<unknown, unknown>} */
  const paired = new Map();
  /** @type {{ one: any, other: any }[]} */
  const open = [{ one: first, other: second }];
  for (const { one, other } of open) {
    if (Object.is(one, other) || (paired.has(one) && paired.get(one) === other)) continue;
    if (typeof one !== 'object' || kindOf(one) !== kindOf(other) || paired.has(one)) return false;
    paired.set(one, other);
    const [bytes, parts, otherParts] = [bytesOf(one), partsOf(one), partsOf(other) ?? []];
    const isAlike = (/** @type {string} */ field) => one[field] === other[field];
    if (bytes) {
      const isSame = ['byteOffset', 'byteLength'].every(isAlike) && areSameBytes(bytes, bytesOf(other) ?? bytes);
      if (!isSame) return false;
    } else if (isBlob(one)) {
      if (!['size', 'type', 'name'].every(isAlike) || !(await areSameBlobs(one, other))) return false;
    } else {
      if (parts?.length !== otherParts.length) return false;
      for (let at = 0; at < parts.length; at += 1) {
        if (parts[at] !== otherParts[at]) open.push({ one: parts[at], other: otherParts[at] });
      }
    }
  }
  return true;
}

/** @param {number} bytes */
export function inWords(bytes) {
  const unit = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  return `${Number((bytes / 1000 ** unit).toPrecision(unit ? 2 : 3))} ${UNITS[unit]}`;
}
