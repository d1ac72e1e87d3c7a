// The URLs in elements' attributes: real for the browser, and as the game wrote them when it reads them back.
import { redefine, wrap, wrapAccessor, wrapArgument, wrapGetter } from '../patch.js';
import { kindOf } from './rewriting.js';

/** The properties of each kind of HTML element that stand for an attribute which may need an edit. */
const REFLECTED = {
  Anchor: ['href'],
  Area: ['href'],
  Base: ['href'],
  Button: ['formAction'],
  Embed: ['src'],
  Form: ['action'],
  Frame: ['src'],
  IFrame: ['src', 'srcdoc'],
  Image: ['src', 'srcset'],
  Input: ['src', 'formAction'],
  Link: ['href', 'imageSrcset', 'integrity'],
  Media: ['src'],
  Object: ['data'],
  Script: ['src', 'integrity'],
  Source: ['src', 'srcset'],
  Track: ['src'],
  Video: ['poster'],
};
const LINK_PARTS = /** @type {const} */ (['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search']);

/** @typedef {import('./addresses.js').Addresses} Addresses */
/** @typedef {import('./rewriting.js').Rewriting} Rewriting */

/** @type {(scope: Scope, addresses: Addresses, rewriting: Rewriting) => void} */
export function moveAttributes(scope, addresses, { toBrowser, toGame, selector }) {
  const { toSeen, resolveSeen, originals, trust } = addresses;
  const element = scope.Element.prototype;
  const { getAttribute, setAttribute } = element;

  /** @type {(name: string, value: any, owner: Element | null) => any} */
  const written = (name, value, owner) =>
    kindOf(name) ? trust(value, toBrowser.attribute(name, `${value}`, owner?.localName ?? '')) : value;
  /** @type {(name: string, value: string | null, owner: Element | null) => string | null} */
  const read = (name, value, owner) =>
    value && kindOf(name) ? toGame.attribute(name, value, owner?.localName ?? '') : value;
  /** @type {(name: string, url: string, owner: Element) => string} */
  function readResolved(name, url, owner) {
    const original = originals.size > 0 ? originals.get(getAttribute.call(owner, name) ?? '') : undefined;
    return original === undefined ? toSeen(url) : resolveSeen(original);
  }

  for (const [kind, names] of Object.entries(REFLECTED)) {
    for (const name of names) {
      const reader = kindOf(name) === 'url' ? readResolved : read;
      wrapAccessor(scope[`HTML${kind}Element`]?.prototype, name, {
        read: (value, owner) => reader(name, value, owner),
        write: (value, owner) => written(name, value, owner),
      });
    }
  }
  for (const { prototype } of [scope.HTMLImageElement, scope.HTMLMediaElement])
    wrapGetter(prototype, 'currentSrc', toSeen);
  for (const { prototype } of [scope.HTMLAnchorElement, scope.HTMLAreaElement])
    showLinkParts(prototype, (url, link) => readResolved('href', url, link));

  // Plain functions, because games call these two for every element, and a proxy takes longer.
  const methods = {
    /**
     * @this {Element}
     * @param {string} name
     */
    getAttribute(name) {
      return read(name, getAttribute.call(this, name), this);
    },
    /**
     * @this {Element}
     * @param {string} name
     * @param {string} value
     */
    setAttribute(name, value) {
      setAttribute.call(this, name, written(name, value, this));
    },
  };
  for (const [name, value] of Object.entries(methods)) redefine(element, name, { value });
  wrap(element, 'getAttributeNS', (native, args, owner) => read(args[1], native(...args), owner));
  wrap(element, 'setAttributeNS', (native, [space, name, value], owner) =>
    native(space, name, written(name, value, owner)),
  );
  wrapAccessor(scope.Attr.prototype, ['value', 'nodeValue', 'textContent'], {
    read: (value, node) => read(node.name, value, node.ownerElement),
    write: (value, node) => written(node.name, value, node.ownerElement),
  });
  // The same interface holds an SVG element's class, which has no slash.
  wrapAccessor(scope.SVGAnimatedString.prototype, ['baseVal', 'animVal'], {
    read: addresses.asWritten,
    write: (value) => (`${value}`.includes('/') ? trust(value, addresses.toStored(`${value}`)) : value),
  });

  const inSelector = (/** @type {unknown} */ text) => (typeof text === 'string' ? selector(text) : text);
  wrapArgument(element, ['matches', 'closest'], inSelector);
  for (const { prototype } of [scope.Document, scope.Element, scope.DocumentFragment]) {
    wrapArgument(prototype, ['querySelector', 'querySelectorAll'], inSelector);
  }
}

/**
 * Scripts use links to take URLs apart, and routers read the path of the one that was clicked.
 * @type {(prototype: any, seenHref: (url: string, link: Element) => string) => void}
 */
function showLinkParts(prototype, seenHref) {
  const { toString } = prototype;
  for (const part of LINK_PARTS) {
    wrapGetter(prototype, part, (value, link) => {
      const real = toString.call(link);
      const seen = seenHref(real, link);
      return seen === real ? value : new URL(seen)[part];
    });
  }
  wrapAccessor(prototype, 'pathname', {
    read: null,
    write(pathname, link) {
      if (!link.href.startsWith('http')) return pathname;
      link.href = Object.assign(new URL(link.href), { pathname }).href;
      return new URL(toString.call(link)).pathname;
    },
  });
  wrap(prototype, 'toString', (native, _, link) => seenHref(native(), link));
}
