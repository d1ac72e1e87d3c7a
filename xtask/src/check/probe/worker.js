// The probe in a worker, which runs before the worker has most of its globals.
import './random.js';

/** Messages that wait in line are given to a worker one at a time, with other tasks between them. */
const QUIET_TURNS = 2;

/** Resolves once the worker has done what it was sent. */
async function untilIdle() {
  let quietTurns = 0;
  const hear = () => (quietTurns = -1);
  addEventListener('message', hear);
  for (; quietTurns < QUIET_TURNS; quietTurns += 1) await new Promise((resolve) => setTimeout(resolve));
  removeEventListener('message', hear);
}
Object.defineProperty(globalThis, 'perennial idle', { value: untilIdle });

let hasClock = false;

// A worker that draws a game gets the driver's clock. The others keep real time.
OffscreenCanvas.prototype.getContext = new Proxy(OffscreenCanvas.prototype.getContext, {
  apply(native, canvas, [kind, options]) {
    if (!/webgl/.test(kind)) return native.call(canvas, kind, options);
    if (!hasClock) START.takeClock();
    hasClock = true;
    return native.call(canvas, kind, { ...options, preserveDrawingBuffer: true });
  },
});
