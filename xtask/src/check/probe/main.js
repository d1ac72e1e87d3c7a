// What the driver calls. The top window's probe speaks for the frames that it can reach.
import { watchCanvases } from './canvas.js';
import { advanceClock, browserFrame, installClock } from './clock.js';
import { findStart, firstReachable, focusEmptyField, hrefOf, matching, shownLinks } from './controls.js';
import { drawFrame, watchDrawing } from './drawing.js';
import { glance } from './glances.js';
import { attempt, nextTask, realTimeout, view } from './natives.js';
import { SWITCHER, isShown, readPage, watchChanges } from './page.js';
import { forgetNewWorker, isWorking, registersWorker, retireServiceWorkers, watchWork } from './pending.js';
import { likelyPlaces, pointAt } from './places.js';
import { listSaves, restoreSaves, stashSaves } from './stash.js';
import { readGlobals, readStorage, sharedTexts, watchState } from './state.js';

const PROBE = 'perennial check';

/** A page that `document.open` has cleared is loading for ever. */
let hasLoaded = false;

/** @type {(frame: any) => any[]} */
function probesFrom(frame) {
  const inner = attempt(() => frame[PROBE].frames()) ?? [];
  return [...(attempt(() => [frame[PROBE]].filter(Boolean)) ?? []), ...inner.flatMap(probesFrom)];
}

const thisDocument = {
  frames: () => Array.from(document.querySelectorAll('iframe, frame'), (/** @type {any} */ frame) => frame.contentWindow),
  isShown: () => !view.frameElement || (isShown(view.frameElement) && view.innerWidth > 1),
  isWorking,
  forgetNewWorker,
  /** @type {(elapsed: number, isSeen: boolean) => Promise<void>} */
  advanceFrame: (elapsed, isSeen) => drawFrame(isSeen, () => advanceClock(elapsed)),
  glance,
  likelyPlaces,
  pointAt,
  readPage,
  findStart,
  focusEmptyField,
  sees: (/** @type {string} */ wanted) => matching(wanted).length > 0,
  find: (/** @type {string} */ wanted) => firstReachable(matching(wanted)),
};

/** The original has no switcher, so it must take no click and be in no picture. */
const hideSwitcher = () => /** @type {HTMLElement | null} */ (document.querySelector(SWITCHER))?.style.setProperty('display', 'none');

const shownProbes = () => probesFrom(view).filter((probe) => probe.isShown());

/** The first answer that any shown document gives. @type {(question: string, argument?: unknown) => unknown} */
function ask(question, argument) {
  for (const probe of shownProbes()) {
    const answer = probe[question](argument);
    if (answer) return answer;
  }
  return null;
}

const wholePage = {
  ask,
  browserFrame,
  retireServiceWorkers,
  workerIsWatched: () => probesFrom(view).some((probe) => probe.forgetNewWorker()),
  listSaves,
  restoreSaves,
  stashSaves,
  /** Lets waiting tasks run, and says whether the page is ready for time to pass. */
  async isIdle() {
    for (let turn = 0; turn < 3; turn += 1) await nextTask();
    hasLoaded ||= document.readyState === 'complete';
    return hasLoaded && !probesFrom(view).some((probe) => probe.isWorking());
  },
  /** Returns what `isIdle` does. @type {(elapsed: number, isSeen: boolean) => Promise<boolean>} */
  async advance(elapsed, isSeen) {
    // A frame that is removed meanwhile never answers.
    for (const probe of probesFrom(view)) await untilRemoved(probe, probe.advanceFrame(elapsed, isSeen));
    hideSwitcher();
    return wholePage.isIdle();
  },
  /** Keys and clicks scroll the page, and a picture should show its top. A caret blinks in real time. */
  preparePicture() {
    hideSwitcher();
    view.scrollTo({ left: 0, top: 0, behavior: 'instant' });
    for (const { view: { document } } of probesFrom(view)) {
      if (document.activeElement?.matches(':read-write')) document.activeElement.style.setProperty('caret-color', 'transparent');
    }
  },
  links: () => shownLinks().map(hrefOf),
  findLink: (/** @type {string} */ href) => firstReachable(shownLinks().filter((link) => hrefOf(link) === href)) ?? null,
  pages: () => shownProbes().map((probe) => probe.readPage()),
  state: async () => ({
    url: location.href,
    stored: await readStorage(),
    globals: await readGlobals(),
    shared: sharedTexts,
    registersWorker,
    isolated: view.crossOriginIsolated,
  }),
};

/** @type {(probe: any, work: Promise<unknown>) => Promise<unknown>} */
function untilRemoved(probe, work) {
  if (probe.view === view) return work;
  return new Promise((resolve) => {
    let done = false;
    const poll = () => done || (probesFrom(view).includes(probe) ? realTimeout(poll, 50) : resolve(null));
    void work.finally(() => ((done = true), resolve(null)));
    realTimeout(poll, 50);
  });
}

// Nothing could move the clock of a frame that the top window cannot reach, so it keeps the real one.
if (attempt(() => view.top.document) && !view[PROBE]) {
  installClock();
  watchWork();
  watchCanvases();
  watchDrawing();
  watchChanges();
  watchState();
  Object.defineProperty(view, PROBE, { value: { view, ...thisDocument, ...wholePage } });
}
