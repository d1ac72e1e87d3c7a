// Adapts the pages, scripts and styles that a game makes as blobs. That happens when one is used as
// such, and to a copy, so that a blob which is downloaded or read stays as the game made it.
import { isBuffer } from '../language/brands.js';
import { attempt, wrap } from '../patch.js';

/** @typedef {'page' | 'script' | 'style'} Use */

const TEXT_TYPE = /^$|script|html|css|svg|^text\/plain/;
/** More is an engine that a loader has unpacked, which would take long to go through. */
const LARGEST_DECODED_BYTES = 64 * 1024;

/**
 * The `data:` URL of a script, after `edit`.
 * @type {(url: string, edit: (text: string) => string) => string}
 */
export function editDataUrl(url, edit) {
  const [, type, base64, content] = /^data:([^,]*?)(;base64)?,([^]*)$/.exec(url) ?? [];
  const text = attempt(() =>
    decodeURIComponent(base64 ? escape(atob(content)) : content.replace(/%(?![\da-f]{2})/gi, '%25')),
  );
  const edited = text && edit(text);
  return edited && edited !== text ? `data:${type},${encodeURIComponent(edited)}` : url;
}

/**
 * @param {Scope} scope
 * @param {string} runtimeUrl
 * @param {import('./fetched-scripts.js').FetchedScripts} fetched
 * @param {Record<Use | 'markup', (text: string) => string>} edit
 */
export function blobAdapter(scope, runtimeUrl, fetched, edit) {
  const { createObjectURL, revokeObjectURL } = scope.URL ?? {};
  /**
   * A blob cannot be read at once, so its text is noted when it is made.
   * @type {WeakMap<Blob, string[]>}
   */
  const texts = new WeakMap();
  /** @type {Map<string, { blob: Blob, copies: Map<string, string> }>} */
  const made = new Map();

  /** @type {(part: any, type: string) => string | undefined} */
  function textOf(part, type) {
    if (typeof part === 'string') return part;
    if (!ArrayBuffer.isView(part) && !isBuffer(part)) return texts.get(part)?.join('');
    // Bytes are text only where the type says so, or where they may be a script that was just fetched.
    const isText = (type && part.byteLength <= LARGEST_DECODED_BYTES) || fetched.hasOneOfSize(part.byteLength);
    return isText ? attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(part)) : undefined;
  }

  wrap(scope, ['Blob', 'File'], (native, args) => {
    const [blob, parts] = [native(...args), args[0]];
    const pieces =
      Array.isArray(parts) && TEXT_TYPE.test(blob.type) ? parts.map((part) => textOf(part, blob.type)) : [undefined];
    if (pieces.every((piece) => piece !== undefined)) texts.set(blob, pieces);
    return blob;
  });
  wrap(scope.URL, 'createObjectURL', (native, args) => {
    const url = native(...args);
    made.set(url, { blob: args[0], copies: new Map() });
    return url;
  });
  wrap(scope.URL, 'revokeObjectURL', (native, args) => {
    for (const copy of made.get(args[0])?.copies.values() ?? []) revokeObjectURL(copy);
    made.delete(args[0]);
    native(...args);
  });

  /**
   * What the blob must hold for `use`, unless it can stay as it is.
   * @type {(blob: Blob, use: Use) => BlobPart[] | undefined}
   */
  function adapted(blob, use) {
    const text = texts.get(blob)?.join('');
    if (use === 'page' && blob.type.includes('svg')) {
      const withRuntime =
        text && edit.markup(text).replace(/<svg\b[^>]*[^/]>/, (root) => `${root}<script href="${runtimeUrl}"/>`);
      return withRuntime ? [withRuntime] : undefined;
    }
    if (use === 'page' && !blob.type.startsWith('text/html')) return undefined;
    if (text === undefined) return use === 'page' ? [edit.page('<!doctype html>'), blob] : undefined;
    const edited = edit[use](text);
    return edited === text ? undefined : [edited];
  }

  /** @type {(url: string, key: string, content: (blob: Blob) => BlobPart[] | undefined, type?: string) => string} */
  function copyOf(url, key, content, type) {
    const [address, fragment = ''] = url.split(/(#.*)/);
    const known = made.get(address);
    if (!known) return url;
    if (!known.copies.has(key)) {
      const parts = content(known.blob);
      known.copies.set(key, parts ? createObjectURL(new Blob(parts, { type: type ?? known.blob.type })) : address);
    }
    return known.copies.get(key) + fragment;
  }

  return {
    /**
     * The address to use in place of `url`. Any but a blob's comes back as it is.
     * @type {(url: any, use: Use) => any}
     */
    adapt: (url, use) =>
      typeof url === 'string' && url.startsWith('blob:') ? copyOf(url, use, (blob) => adapted(blob, use)) : url,
    /**
     * The address of a script that runs `prelude`, then the blob at `url`.
     * @type {(url: string, prelude: () => string, isEdited: boolean) => string}
     */
    withPrelude: (url, prelude, isEdited) =>
      copyOf(
        url,
        'worker',
        (blob) => [prelude(), ...((isEdited && adapted(blob, 'script')) || [blob])],
        'text/javascript',
      ),
  };
}
