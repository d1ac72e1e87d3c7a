// Everything that the runtime does to one window or worker.
import { isolateCookies } from './cookies.js';
import { moveElementUrls } from './elements.js';
import { holdDatabases } from './hand-over.js';
import { isolateNames } from './named.js';
import { attempt, listen, redefine, revocably, wrap, wrapGetter } from './patch.js';
import { isolateRegistrations } from './registrations.js';
import { moveRequests } from './requests.js';
import { isolateStorage } from './storage.js';
import { anythingMoves, mover } from './urls.js';
import { reachWorkers } from './workers.js';

/**
 * @param {Scope} scope
 * @param {Config} config
 * @param {{ heir?: string | null, done?: () => void, script?: string }} [start]
 */
export function install(scope, config, { heir, done, script } = {}) {
  const { document } = scope;
  const base = () => scope.document?.baseURI ?? scope.location.href;
  const trust = truster(scope);
  const moveText = mover(config, base, !!script);
  /** @type {Move} */
  const move = (url) => trust(url, moveText(url));

  const uninstall = revocably(() => {
    if (heir) holdDatabases(scope, config, heir, () => ((heir = undefined), done?.()));
    isolateNames(scope, config);
    if (FROZEN) isolateCookies(scope, config, move);
    attempt(() => isolateRegistrations(scope, config, move));
    if (script || anythingMoves(config)) moveRequests(scope, move);
    reachWorkers(scope, config, (url) => attempt(() => new URL(moveText(url), base()).href) ?? `${url}`, trust, () => heir);
    if (document) {
      isolateStorage(scope, config);
      if (anythingMoves(config)) moveElementUrls(scope, move, `<script src=${config.home}perennial-runtime.js></script>`, trust);
      reachBlankWindows(scope, config);
    }
    const { version, frozen, home, site, app, settings } = config;
    const value = { version, frozen, base: home, site, appId: `${app}/${version ?? ''}${frozen ? '' : '/today'}`, settings };
    Object.defineProperties(value, {
      // Relocation puts this around each computed `import()`. A relative specifier is its module's business.
      specifier: { value: (/** @type {unknown} */ name) => (/^(\/|http)/.test(`${name}`) ? moveText(name) : name) },
      installed: { value: { document, uninstall: () => uninstall() } },
    });
    redefine(scope, 'perennial', { value });
  });
}

/**
 * Under Trusted Types, a value that the game vouched for must still be trusted after its URLs move.
 * @type {(scope: Scope) => (given: any, changed: any) => any}
 */
function truster({ trustedTypes }) {
  const same = (/** @type {string} */ text) => text;
  const policy = attempt(() => trustedTypes.createPolicy('perennial', { createHTML: same, createScriptURL: same }));
  return (given, changed) => {
    if (!policy || given === changed) return changed;
    return trustedTypes.isHTML(given) ? policy.createHTML(changed) : trustedTypes.isScriptURL(given) ? policy.createScriptURL(changed) : changed;
  };
}

/**
 * A blank frame or pop-up loads no page, and so no runtime, yet shares the origin's storage.
 * @type {(scope: Scope, config: Config) => void}
 */
function reachBlankWindows(scope, config) {
  const adopt = (/** @type {any} */ view) => {
    attempt(() => view.perennial || view.location.protocol.startsWith('http') || install(view, config));
    return view;
  };
  for (const kind of ['IFrame', 'Frame', 'Object']) {
    const { prototype } = scope[`HTML${kind}Element`];
    wrapGetter(prototype, 'contentWindow', adopt);
    wrapGetter(prototype, 'contentDocument', (inner) => (adopt(inner?.defaultView), inner));
  }
  // A blank frame loads as it is inserted, before the game can reach it as `frames[0]`.
  listen(scope.document, 'load', (event) => event.target.contentWindow);
  wrap(scope, 'open', (native, args) => adopt(native(...args)));
}
