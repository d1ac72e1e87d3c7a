// What canvases show.
import { now } from './clock.js';
import { attempt, intercept } from './natives.js';

const SAMPLE_WIDTH = 320;
const SAMPLE_HEIGHT = 200;
const MOST_CANVAS_TEXTS = 100;

/** The canvases that have a 2D context. @type {WeakMap<object, boolean>} */
const isTwoDimensional = new WeakMap();
/** The words that each canvas was last given, when, and where, as shares of its size. @type {WeakMap<object, { at: number, texts: Map<string, { x: number, y: number }> }>} */
export const canvasTexts = new WeakMap();

export function watchCanvases() {
  intercept(HTMLCanvasElement.prototype, 'getContext', (native, canvas, [kind, options]) => {
    // Without this a WebGL canvas reads as empty once it has been shown.
    const context = native.call(canvas, kind, /webgl/.test(kind) ? { ...options, preserveDrawingBuffer: true } : options);
    if (context) isTwoDimensional.set(canvas, kind === '2d');
    return context;
  });
  intercept(CanvasRenderingContext2D.prototype, 'fillText strokeText', (native, context, args) => {
    const known = canvasTexts.get(context.canvas);
    const texts = known?.at === now ? known.texts : new Map();
    if (texts.size < MOST_CANVAS_TEXTS) canvasTexts.set(context.canvas, { at: now, texts: texts.set(`${args[0]}`, middleOfText(context, args)) });
    return Reflect.apply(native, context, args);
  });
  intercept(CanvasRenderingContext2D.prototype, 'clearRect fillRect', (native, context, args) => {
    const coversAll = args[2] >= context.canvas.width && args[3] >= context.canvas.height;
    if (coversAll && canvasTexts.get(context.canvas)?.at !== now) canvasTexts.delete(context.canvas);
    return Reflect.apply(native, context, args);
  });
}

/** @type {(context: CanvasRenderingContext2D, args: any[]) => { x: number, y: number }} */
function middleOfText(context, [text, x, y]) {
  const box = context.measureText(text);
  const middle = context.getTransform().transformPoint({
    x: Number(x) + (box.actualBoundingBoxRight - box.actualBoundingBoxLeft) / 2,
    y: Number(y) + (box.actualBoundingBoxDescent - box.actualBoundingBoxAscent) / 2,
  });
  return { x: middle.x / context.canvas.width, y: middle.y / context.canvas.height };
}

/** A smaller copy of what it shows. @type {(canvas: HTMLCanvasElement, width: number, height: number) => Uint8ClampedArray | undefined} */
export function pixelsOf(canvas, width, height) {
  const sample = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true }));
  sample.imageSmoothingQuality = 'high';
  attempt(() => sample.drawImage(canvas, 0, 0, width, height));
  return attempt(() => sample.getImageData(0, 0, width, height).data);
}

/**
 * `cleared` is one colour from WebGL, which an engine shows before the game's own code has run.
 * @type {(canvas: HTMLCanvasElement) => 'drawn' | 'cleared' | 'empty'}
 */
export function canvasState(canvas) {
  if (!canvas.width || !canvas.height) return 'empty';
  const channels = pixelsOf(canvas, SAMPLE_WIDTH, SAMPLE_HEIGHT);
  const pixels = channels && new Uint32Array(channels.buffer);
  // Only a canvas with another origin's picture on it cannot be read.
  if (!pixels || pixels.some((pixel) => pixel !== pixels[0])) return 'drawn';
  return pixels[0] === 0 ? 'empty' : isTwoDimensional.get(canvas) ? 'drawn' : 'cleared';
}
