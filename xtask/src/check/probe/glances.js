// Small copies of the canvas that holds the game, by which the driver learns what a press has changed.
import { pixelsOf } from './canvas.js';
import { mainCanvas } from './page.js';

const WIDTH = 96;
const HEIGHT = 60;
/** Of 255. Less is dithering, or a slow glow. */
const NOTICED = 24;

/** The least and the most that each channel of each cell has been since the scene began. @type {{ least: Uint8ClampedArray, most: Uint8ClampedArray } | undefined} */
let seen;
/** @type {HTMLCanvasElement | undefined} */
export let watched;

/**
 * The share of the picture that is unlike all that this scene has shown, and the share that is not its background.
 * @param {boolean} beginsScene
 */
export function glance(beginsScene) {
  const canvas = beginsScene || !watched?.checkVisibility() ? (watched = mainCanvas()) : watched;
  // Keys scroll the page.
  canvas?.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const pixels = canvas && pixelsOf(canvas, WIDTH, HEIGHT);
  if (!pixels) return undefined;
  if (beginsScene || !seen) seen = { least: pixels.slice(), most: pixels.slice() };
  const { least, most } = seen;
  let [changed, filled] = [0, 0];
  for (let cell = 0; cell < pixels.length; cell += 4) {
    let [isNew, isFilled] = [false, false];
    for (let at = cell; at < cell + 3; at += 1) {
      isNew ||= pixels[at] < least[at] - NOTICED || pixels[at] > most[at] + NOTICED;
      isFilled ||= Math.abs(pixels[at] - pixels[at - cell]) > NOTICED;
      [least[at], most[at]] = [Math.min(least[at], pixels[at]), Math.max(most[at], pixels[at])];
    }
    changed += Number(isNew);
    filled += Number(isFilled);
  }
  return { changed: changed / (WIDTH * HEIGHT), filled: filled / (WIDTH * HEIGHT) };
}
