// Each card's button that keeps its version for playing offline, and which cards can be played without the network.
import { attempt } from '../patch.js';
import { isOnDevice, isOnline } from '../offline/reachable.js';
import { reportLoadedFiles, takeLoading } from '../offline/report.js';
import { cachePrefix, cachesOf, isKeptWhole, keepWhole } from '../offline/store.js';
import { WORKER_FILE } from '../site-files.js';
import { inWords } from './sizes.js';

const { site, versions } = /** @type {{ site: string, versions: OfflineConfig[] }} */ (
  /** @type {unknown} */ (PERENNIAL_CONFIG)
);
const GALLERY = `${site}versions/`;

/** @type {(name: string, value: string) => HTMLElement | undefined} */
const marked = (name, value) =>
  [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[${name}]`))].find(
    (it) => it.getAttribute(name) === value,
  );

/** @param {string} home */
async function startWorker(home) {
  const { installing, waiting } = await navigator.serviceWorker.register(home + WORKER_FILE);
  const worker = installing ?? waiting;
  if (worker)
    await new Promise(
      (resolve) => (worker.onstatechange = () => /activated|redundant/.test(worker.state) && resolve(undefined)),
    );
}

/** @param {string} home */
async function forget(home) {
  const registration = await navigator.serviceWorker.getRegistration(home);
  if (registration?.active?.scriptURL === origin + home + WORKER_FILE) await registration.unregister();
  await Promise.all((await cachesOf(home)).map((name) => caches.delete(name)));
}

/** @type {(game: OfflineConfig, button: HTMLElement, status?: HTMLElement) => Promise<void>} */
async function offer(game, button, status = document.createElement('p')) {
  const size = inWords(game.bytes);
  /** @type {(label: string, words: string, action: () => unknown) => void} */
  function show(label, words, action) {
    Object.assign(button, { textContent: label, onclick: action, hidden: false });
    status.textContent = words;
  }
  const showKept = () =>
    show('Remove offline copy', `Kept offline, ${size}`, () => forget(game.home).then(() => showOffer('')));
  const showOffer = (/** @type {string} */ words) => show(`Keep offline (${size})`, words, download);
  async function download() {
    const [stopping, bar, words] = [
      new AbortController(),
      document.createElement('progress'),
      document.createElement('span'),
    ];
    show('Stop', '', () => stopping.abort());
    status.append(
      Object.assign(bar, { max: game.bytes, value: 0, ariaLabel: 'Download' }),
      Object.assign(words, { ariaHidden: 'true' }),
    );
    /** @param {number} bytes */
    function progress(bytes) {
      bar.value = bytes;
      words.textContent = ` ${inWords(Math.min(bytes, game.bytes))} of ${size}`;
    }
    try {
      await startWorker(game.home);
      await keepWhole(game, progress, stopping.signal);
      showKept();
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      const cause =
        name === 'Error'
          ? message
          : name === 'QuotaExceededError'
            ? 'this browser has no room for it'
            : 'the site could not be reached';
      showOffer(stopping.signal.aborted ? '' : `It was not kept: ${cause}.`);
    }
  }
  if (await isKeptWhole(game.home)) showKept();
  else showOffer('');
}

async function markReachable() {
  const online = await isOnline((...request) => fetch(...request), site);
  document.body.toggleAttribute('data-offline', !online);
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll('.card a[href]'))) {
    link.ariaDisabled =
      online || (await isOnDevice((...request) => caches.match(...request), link.pathname)) ? null : 'true';
  }
  return online;
}

/** A version that has left the site would hold its room for ever. */
async function forgetRemoved() {
  const homes = (await caches.keys())
    .filter((name) => name.startsWith(cachePrefix()))
    .map((name) => name.split(' ')[1]);
  const isOurs = (/** @type {string} */ home) => home !== GALLERY && home.replace(/[^/]+\/$/, '') === site;
  for (const home of homes.filter(isOurs)) if (!versions.some((game) => game.home === home)) await forget(home);
}

if (attempt(() => navigator.serviceWorker && caches)) {
  reportLoadedFiles(takeLoading(globalThis), GALLERY);
  for (const game of versions) {
    const button = marked('data-keep-offline', game.home);
    if (button) offer(game, button, marked('data-offline-status', game.home)).catch(console.warn);
  }
  markReachable()
    .then((online) => (online ? forgetRemoved() : undefined))
    .catch(console.warn);
  for (const change of ['online', 'offline']) addEventListener(change, markReachable);
  addEventListener(
    'click',
    (event) => /** @type {Element} */ (event.target).closest('a[aria-disabled]') && event.preventDefault(),
  );
}
