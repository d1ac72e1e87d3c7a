// Gets the runtime into each worker ahead of the worker's own code.
//
// A worker with an address is started from the runtime's own file, which then loads it. One that
// is made from a blob gets the runtime's text in front, since its policy may allow only blobs.
import { listen, redefine, wrap } from './patch.js';

/** @typedef {{ script?: string, isModule?: boolean, heir?: string | null }} Launch What a worker's runtime is told. */

/**
 * @param {Scope} scope
 * @param {Config} config
 * @param {(url: any) => string} resolve Gives the whole address of a worker's script.
 * @param {(given: any, changed: any) => any} trust
 * @param {() => string | null | undefined} heir The folder that still awaits its databases.
 */
export function reachWorkers(scope, config, resolve, trust, heir) {
  const createUrl = scope.URL.createObjectURL;
  const urlOf = (/** @type {BlobPart[]} */ ...parts) => createUrl(new Blob(parts, { type: 'text/javascript' }));
  /** @type {Map<string, { blob: Blob, launched?: string }>} */
  const blobs = new Map();
  wrap(scope.URL, 'createObjectURL', (native, [blob]) => {
    const url = native(blob);
    blobs.set(url, { blob });
    return url;
  });
  wrap(scope.URL, 'revokeObjectURL', (native, [url]) => {
    native(blobs.get(url)?.launched ?? '');
    blobs.delete(url);
    native(url);
  });
  /** @type {string | undefined} */
  let runtimeModule;

  for (const kind of ['Worker', 'SharedWorker']) {
    wrap(scope, kind, (native, [given, options]) => {
      const script = resolve(given);
      const isModule = options?.type === 'module';
      const made = blobs.get(script);
      let url = script;
      if (made) {
        const runtime = `(${perennialRuntime})(${JSON.stringify(config)});`;
        url = made.launched ??= urlOf(isModule ? `import"${(runtimeModule ??= urlOf(runtime))}";` : runtime, made.blob);
      } else if (script.startsWith(`${origin}/`)) {
        // Tabs find a shared worker by its address, which must be the same for all of them.
        const launch = JSON.stringify({ script, isModule, heir: kind === 'Worker' ? heir() : undefined });
        url = `${origin}${config.home}perennial-runtime.js?${encodeURIComponent(launch)}`;
      }
      return native(trust(given, url), options);
    });
  }
}

/**
 * Loads the script that this worker was started for.
 * @type {(scope: Scope, launch: Launch & { script: string }) => void}
 */
export function loadWorkerScript(scope, { script, isModule }) {
  redefine(scope, 'location', { value: new URL(script) });
  if (!isModule) return scope.importScripts(script);

  // Messages arrive while the module loads. They wait until it has run, or is itself waiting for one.
  /** @type {MessageEvent[] | undefined} */
  let early = [];
  const deliver = () => {
    const events = early;
    early = undefined;
    for (const { type, data, ports, source } of events ?? []) {
      scope.dispatchEvent(new MessageEvent(type, { data, ports: [...ports], source }));
    }
  };
  listen(scope, 'message connect', (event) => early?.push(event) && event.stopImmediatePropagation());
  let listening = false;
  wrap(scope, 'addEventListener', (native, args) => ((listening ||= /^(message|connect)$/.test(args[0])), native(...args)));
  const poll = () => (listening || scope.onmessage || scope.onconnect ? deliver() : early && setTimeout(poll, 10));
  poll();
  import(script).then(deliver, scope.reportError);
  return undefined;
}
