// Holds the runtime to what browsers had five years ago, by MDN's compatibility data.
import { createRequire } from 'node:module';
import { minify } from 'terser';

const { api, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** The releases of December 2021. `docs/isolation.md` names the same ones. */
export const OLDEST_BROWSERS = { chrome: 96, firefox: 95, safari: 15 };

/** Newer names that the runtime uses only where it has found them. */
const TESTED_FOR = new Set([
  'trustedTypes', 'createPolicy', 'isScript',
  'Navigation', 'NavigationPrecommitController', 'sourceElement', 'userInitiated', 'navigationType',
  'StylePropertyMap', 'CSSStyleProperties', 'adoptedStyleSheets', 'replaceSync', 'checkVisibility',
  'CookieStore', 'CookieChangeEvent', 'databases', 'getDirectoryHandle', 'removeEntry', 'crossOriginIsolated',
  'getFileHandle', 'createWritable', 'persist', 'locks', 'storage', 'estimate', 'usage', 'quota', 'BroadcastChannel',
  'cookieStore', 'FileSystemDirectoryHandle', 'FileSystemWritableFileStream', 'isScriptURL', 'createSyncAccessHandle', 'truncate', 'toHex', 'fromHex',
]);
/** Fields of the site's own JSON or of a library's objects, which some newer interface happens to have too. */
const OWN_FIELDS = new Set(['entry', 'fallback', 'number', 'lines', 'path', 'bytes', 'build', 'destroy', 'tag', 'local', 'session', 'address']);

/** @type {(feature: any) => boolean} */
const isOldEnough = ({ __compat }) =>
  Object.entries(OLDEST_BROWSERS).every(([browser, oldest]) =>
    [__compat.support[browser] ?? []].flat().some((it) => !it.flags && !it.prefix && parseFloat(`${it.version_added}`.replace('≤', '')) <= oldest),
  );

/** For each name of an interface or a member, whether all old browsers have something of that name. @type {Map<string, boolean>} */
const names = new Map();
for (const [owner, members] of [...Object.entries(api), ...Object.entries(javascript.builtins)]) {
  for (const [key, feature] of [[owner, members], ...Object.entries(members)]) {
    const name = key.replace(/_static$/, '');
    if (feature.__compat) names.set(name, names.get(name) || isOldEnough(feature));
  }
}

/**
 * The globals and properties in `source` that only newer browsers have. A property that the source itself defines is its own.
 * @type {(source: string) => Promise<string[]>}
 */
export async function featuresTooNew(source) {
  const { ast } = /** @type {any} */ (await minify(source, { module: true, compress: false, mangle: false, format: { spidermonkey: true, code: false } }));
  const [used, defined] = [new Set(), new Set()];
  JSON.stringify(ast, (_, node) => {
    if (node?.type === 'MemberExpression' && !node.computed) used.add(node.property.name);
    if (node?.type === 'ObjectPattern') for (const { key } of node.properties) used.add(key?.name);
    if (node?.type === 'ObjectExpression') for (const { key } of node.properties) defined.add(key?.name);
    return node;
  });
  return [...used].filter((name) => names.get(name) === false && !defined.has(name) && !TESTED_FOR.has(name) && !OWN_FIELDS.has(name));
}
