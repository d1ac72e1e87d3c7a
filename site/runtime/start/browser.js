// The browser's own objects and methods, for the parts of the runtime that must get past its patches.
import { attempt, bound, nativeGetter } from '../patch.js';
import { takeStorage } from '../saves/browser.js';
import { takeLoading } from '../offline/report.js';
import { takeScriptWriter } from './script-writer.js';

/** @param {Scope} scope A page's. */
export function takeBrowser(scope) {
  const { setAttribute, hasAttribute, remove } = scope.Element.prototype;
  const srcOf = nativeGetter(scope.HTMLScriptElement.prototype, 'src');
  return {
    /** There is none where the player or a sandbox blocks it. */
    storage: attempt(() => takeStorage(scope)),
    loading: takeLoading(scope),
    writeScript: takeScriptWriter(scope),
    /** @type {History['replaceState']} */
    replaceState: bound(scope.history, 'replaceState'),
    /** @type {CacheStorage['match'] | undefined} */
    matchInAnyCache: attempt(() => bound(scope.caches, 'match')),
    /** @type {(link: Element, href: string) => void} */
    setHref: (link, href) => setAttribute.call(link, 'href', href),
    /** @type {(element: unknown, name: string) => boolean} */
    hasAttribute: (element, name) => hasAttribute.call(element, name),
    /** @type {(element: unknown) => void} */
    remove: (element) => remove.call(element),
    srcOf,
  };
}

/** @typedef {ReturnType<typeof takeBrowser>} Browser */
