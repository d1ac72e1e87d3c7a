// The driver's clock, for a worker that has begun to draw.
import { advanceClock, installClock, skipTime } from './clock.js';
import { drawFrame, watchDrawing } from './drawing.js';
import { nextTask, realFrame, realTimeout, view } from './natives.js';
import { isWorking, watchWork } from './pending.js';

const POLL_MS = 5;
const LONGEST_WAIT_FOR_FRAME_MS = 100;

async function untilIdle() {
  // The page's messages come first, and then what they have begun.
  do {
    for (let turn = 0; turn < 3; turn += 1) await nextTask();
  } while (isWorking() && (await new Promise((resolve) => realTimeout(resolve, POLL_MS, true))));
}

let hasCaughtUp = false;

const probe = {
  /** `played` is how long the page has run before this frame. @type {(elapsed: number, isSeen: boolean, played: number) => Promise<void>} */
  async advance(elapsed, isSeen, played) {
    // The frame at which a worker begins to draw depends on the machine.
    if (!hasCaughtUp) skipTime(played);
    hasCaughtUp = true;
    await untilIdle();
    await drawFrame(isSeen, () => advanceClock(elapsed));
    // Its canvas reaches the page with the browser's next frame.
    if (isSeen) await new Promise((resolve) => (realFrame(resolve), realTimeout(resolve, LONGEST_WAIT_FOR_FRAME_MS)));
  },
};

watchWork();
installClock(performance.now());
watchDrawing();
Object.defineProperty(view, 'perennial check', { value: probe });
view['perennial tell']('');
