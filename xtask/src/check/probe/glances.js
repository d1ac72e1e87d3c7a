// Small copies of the canvas that holds the game, by which the driver learns what a press has changed.
import { canvasTexts, pixelsOf } from './canvas.js';
import { START_WORDS, inTopWindow } from './controls.js';
import { view } from './natives.js';
import { mainCanvas } from './page.js';

const WIDTH = 96;
const HEIGHT = 60;
/** Of 255. Less is dithering, or a slow glow. */
const NOTICED = 24;
/** About the size of a button, in cells from its middle. */
const BUTTON = { across: 7, down: 2 };
const MOST_PLACES = 9;

/** The least and the most that each channel of each cell has been since the scene began. @type {{ least: Uint8ClampedArray, most: Uint8ClampedArray } | undefined} */
let seen;
/** @type {HTMLCanvasElement | undefined} */
let watched;

/**
 * The share of the picture that is unlike all that this scene has shown, and the share that is not its background.
 * @param {boolean} beginsScene
 */
export function glance(beginsScene) {
  const canvas = beginsScene || !watched?.checkVisibility() ? (watched = mainCanvas()) : watched;
  // Keys scroll the page, and the places that are left to try must stay where they were.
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

/** Where a button may be, likeliest first: at a word such as "Play", and where the picture has fine detail. */
export function likelyPlaces() {
  const canvas = watched;
  const pixels = canvas && pixelsOf(canvas, WIDTH, HEIGHT);
  if (!canvas || !pixels) return undefined;
  const words = Array.from(canvasTexts.get(canvas)?.texts ?? []).filter(([text]) => START_WORDS.test(text));
  const shares = [...words.map(([, place]) => place), { x: 0.5, y: 0.5 }, ...detailedPlaces(pixels)];
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const points = shares.map(({ x, y }) => ({ x: left + x * width, y: top + y * height }));
  const isShown = (/** @type {{ x: number, y: number }} */ { x, y }) => x > 0 && y > 0 && x < view.innerWidth && y < view.innerHeight;
  return points.filter(isShown).map(inTopWindow);
}

/** As shares of the canvas. Buttons are most often in the middle, and below the game's name. @param {Uint8ClampedArray} pixels */
function detailedPlaces(pixels) {
  const brightness = (/** @type {number} */ cell) => (pixels[4 * cell] + pixels[4 * cell + 1] + pixels[4 * cell + 2]) / 3;
  const edge = (/** @type {number} */ cell) =>
    Math.min(Math.abs(brightness(cell) - brightness(cell - 1)), 64) + Math.min(Math.abs(brightness(cell) - brightness(cell - WIDTH)), 64);
  const cells = [];
  for (let y = BUTTON.down + 1; y < HEIGHT - BUTTON.down; y += 1) {
    for (let x = BUTTON.across; x < WIDTH - BUTTON.across; x += 1) {
      let detail = 0;
      for (let down = -BUTTON.down; down <= BUTTON.down; down += 1) {
        for (let across = -BUTTON.across; across <= BUTTON.across; across += 1) detail += edge((y + down) * WIDTH + x + across);
      }
      cells.push({ x, y, score: detail * (1 - Math.abs(x / WIDTH - 0.5)) * (1 - Math.abs(y / HEIGHT - 0.65)) });
    }
  }
  /** @type {typeof cells} */
  const chosen = [];
  for (const cell of cells.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    const isApart = chosen.every(({ x, y }) => Math.abs(x - cell.x) > 2 * BUTTON.across || Math.abs(y - cell.y) > 2 * BUTTON.down + 1);
    if (isApart && chosen.push(cell) === MOST_PLACES) break;
  }
  return chosen.map(({ x, y }) => ({ x: (x + 0.5) / WIDTH, y: (y + 0.5) / HEIGHT }));
}
