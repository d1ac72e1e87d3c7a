// Drawing without a graphics card is most of a visit's cost, so WebGL skips the frames that nobody looks at.
import { intercept, view } from './natives.js';

const DRAWING_CALLS = 'clear drawArrays drawElements drawArraysInstanced drawElementsInstanced drawRangeElements blitFramebuffer';
/** A game that draws only when something changes would lose its picture, so it must first draw this many in a row. */
const FRAMES_OF_A_LOOP = 3;

let framesInARow = 0;
let hasDrawn = false;
let skips = false;

export function watchDrawing() {
  for (const kind of [view.WebGLRenderingContext, view.WebGL2RenderingContext]) {
    intercept(kind?.prototype, DRAWING_CALLS, (native, gl, args) => {
      // What is drawn into a texture may be drawn only once.
      const isForScreen = !gl.getParameter(gl.FRAMEBUFFER_BINDING);
      hasDrawn ||= isForScreen;
      if (!(isForScreen && skips)) Reflect.apply(native, gl, args);
    });
  }
}

/** @type {(isSeen: boolean, frame: () => Promise<void>) => Promise<void>} */
export async function drawFrame(isSeen, frame) {
  [hasDrawn, skips] = [false, !isSeen && framesInARow >= FRAMES_OF_A_LOOP];
  await frame();
  [framesInARow, skips] = [hasDrawn ? framesInARow + 1 : 0, false];
}
