// Turns the markup, styles and code that a game writes into what the browser needs, and back.
import { origin } from '../origin.js';
import { attempt } from '../patch.js';
import { RUNTIME_FILE } from '../site-files.js';
import { hidesAddress } from './addresses.js';
import { blobAdapter, editDataUrl } from './blobs.js';
import { sharesFiles } from './shared-files.js';
import { HOOKS, IDLE_HOOKS, editCode } from './code.js';
import { asGiven, editCss, matchBothAddresses } from './css.js';
import { fetchedScripts } from './fetched-scripts.js';
import { integrityEditor } from './integrity.js';
import { editMarkup } from './markup.js';

const SRCSET_URL = /([^\s,]\S*?)(,+(?:\s|$)|\s[^,]*|$)/g;
const JAVASCRIPT_TYPE = /^(|module|.*(java|ecma)script)$/i;
/**
 * The elements that run or read a blob that they are given, and what they take it for.
 * @type {Map<string, import('./blobs.js').Use>}
 */
const BLOB_USES = new Map([
  ['script', 'script'],
  ['link', 'style'],
  ['iframe', 'page'],
  ['frame', 'page'],
  ['embed', 'page'],
  ['object', 'page'],
]);

/** @typedef {import('./markup.js').Editor} Editor */
/** @typedef {'url' | 'srcset' | 'style' | 'srcdoc' | 'integrity' | 'handler'} AttributeKind */

/** @type {Map<string, AttributeKind | null>} */
const kinds = new Map();

/**
 * What an attribute may hold that needs an edit. Every `setAttribute` asks.
 * @type {(name: string) => AttributeKind | null}
 */
export function kindOf(name) {
  let kind = kinds.get(name);
  if (kind !== undefined) return kind;
  const key = `${name}`.toLowerCase();
  if (/^(src|(xlink:)?href|poster|(form)?action|background|data)$/.test(key)) kind = 'url';
  else if (key === 'style' || key === 'srcdoc' || key === 'integrity') kind = key;
  else if (key.endsWith('srcset')) kind = 'srcset';
  else kind = key.startsWith('on') ? 'handler' : null;
  kinds.set(name, kind);
  return kind;
}

/**
 * A custom element is told its attributes as they are, and loads what it needs by other means.
 * @type {(name: string, element: string) => boolean}
 */
const loadsUrl = (name, element) => (name === 'data' ? element === 'object' : !element.includes('-'));

/** @type {(text: string, url: (text: string) => string) => string} */
const editSrcset = (text, url) => text.replace(SRCSET_URL, (_, candidate, rest) => url(candidate) + rest);

/**
 * @param {Scope} scope
 * @param {Config} config
 * @param {import('./addresses.js').Addresses} addresses
 */
