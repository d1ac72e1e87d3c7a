// A page is edited for when it is navigated to. A script that fetches it gets it as it was built.
//
// The page's runtime tag says how to undo the edits; `xtask/src/adapt/formats/undo.rs` describes the form.
// They are undone as the body is read, so that a response which is cached keeps its runtime.
import { attempt, nativeGetter, wrap, wrapGetter } from '../patch.js';

const UNDO_ATTRIBUTE = / data-perennial-undo="(\d+)([^"]*)"/;
const PAGE_TYPE = /html|svg/;
const BYTE_ORDER_MARK = '\xef\xbb\xbf';
const CHECKSUM_MODULUS = 65521;

/** Bytes as a string with one character for each. @param {Uint8Array} bytes */
const toBinary = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
/** @param {string} binary */
const fromBinary = (binary) => Uint8Array.from(binary, (character) => character.charCodeAt(0));

/**
 * The page as it was built, unless it has no edits or has been changed since.
 * @type {(binary: string) => string | undefined}
 */
function undo(binary) {
  const [attribute, checksum, steps] = UNDO_ATTRIBUTE.exec(binary) ?? [];
  if (!attribute) return undefined;
  const page = binary.replace(attribute, '');
  let done = page.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  let [built, sum] = [page.slice(0, done), 0];
  for (const step of steps.split(';').slice(1)) {
    const [kept, added, removed] = step.split(',');
    const [start, end] = [done + Number(kept), done + Number(kept) + Number(added)];
    for (let at = start; at < end; at += 1) sum = (sum * 31 + page.charCodeAt(at)) % CHECKSUM_MODULUS;
    built += page.slice(done, start) + unescape(removed);
    done = end;
  }
  return sum === Number(checksum) ? built + page.slice(done) : undefined;
}

/** @type {(buffer: ArrayBuffer) => ArrayBuffer} */
function bytesAsBuilt(buffer) {
  const built = undo(toBinary(new Uint8Array(buffer)));
  return built === undefined ? buffer : fromBinary(built).buffer;
}

/** The text was decoded from UTF-8, or from an encoding with one byte for each character. @type {(text: string) => string} */
function textAsBuilt(text) {
  if (!UNDO_ATTRIBUTE.test(text)) return text;
  const built = undo(toBinary(new TextEncoder().encode(text)));
  return built === undefined ? (undo(text) ?? text) : new TextDecoder().decode(fromBinary(built));
}

/** @param {Scope} scope */
export function restoreFetchedPages(scope) {
  const response = scope.Response.prototype;
  const { arrayBuffer } = response;
  const urlOf = nativeGetter(response, 'url');
  /** @type {(reply: Response) => boolean} */
  const isPage = (reply) => PAGE_TYPE.test(reply.headers.get('content-type') ?? '') && urlOf(reply).startsWith(`${origin}/`);
  /** @type {Record<string, (buffer: ArrayBuffer, reply: Response) => unknown>} */
  const readers = {
    arrayBuffer: (buffer) => buffer,
    bytes: (buffer) => new Uint8Array(buffer),
    text: (buffer) => new TextDecoder().decode(buffer),
    blob: (buffer, reply) => new Blob([buffer], { type: reply.headers.get('content-type')?.split(';')[0] }),
  };
  for (const [name, reader] of Object.entries(readers)) {
    wrap(response, name, (native, _, reply) => (isPage(reply) ? arrayBuffer.call(reply).then((buffer) => reader(bytesAsBuilt(buffer), reply)) : native()));
  }
  /** @type {WeakMap<object, ReadableStream>} */
  const streams = new WeakMap();
  wrapGetter(response, 'body', (body, reply) => {
    // A server's answer may be a stream that never ends, so only a file is read whole.
    if (!body || !isPage(reply) || !/(\/|\.x?html?|\.svg)$/i.test(new URL(urlOf(reply)).pathname)) return body;
    /** @param {ReadableStreamDefaultController} controller */
    const pull = async (controller) => {
      controller.enqueue(new Uint8Array(bytesAsBuilt(await arrayBuffer.call(reply))));
      controller.close();
    };
    if (!streams.has(body)) streams.set(body, new ReadableStream({ pull }, { highWaterMark: 0 }));
    return streams.get(body);
  });

  wrapGetter(scope.XMLHttpRequest?.prototype, ['response', 'responseText', 'responseXML'], (value, request) => {
    if (!value || !PAGE_TYPE.test(request.getResponseHeader('content-type'))) return value;
    if (typeof value === 'string') return textAsBuilt(value);
    if (request.responseType === 'arraybuffer') return bytesAsBuilt(value);
    // A document's attributes are read back as they were written, like any other's.
    attempt(() => value.querySelectorAll('script[data-perennial-undo], script[data-perennial-check]').forEach((/** @type {Element} */ tag) => tag.remove()));
    return value;
  });
}
