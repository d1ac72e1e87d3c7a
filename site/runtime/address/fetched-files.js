// Pages and scripts are edited for when the browser runs them. A game that fetches one as data gets it as it was built.
//
// The edits are undone as the body is read, so that a response which is cached keeps them.
import { origin } from '../origin.js';
import { attempt, descriptor, nativeGetter, wrap, wrapAccessor, wrapGetter } from '../patch.js';
import { bytesAsBuilt, textAsBuilt } from './undo.js';

const EDITED_TYPE = /html|svg|(java|ecma)script/;
const EDITED_FILE = /(\/|\.x?html?|\.svg|\.[cm]?js)([?#]|$)/i;

/** @typedef {{ text: (edited: string) => string, bytes: (edited: ArrayBuffer) => ArrayBuffer }} AsBuilt */

/** @type {(scope: Scope, scripts: import('./fetched-scripts.js').FetchedScripts) => void} */
export function restoreFetchedFiles(scope, scripts) {
  const decode = (/** @type {ArrayBuffer} */ bytes) => new TextDecoder().decode(bytes);
  /** @type {AsBuilt} */
  const asBuilt = {
    text(edited) {
      const built = textAsBuilt(edited);
      if (built !== undefined) scripts.note(built, edited);
      return built ?? edited;
    },
    bytes(edited) {
      const built = bytesAsBuilt(edited);
      if (built) scripts.note(decode(built), decode(edited));
      return built ?? edited;
    },
  };
  // This is the patched constructor, which notes a blob's text.
  const NotingBlob = scope.Blob;
  /** @type {ToBlob} */
  const toBlob = (bytes, contentType) => new NotingBlob([bytes], { type: contentType?.split(';')[0] });
  restoreResponses(scope, asBuilt, toBlob);
  if (scope.XMLHttpRequest) restoreRequests(scope.XMLHttpRequest.prototype, asBuilt, toBlob);
}

/** @typedef {(bytes: ArrayBuffer, contentType: string | null) => Blob} ToBlob */

/** @type {(scope: Scope, asBuilt: AsBuilt, toBlob: ToBlob) => void} */
function restoreResponses(scope, asBuilt, toBlob) {
  const { prototype } = scope.Response;
  const { arrayBuffer } = prototype;
  const urlOf = nativeGetter(prototype, 'url');
  /** @param {Response} reply */
  const mayBeEdited = (reply) =>
    EDITED_TYPE.test(reply.headers.get('content-type') ?? '') && urlOf(reply).startsWith(`${origin}/`);
  /** @param {Response} reply */
  const readAsBuilt = async (reply) => asBuilt.bytes(await arrayBuffer.call(reply));
  /** @type {Record<string, (bytes: ArrayBuffer, reply: Response) => unknown>} */
  const readers = {
    arrayBuffer: (bytes) => bytes,
    bytes: (bytes) => new Uint8Array(bytes),
    text: (bytes) => new TextDecoder().decode(bytes),
    blob: (bytes, reply) => toBlob(bytes, reply.headers.get('content-type')),
  };
  for (const [name, reader] of Object.entries(readers)) {
    wrap(prototype, name, (native, _, reply) =>
      mayBeEdited(reply) ? readAsBuilt(reply).then((bytes) => reader(bytes, reply)) : native(),
    );
  }

  /** @type {WeakMap<object, ReadableStream>} */
  const streams = new WeakMap();
  wrapGetter(prototype, 'body', (body, reply) => {
    // A server's answer may be a stream that never ends, so only a file is read whole.
    if (!body || !mayBeEdited(reply) || !EDITED_FILE.test(urlOf(reply))) return body;
    /** @param {ReadableStreamDefaultController} controller */
    async function pull(controller) {
      controller.enqueue(new Uint8Array(await readAsBuilt(reply)));
      controller.close();
    }
    if (!streams.has(body)) streams.set(body, new ReadableStream({ pull }, { highWaterMark: 0 }));
    return streams.get(body);
  });
}

/** @type {(prototype: XMLHttpRequest, asBuilt: AsBuilt, toBlob: ToBlob) => void} */
function restoreRequests(prototype, asBuilt, toBlob) {
  const setResponseType = descriptor(prototype, 'responseType')?.set;
  /**
   * `answer` is kept, so that each look at the response gives the same object.
   * @type {WeakMap<object, { mayBeEdited: boolean, wantsBlob: boolean, answer: unknown }>}
   */
  const requests = new WeakMap();
  wrap(prototype, 'open', (native, args, request) => {
    const wantedBlob = requests.get(request)?.wantsBlob;
    native(...args);
    if (wantedBlob) setResponseType?.call(request, 'blob');
    requests.set(request, { mayBeEdited: EDITED_FILE.test(`${args[1]}`), wantsBlob: false, answer: undefined });
  });
  // A blob cannot be read at once, so the browser is asked for the bytes.
  wrap(prototype, 'send', (native, args, request) => {
    const state = requests.get(request);
    if (state?.mayBeEdited && request.responseType === 'blob') {
      setResponseType?.call(request, 'arraybuffer');
      state.wantsBlob = true;
    }
    return native(...args);
  });
  wrapAccessor(prototype, 'responseType', {
    read: (type, request) => (requests.get(request)?.wantsBlob && type === 'arraybuffer' ? 'blob' : type),
    write: null,
  });

  /** @type {(value: any, request: XMLHttpRequest) => unknown} */
  function restore(value, request) {
    if (typeof value === 'string') return asBuilt.text(value);
    if (request.responseType === 'arraybuffer') return asBuilt.bytes(value);
    if (requests.get(request)?.wantsBlob)
      return toBlob(asBuilt.bytes(value), request.getResponseHeader('content-type'));
    // A document's attributes are read back as they were written, like any other's.
    for (const tag of attempt(() =>
      value.querySelectorAll('script[data-perennial-undo], script[data-perennial-check]'),
    ) ?? [])
      tag.remove();
    return value;
  }
  wrapGetter(prototype, ['response', 'responseText', 'responseXML'], (value, request) => {
    const state = requests.get(request);
    if (!value || !(state?.wantsBlob || EDITED_TYPE.test(request.getResponseHeader('content-type')))) return value;
    if (!state || !/^(arraybuffer|blob)$/.test(request.responseType)) return restore(value, request);
    return (state.answer ??= restore(value, request));
  });
}
