// The probe in a worker, which runs before the worker has most of its globals.
import './random.js';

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
