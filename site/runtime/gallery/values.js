// What IndexedDB can hold, as JSON. Anything but a string, a finite number, a boolean or null
// becomes `[kind, content]`.

const VIEWS = [
  'Int8Array',
  'Uint8Array',
  'Uint8ClampedArray',
  'Int16Array',
  'Uint16Array',
  'Int32Array',
  'Uint32Array',
  'Float32Array',
  'Float64Array',
  'BigInt64Array',
  'BigUint64Array',
  'DataView',
];

/** @type {(bytes: BlobPart) => Promise<string>} */
const toBase64 = (bytes) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(',')[1] ?? '');
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([bytes]));
  });

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;

/** @type {(value: any, above?: unknown[]) => Promise<unknown>} */
export async function encode(value, above = []) {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return value;
  if (above.includes(value)) throw new Error('a save refers to itself, which a file cannot hold');
  const inner = (/** @type {unknown} */ part) => encode(part, [...above, value]);
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  if (kind === 'ArrayBuffer' || VIEWS.includes(kind)) return [kind, await toBase64(value)];
  switch (kind) {
    case 'Undefined':
    case 'Number':
    case 'BigInt':
      return [kind, `${value}`];
    case 'Date':
      return [kind, `${+value}`];
    case 'RegExp':
      return [kind, [value.source, value.flags]];
    case 'Array':
    case 'Set':
    case 'Map':
      return [kind, await Promise.all([...value].map(inner))];
    case 'Object':
      return [kind, await Promise.all(Object.entries(value).map(async ([key, part]) => [key, await inner(part)]))];
    case 'Blob':
    case 'File':
      return [
        kind,
        { bytes: await toBase64(value), type: value.type, name: value.name, lastModified: value.lastModified },
      ];
    default:
      throw new Error(`a save holds a ${kind}, which a file cannot hold`);
  }
}

/** @type {Record<string, (content: any) => unknown>} */
const DECODERS = {
  Undefined: () => undefined,
  Number,
  BigInt,
  Date: (time) => new Date(Number(time)),
  RegExp: ([source, flags]) => new RegExp(source, flags),
  Array: (items) => items.map(decode),
  Set: (items) => new Set(items.map(decode)),
  Map: (entries) => new Map(entries.map(decode)),
  Object: (entries) =>
    Object.fromEntries(entries.map((/** @type {[string, unknown]} */ [key, part]) => [key, decode(part)])),
  Blob: (blob) => new Blob([fromBase64(blob.bytes)], blob),
  File: (file) => new File([fromBase64(file.bytes)], file.name, file),
  ArrayBuffer: fromBase64,
};

/** @type {(json: unknown) => any} */
export function decode(json) {
  if (!Array.isArray(json)) return json;
  const [kind, content] = json;
  if (VIEWS.includes(kind)) return new /** @type {Scope} */ (globalThis)[kind](fromBase64(content));
  if (!Object.keys(DECODERS).includes(kind)) throw new Error(`it holds an unknown kind of value, ${kind}`);
  return DECODERS[kind](content);
}
