// Gets the runtime into each worker ahead of the worker's own code.
//
// A worker with an address is started from the runtime's own file, which then loads it. One that
// is made from a blob gets the runtime's text in front, since its policy may allow only blobs.
import { editDataUrl } from './address/blobs.js';
import { HOOKS, IDLE_HOOKS } from './address/code.js';
import { listen, redefine, wrap } from './patch.js';
import { anythingMoves } from './urls.js';

/**
 * @typedef {object} Launch What a worker's runtime is told.
 * @property {string} script
 * @property {boolean} isModule
 * @property {boolean} [isolated] Whether the script must come with isolation headers, which the guard then adds.
 */

const LISTENER_POLL_MS = 10;

/**
 * @param {Scope} scope
 * @param {Config} config
 * @param {import('./address/addresses.js').Addresses} addresses
 * @param {import('./address/rewriting.js').Rewriting['blobs']} blobs
 */
export function reachWorkers(scope, config, { resolve, trust }, blobs) {
  const isolated = scope.crossOriginIsolated || undefined;
  const runtimeText = () => `(${perennialRuntime})(${JSON.stringify(config)});`;
  /** @type {string | undefined} */
  let runtimeModule;
  /** A module's imports run before its own statements, so the runtime must be the first of them. */
  function runtimeImport() {
    runtimeModule ??= URL.createObjectURL(new Blob([runtimeText()], { type: 'text/javascript' }));
    return `import"${runtimeModule}";`;
  }

  /** @type {(script: string, isModule: boolean) => string} */
  function startingAddress(script, isModule) {
    if (script.startsWith('blob:')) return blobs.withPrelude(script, isModule ? runtimeImport : runtimeText, anythingMoves(config));
    // This has no origin, and so no saves, but a function that was turned into text takes its hooks along.
    if (script.startsWith('data:')) return editDataUrl(script, (code) => (code.includes(HOOKS) ? IDLE_HOOKS + code : code));
    if (!script.startsWith(`${origin}/`)) return script;
    // Tabs find a shared worker by its address, which must be the same for all of them.
    /** @type {Launch} */
    const launch = { script, isModule, isolated };
    return `${origin}${config.home}perennial-runtime.js?${encodeURIComponent(JSON.stringify(launch))}`;
  }

  for (const kind of ['Worker', 'SharedWorker']) {
    wrap(scope, kind, (native, [given, options]) =>
      native(trust(given, startingAddress(resolve(given), options?.type === 'module')), options),
    );
  }
}

/**
 * Loads the script that this worker was started for.
 * @type {(scope: Scope, launch: Launch, addresses: import('./address/addresses.js').Addresses) => void}
 */
export function loadWorkerScript(scope, { script, isModule }, { toSeen, toShared }) {
  redefine(scope, 'location', { value: new URL(toSeen(script)) });
  if (isModule) importKeepingMessages(scope, toShared(script));
  else importScripts(toShared(script));
}

/**
 * Messages arrive while a module loads. They wait until it has run, or is itself waiting for one.
 * @type {(scope: Scope, script: string) => void}
 */
function importKeepingMessages(scope, script) {
  /** @type {MessageEvent[] | undefined} */
  let early = [];
  let listening = false;
  function deliver() {
    const events = early ?? [];
    early = undefined;
    for (const { type, data, ports, source } of events) scope.dispatchEvent(new MessageEvent(type, { data, ports: [...ports], source }));
  }
  function deliverOnceListening() {
    if (listening || scope.onmessage || scope.onconnect) deliver();
    else if (early) setTimeout(deliverOnceListening, LISTENER_POLL_MS);
  }

  listen(scope, ['message', 'connect'], (event) => {
    if (!early) return;
    early.push(event);
    event.stopImmediatePropagation();
  });
  wrap(scope, 'addEventListener', (native, args) => {
    listening ||= args[0] === 'message' || args[0] === 'connect';
    return native(...args);
  });
  deliverOnceListening();
  // Thrown again outside the promise, so that the page hears of it as the worker's `error`.
  import(script).then(deliver, (error) =>
    setTimeout(() => {
      throw error;
    }),
  );
}
