// The page's time, which passes only when the driver says so. A slow machine then sees what a fast one sees.
import { intercept, nextTask, realFrame, realNow, realTimeout, view } from './natives.js';
import { reseed } from './random.js';

/** As in browsers, a timer that repeats or sets itself again waits at least this long. */
const SHORTEST_DELAY_MS = 4;
/** A script that reads the time this often in one task is waiting for it to pass. */
const READS_OF_A_BUSY_WAIT = 5000;
/** Above the browser's own numbers, which it gives to timers whose code is text. */
const FIRST_TIMER_ID = 1000;

/** Timers that take longer than this in one step cannot keep up, and the rest of them are passed over. */
const LONGEST_STEP_MS = 15_000;
/** A page that is behind another gets no frames. */
const LONGEST_WAIT_FOR_FRAME_MS = { top: 5000, frame: 50 };

export let now = 100;
let reads = 0;
let lastTimerId = FIRST_TIMER_ID;
/** @type {Map<number, { due: number, every?: number, run: () => void }>} */
const timers = new Map();
/** @type {Map<number, FrameRequestCallback>} */
const frameRequests = new Map();
/** Each animation that the clock has taken over, and its own rate. @type {WeakMap<Animation, number>} */
const animationRates = new WeakMap();

const readClock = () => ((reads += 1) > READS_OF_A_BUSY_WAIT ? (now += 0.01) : now);

/** @type {(run: () => void, delay: unknown, repeats?: boolean) => number} */
function addTimer(run, delay, repeats) {
  const wait = Math.max(SHORTEST_DELAY_MS, Math.trunc(Number(delay)) || 0);
  timers.set((lastTimerId += 1), { due: now + wait, every: repeats ? wait : undefined, run });
  return lastTimerId;
}

/** @param {number} [readSoFar] The real time that the script may have read already. */
export function installClock(readSoFar = 0) {
  // A round number, so that it is the same at each visit.
  now += Math.ceil(readSoFar / 100_000) * 100_000;
  for (const name of ['setTimeout', 'setInterval']) {
    intercept(view, name, (native, _, [code, delay, ...rest]) =>
      typeof code === 'function' ? addTimer(() => code.apply(view, rest), delay, name === 'setInterval') : native(code, delay),
    );
  }
  intercept(view, 'requestIdleCallback', (_, __, [run]) => addTimer(() => run({ didTimeout: false, timeRemaining: countdown() }), 0));
  intercept(view, 'clearTimeout clearInterval cancelIdleCallback', (native, _, [id]) => void (timers.delete(Number(id)) || native(id)));
  intercept(view, 'requestAnimationFrame webkitRequestAnimationFrame', (_, __, [run]) => (frameRequests.set((lastTimerId += 1), run), lastTimerId));
  intercept(view, 'cancelAnimationFrame webkitCancelAnimationFrame', (_, __, [id]) => void frameRequests.delete(id));

  const date = () => START.date + Math.floor(readClock());
  Performance.prototype.now = readClock;
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now });
  Date.now = date;
  view.Date = Date.prototype.constructor = new Proxy(Date, {
    apply: (native) => new native(date()).toString(),
    construct: (native, args, kind) => Reflect.construct(native, args.length ? args : [date()], kind),
  });
}

/** Lets time pass with nothing run. @param {number} elapsed */
export const skipTime = (elapsed) => void (now += elapsed);

/** An idle period that ends after so many questions, since no time passes during it. */
function countdown(left = 50) {
  return () => Math.max(0, (left -= 1));
}

/** @param {() => void} run */
async function runAsTask(run) {
  reads = 0;
  try {
    run();
  } catch (error) {
    reportError(error);
  }
  await nextTask();
}

/** Moves CSS animations and transitions on, and returns whether one ended. @param {number} elapsed */
function advanceAnimations(elapsed) {
  let ended = false;
  for (const animation of document.getAnimations()) {
    if (animation.playState !== 'running' || animation.timeline !== document.timeline) continue;
    // How far a new one has got by itself depends on the machine, so it starts again.
    const isNew = animation.playbackRate !== 0;
    if (isNew) animationRates.set(animation, animation.playbackRate);
    const rate = animationRates.get(animation) ?? 0;
    const time = (isNew && rate > 0 ? 0 : Number(animation.currentTime)) + elapsed * rate;
    const ends = rate > 0 ? time >= Number(animation.effect?.getComputedTiming().endTime) : rate < 0 && time <= 0;
    animation.playbackRate = ends ? rate : 0;
    if (ends) animation.finish();
    else animation.currentTime = time;
    ended ||= ends;
  }
  return ended;
}

/** Runs the timers of the next `elapsed` milliseconds, and then one frame. @param {number} elapsed */
export async function advanceClock(elapsed) {
  const [end, began] = [now + elapsed, realNow()];
  reseed(Math.round(end));
  // A file may arrive during this step or after it, so a frame that it asks for is always the next one.
  const dueFrames = Array.from(frameRequests.keys());
  while (realNow() - began < LONGEST_STEP_MS) {
    let first;
    for (const entry of timers) if (entry[1].due <= end && !(first && first[1].due <= entry[1].due)) first = entry;
    if (!first) break;
    const [id, timer] = first;
    now = Math.max(now, timer.due);
    if (timer.every) timer.due = now + timer.every;
    else timers.delete(id);
    const [lastId, task] = [lastTimerId, runAsTask(timer.run)];
    dueFrames.push(...Array.from(frameRequests.keys()).filter((it) => it > lastId));
    await task;
  }
  now = Math.max(now, end);
  for (const id of dueFrames) {
    const run = frameRequests.get(id);
    if (run && frameRequests.delete(id)) await runAsTask(() => run(now));
  }
  // The browser sends an animation's events with its next frame.
  if (view.document && advanceAnimations(elapsed)) await browserFrame();
}

/** Waits for the browser to lay the page out and tell its observers. */
export async function browserFrame() {
  await new Promise((resolve) => (realFrame(resolve), realTimeout(resolve, LONGEST_WAIT_FOR_FRAME_MS[view === view.top ? 'top' : 'frame'])));
  await nextTask();
}
