// What edited scripts call. Browsers cache those scripts for a long time, so these names are permanent.
//
// Each hook stands for its last argument. `xtask/src/adapt/formats/hooks.rs` puts them into a build's
// scripts, and `code.js` into the ones that a game makes.
import { builtInPrototypes } from '../language/brands.js';
import { origin } from '../origin.js';
import { redefine, wrap } from '../patch.js';
import { HOOKS, withoutHooks } from './code.js';
import { locationHooks } from './location.js';

const RELATIVE = /^\.\.?\//;

/**
 * @type {(scope: Scope, config: Config, addresses: import('./addresses.js').Addresses, rewriting:
 * import('./rewriting.js').Rewriting) => void}
 */
export function defineHooks(
  scope,
  { home },
  { toSeen, toRealPage, toShared, realBase, trust },
  { specifier, code, blobs },
) {
  /** @type {WeakSet<object>} */
  const shown = new WeakSet();
  /**
   * A page's scripts go by its address, which may be a route's.
   * @param {string} path
   */
  const baseOf = (path) => (/\.[cm]?js$/i.test(path) || !scope.document ? origin + home + path : realBase());
  const hooks = {
    ...locationHooks(scope, toSeen, (url) => toRealPage(blobs.adapt(url, 'page'))),
    /**
     * Wraps the argument of `import()`.
     * @type {(name: unknown) => string}
     */
    specifier: (name) => specifier(`${name}`),
    /**
     * The same in the file `path`, which may be running from among the shared files.
     * @type {(path: string, name: unknown) => string}
     */
    specifierIn: (path, name) =>
      RELATIVE.test(`${name}`) ? toShared(new URL(`${name}`, baseOf(path)).href) : specifier(`${name}`),
    /**
     * Wraps what is given to `eval`, `Function` and timers.
     * @type {(source: any) => any}
     */
    code: (source) =>
      typeof source === 'string' || scope.trustedTypes?.isScript(source) ? trust(source, code(`${source}`)) : source,
    /**
     * Wraps `import.meta`.
     * @type {(meta: ImportMeta) => ImportMeta}
     */
    meta(meta) {
      if (shown.has(meta)) return meta;
      shown.add(meta);
      const { url, resolve } = meta;
      meta.url = toSeen(url);
      if (resolve)
        meta.resolve = (name) =>
          RELATIVE.test(name) ? new URL(name, toSeen(url)).href : toSeen(resolve(specifier(`${name}`)));
      return meta;
    },
  };
  const { numbers, functions } = builtInPrototypes(scope);
  for (const owner of [scope, numbers]) redefine(owner, HOOKS, { value: hooks });
  // A function's text may be saved, or run where there are no hooks.
  wrap(functions, 'toString', (native) => withoutHooks(native()));
}
