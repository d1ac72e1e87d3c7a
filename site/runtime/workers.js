// Gets the runtime into each worker ahead of the worker's own code.
//
// A worker with an address is started from the runtime's own file, which then loads it. One that
// is made from a blob gets the runtime's text in front, since its policy may allow only blobs.
import { launchAddress } from './launch.js';
import { origin } from './origin.js';
import { listen, redefine, wrap } from './patch.js';
import { anythingMoves } from './urls.js';

/** @typedef {import('./launch.js').Launch} Launch */

const LISTENER_POLL_MS = 10;

/**
 * @param {Scope} scope
 * @param {Config} config
 * @param {string} runtime The text of the function that the runtime is.
 * @param {import('./address/addresses.js').Addresses} addresses
 * @param {import('./address/rewriting.js').Rewriting['blobs']} blobs
 */
export function reachWorkers(scope, config, runtime, { resolve, trust }, blobs) {
  const runtimeText = () => `(${runtime})(${JSON.stringify({ ...config, origin })});`;
  /** @type {string | undefined} */
  let runtimeModule;
  /** A module's imports run before its own statements, so the runtime must be the first of them. */
  function runtimeImport() {
    runtimeModule ??= URL.createObjectURL(new Blob([runtimeText()], { type: 'text/javascript' }));
    return `import"${runtimeModule}";`;
  }

  /** @type {(script: string, isModule: boolean) => string} */
  function startingAddress(script, isModule) {
    if (script.startsWith('blob:'))
      return blobs.withPrelude(script, isModule ? runtimeImport : runtimeText, anythingMoves(config));
    // One from a `data:` URL has no origin, and so no saves.
    return script.startsWith(`${origin}/`) ? launchAddress(config.home, { script, isModule }) : script;
  }

  wrap(scope, ['Worker', 'SharedWorker'], (native, [given, options]) =>
    native(trust(given, startingAddress(resolve(given), options?.type === 'module')), options),
  );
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
    for (const { type, data, ports, source } of events)
      scope.dispatchEvent(new MessageEvent(type, { data, ports: [...ports], source }));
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
