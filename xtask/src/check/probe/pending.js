// Work that the browser does for the page in real time. The clock stands still until it is done.
import { intercept, realNow, view } from './natives.js';

/** Something that takes longer is taken never to end, as a blocked database does not. */
const LONGEST_WORK_MS = 20_000;

/** When each piece of work began. @type {Map<unknown, number>} */
const pendingWork = new Map();
export let registersWorker = false;

/** Returns a promise like `work`, so that a rejection which the game ignores is still reported. @param {any} work */
function track(work) {
  if (typeof work?.finally !== 'function') return work;
  pendingWork.set(work, realNow());
  return work.finally(() => pendingWork.delete(work));
}

/** @type {(target: EventTarget, endings: string) => EventTarget} */
function trackUntil(target, endings) {
  pendingWork.set(target, realNow());
  for (const type of endings.split(' ')) target.addEventListener(type, () => pendingWork.delete(target));
  return target;
}

/** Those that the page has made, and that are not yet on their way. @type {Set<HTMLScriptElement>} */
const newScripts = new Set();

/** A script is compiled on another thread, well after the network has told of its end. */
function trackScripts() {
  for (const script of newScripts) {
    if (!script.isConnected) continue;
    newScripts.delete(script);
    const runs = script.ownerDocument === document && script.hasAttribute('src') && !script.noModule && /^(|module|text\/javascript)$/i.test(script.type);
    if (runs) trackUntil(script, 'load error');
  }
}

/** Only the driver can wait for a worker, so a new one is work until the driver knows of it. @type {Set<Worker>} */
const newWorkers = new Set();
const forgetWorker = (/** @type {any} */ worker) => pendingWork.delete(worker) && newWorkers.delete(worker);
/** Returns whether this document was waiting for that. */
export const forgetNewWorker = () => forgetWorker(newWorkers.values().next().value);

function watchWorkers() {
  view.Worker = Worker.prototype.constructor = new Proxy(Worker, {
    construct(native, args, kind) {
      const worker = Reflect.construct(native, args, kind);
      pendingWork.set(worker, realNow());
      newWorkers.add(worker);
      worker.addEventListener('error', () => forgetWorker(worker));
      return worker;
    },
  });
  intercept(Worker.prototype, 'terminate', (native, self) => (forgetWorker(self), native.call(self)));
}

export function isWorking() {
  trackScripts();
  return Array.from(pendingWork.values()).some((began) => realNow() - began < LONGEST_WORK_MS);
}

export function watchWork() {
  if (view.document) watchWorkers();
  const promised = {
    BaseAudioContext: 'decodeAudioData',
    Blob: 'arrayBuffer text',
    Cache: 'match put add addAll keys',
    CacheStorage: 'open match keys has delete',
    FileSystemDirectoryHandle: 'getFileHandle getDirectoryHandle',
    FileSystemFileHandle: 'getFile',
    HTMLImageElement: 'decode',
    IDBFactory: 'databases',
    Response: 'arrayBuffer blob json text',
    ServiceWorkerContainer: 'getRegistration getRegistrations',
    StorageManager: 'estimate persist persisted getDirectory',
    SubtleCrypto: 'digest importKey generateKey encrypt decrypt',
    Worklet: 'addModule',
  };
  /** @type {Parameters<typeof intercept>[2]} */
  const tracked = (native, self, args) => track(Reflect.apply(native, self, args));
  for (const [kind, names] of Object.entries(promised)) intercept(view[kind]?.prototype, names, tracked);
  intercept(WebAssembly, 'compile compileStreaming instantiate instantiateStreaming', tracked);
  intercept(view, 'createImageBitmap', tracked);

  /** @type {(endings: string) => Parameters<typeof intercept>[2]} */
  const until = (endings) => (native, self, args) => trackUntil(Reflect.apply(native, self, args), endings);
  intercept(IDBFactory.prototype, 'open deleteDatabase', until('success error blocked'));
  intercept(IDBDatabase.prototype, 'transaction', until('complete abort'));
  intercept(FileReader.prototype, 'readAsArrayBuffer readAsText readAsDataURL', (native, self, args) => {
    Reflect.apply(native, self, args);
    trackUntil(self, 'loadend');
  });
  intercept(view.Document?.prototype, 'createElement', (native, self, args) => {
    const element = Reflect.apply(native, self, args);
    if (element.localName !== 'script') return element;
    newScripts.add(element);
    for (const type of ['load', 'error']) element.addEventListener(type, () => newScripts.delete(element));
    return element;
  });
  intercept(view.ServiceWorkerContainer?.prototype, 'register', (native, self, args) => {
    registersWorker ||= !`${args[0]}`.endsWith('/perennial-worker.js');
    return track(Reflect.apply(native, self, args)).then((/** @type {ServiceWorkerRegistration} */ registration) => {
      const worker = registration.installing;
      if (worker) pendingWork.set(worker, realNow());
      worker?.addEventListener('statechange', () => /activated|redundant/.test(worker.state) && pendingWork.delete(worker));
      return registration;
    });
  });
}

/** Does to the original what the site does to a frozen version's service worker: it never runs. */
export function retireServiceWorkers() {
  const container = view.ServiceWorkerContainer?.prototype;
  const active = Object.assign(new EventTarget(), { state: 'activated', postMessage() {} });
  const registration = Object.assign(new EventTarget(), { active, update: async () => {}, unregister: async () => true });
  intercept(container, 'register', async () => registration);
  if (container) Object.defineProperty(container, 'ready', { get: async () => registration });
}
