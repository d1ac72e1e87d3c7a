// Gives a page or a script as it was built. `xtask/src/adapt/formats/undo.rs` describes the note that tells how.

const PAGE_NOTE = / data-perennial-undo="(\d+)([^"]*)"/;
const SCRIPT_NOTE = /\n\/\/perennial-undo (\d+)([\d;,%A-F]*)$/;
const BYTE_ORDER_MARK = '\xef\xbb\xbf';
const CHECKSUM_MODULUS = 65521;
/** A function takes only so many arguments. */
const BYTES_AT_ONCE = 8192;

/**
 * Bytes as a string with one character for each.
 * @param {Uint8Array} bytes
 */
function toBinary(bytes) {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BYTES_AT_ONCE));
  }
  return binary;
}

/** @param {string} binary */
function fromBinary(binary) {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at += 1) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/**
 * Gives nothing for a file that has no edits, or has been changed since.
 * @type {(binary: string) => string | undefined}
 */
function undo(binary) {
  const found = SCRIPT_NOTE.exec(binary) ?? PAGE_NOTE.exec(binary);
  if (!found) return undefined;
  const [note, checksum, steps] = found;
  const edited = binary.slice(0, found.index) + binary.slice(found.index + note.length);
  let done = edited.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
  let built = edited.slice(0, done);
  let sum = 0;
  for (const step of steps.split(';').slice(1)) {
    const [kept, added, removed] = step.split(',');
    const start = done + Number(kept);
    const end = start + Number(added);
    for (let at = start; at < end; at += 1) sum = (sum * 31 + edited.charCodeAt(at)) % CHECKSUM_MODULUS;
    built += edited.slice(done, start) + unescape(removed);
    done = end;
  }
  return sum === Number(checksum) ? built + edited.slice(done) : undefined;
}

/** @type {(buffer: ArrayBuffer) => ArrayBuffer | undefined} */
export function bytesAsBuilt(buffer) {
  const built = undo(toBinary(new Uint8Array(buffer)));
  return built === undefined ? undefined : fromBinary(built).buffer;
}

/**
 * The text was decoded from UTF-8, or from an encoding with one byte for each character.
 * @type {(text: string) => string | undefined}
 */
export function textAsBuilt(text) {
  if (!text.includes('perennial-undo')) return undefined;
  const built = undo(toBinary(new TextEncoder().encode(text)));
  return built === undefined ? undo(text) : new TextDecoder().decode(fromBinary(built));
}
