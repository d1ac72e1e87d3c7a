// Puts a whole version on this device, and takes it off. A copy plays only with its worker, so that comes last.
import { WORKER_FILE } from '../site-files.js';
import { takeLoading } from './report.js';
import { cachesOf, isKeptWhole, keepWhole } from './store.js';
import { putUpSignposts } from './ways-in.js';

/** @param {string} home */
async function registrationOf(home) {
  const registration = await navigator.serviceWorker.getRegistration(home);
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  return worker?.scriptURL === origin + home + WORKER_FILE ? registration : undefined;
}

/** @param {string} home */
async function startWorker(home) {
  // One that is there already may be of an earlier edition.
  await (await registrationOf(home))?.update();
  const { installing, waiting } = await navigator.serviceWorker.register(home + WORKER_FILE);
  const worker = installing ?? waiting;
  while (worker && !/activated|redundant/.test(worker.state))
    await new Promise((resolve) => (worker.onstatechange = resolve));
}

/**
 * `names` are those that lead to it.
 * @type {(game: OfflineConfig, names: string[], progress: (bytes: number) => void, signal: AbortSignal) =>
 *   Promise<void>}
 */
export async function keep(game, names, progress, signal) {
  await keepWhole(game, progress, signal);
  await startWorker(game.home);
  await putUpSignposts(takeLoading(globalThis), game.site, names);
}

/** @param {string} home */
export async function forget(home) {
  await (await registrationOf(home))?.unregister();
  await Promise.all((await cachesOf(home)).map((name) => caches.delete(name)));
}

/** @type {(home: string) => Promise<'all' | 'some' | 'none'>} */
export async function howMuchIsKept(home) {
  if (!(await cachesOf(home)).length) return 'none';
  return (await isKeptWhole(home)) && (await registrationOf(home)) ? 'all' : 'some';
}
