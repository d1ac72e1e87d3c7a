// Drawing without a graphics card is most of a visit's cost, so WebGL skips the frames that nobody looks at.
import { intercept, view } from './natives.js';

const DRAWING_CALLS = 'clear drawArrays drawElements drawArraysInstanced drawElementsInstanced drawRangeElements blitFramebuffer';
/** A game that draws only when something changes would lose its picture, so it must first draw this many in a row. */
const FRAMES_OF_A_LOOP = 3;

/** For the screen and each framebuffer, in how many frames in a row it has been drawn anew. @type {Map<object, number>} */
let framesInARow = new Map();
/** Those that this frame has drawn anew. @type {Set<object>} */
const drawnAnew = new Set();
let isUnseen = false;

export function watchDrawing() {
  for (const kind of [view.WebGLRenderingContext, view.WebGL2RenderingContext]) {
    for (const call of DRAWING_CALLS.split(' ')) {
      intercept(kind?.prototype, call, (native, gl, args) => {
        const target = gl.getParameter(gl.FRAMEBUFFER_BINDING) ?? gl;
        // A texture that is not cleared keeps what earlier frames drew.
        if (target === gl || (call === 'clear' && args[0] & gl.COLOR_BUFFER_BIT)) drawnAnew.add(target);
        const isInLoop = drawnAnew.has(target) && (framesInARow.get(target) ?? 0) >= FRAMES_OF_A_LOOP;
        if (!(isUnseen && isInLoop)) Reflect.apply(native, gl, args);
      });
    }
    // One framebuffer may draw many textures, each of them once.
    intercept(kind?.prototype, 'framebufferTexture2D framebufferTextureLayer', (native, gl, args) => {
      framesInARow.delete(gl.getParameter(gl.FRAMEBUFFER_BINDING));
      Reflect.apply(native, gl, args);
    });
  }
}

/** @type {(isSeen: boolean, frame: () => Promise<void>) => Promise<void>} */
export async function drawFrame(isSeen, frame) {
  drawnAnew.clear();
  isUnseen = !isSeen;
  await frame();
  isUnseen = false;
  framesInARow = new Map(Array.from(drawnAnew, (target) => [target, (framesInARow.get(target) ?? 0) + 1]));
}