export function rewritingOf(scope, config, { toReal, toRealRoute, toStored, asWritten, remember, originals }) {
  const runtimeUrl = origin + config.home + RUNTIME_FILE;
  const runtimeTag = `<script src="${runtimeUrl}"></script>`;
  const integrity = integrityEditor(config);
  const fetched = fetchedScripts();

  /**
   * A relative specifier is its module's business.
   * @type {(name: string) => string}
   */
  function specifier(name) {
    if (name.startsWith('data:')) return editDataUrl(name, scriptFile);
    if (!/^(\/|https?:)/.test(name)) return blobs.adapt(name, 'script');
    // An import map may name a folder.
    return name.endsWith('/') ? toRealRoute(name) : toReal(name);
  }
  /** @type {(source: string) => string} */
  const code = (source) => fetched.editedForm(source) ?? editCode(source, specifier);
  /** @type {(source: string) => string} */
  function scriptFile(source) {
    const edited = code(source);
    // It may be on its way to a worklet.
    return edited.includes(HOOKS)
      ? edited.replace(/^(\s*(["'])use strict\2)?/, (strict) => `${strict};${IDLE_HOOKS}`)
      : edited;
  }
  /** @type {(url: string) => string[]} */
  const storedForms = (url) =>
    [...new Set([toStored(url), `${toReal(url)}`.replace(origin, '')])].filter(
      (form) => form !== url.replace(origin, ''),
    );
  /** @type {(text: string) => string} */
  const selector = (text) => (hidesAddress(config) ? matchBothAddresses(text, storedForms) : text);

  /**
   * Moves keys as well as targets, because the specifiers that must match the keys move too.
   * @type {(json: any) => any}
   */
  function importMap(json) {
    if (typeof json === 'string') return /^sha\d+-/.test(json) ? integrity(json) : specifier(json);
    return json && Object.fromEntries(Object.entries(json).map(([key, value]) => [specifier(key), importMap(value)]));
  }
  /** @type {(element: string, url: string) => string} */
  function blobFor(element, url) {
    const use = BLOB_USES.get(element);
    return use ? remember(url, blobs.adapt(url, use)) : url;
  }
  /** An edit would undo a policy's leave for a script that it knows by its hash. */
  const policyHasHashes = () => !!scope.document?.querySelector('meta[http-equiv][content*="\'sha"]');

  /** @type {Editor & Record<'html' | 'page', (text: string) => string>} */
  const toBrowser = {
    css: (text) => editCss(text, toStored, selector),
    html: (text) => editMarkup(text, toBrowser),
    script(text, type) {
      let edited = text;
      if (/^importmap/i.test(type)) edited = attempt(() => JSON.stringify(importMap(JSON.parse(text)))) ?? text;
      else if (JAVASCRIPT_TYPE.test(type)) edited = code(text);
      return edited === text || policyHasHashes() ? text : edited;
    },
    /** A whole page gets the runtime, after the doctype that must come first. */
    page: (text) =>
      text.includes(runtimeTag)
        ? text
        : toBrowser.html(text).replace(/^(\s*<!doctype[^>]*>)?/i, (doctype) => doctype + runtimeTag),
    attribute(name, value, element) {
      switch (kindOf(name)) {
        case 'url':
          if (!loadsUrl(name, element)) return value;
          if (element === 'script' && value.startsWith('data:')) return remember(value, specifier(value));
          if (value.startsWith('blob:')) return blobFor(element, value);
          return value.startsWith('javascript:') ? remember(value, code(value)) : toStored(value);
        case 'srcset':
          return editSrcset(value, toStored);
        case 'style':
          return toBrowser.css(value);
        case 'srcdoc':
          return remember(value, toBrowser.page(value));
        case 'integrity':
          return integrity(value);
        case 'handler':
          return remember(value, toBrowser.script(value, ''));
        default:
          return value;
      }
    },
  };

  /** @type {(text: string) => boolean} */
  const mayBeEdited = (text) =>
    hidesAddress(config) && (originals.size > 0 || text.includes(config.home) || sharesFiles(config));
  /** @type {Editor & { html: (text: string) => string }} */
  const toGame = {
    css: (text) => (mayBeEdited(text) ? editCss(text, asWritten, asGiven) : text),
    html: (text) => (mayBeEdited(text) ? editMarkup(text, toGame) : text),
    script: (text) => text,
    attribute(name, value, element) {
      const kind = kindOf(name);
      if (kind === 'url') return loadsUrl(name, element) ? asWritten(value) : value;
      if (kind === 'srcset') return editSrcset(value, asWritten);
      if (kind === 'style') return toGame.css(value);
      return (kind && originals.get(value)) ?? value;
    },
  };

  const blobs = blobAdapter(scope, runtimeUrl, fetched, {
    page: toBrowser.page,
    markup: toBrowser.html,
    style: toBrowser.css,
    script: scriptFile,
  });

  return { toBrowser, toGame, specifier, code, selector, integrity, blobs, fetched };
}

/** @typedef {ReturnType<typeof rewritingOf>} Rewriting */
