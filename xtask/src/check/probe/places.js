// Where on a canvas a button may be.
import { canvasTexts, pixelsOf } from './canvas.js';
import { START_WORDS, inTopWindow } from './controls.js';
import { watched } from './glances.js';
import { view } from './natives.js';
import { reachesCanvas } from './page.js';

/** As shares of the canvas's width and height. @typedef {{ x: number, y: number }} Place */

/** The canvas is looked at in so many cells. */
const WIDTH = 192;
const HEIGHT = 120;
/** About the size of a button's label, in cells from its middle. */
const LABEL = { across: 10, down: 3 };
/** Of 255. A stronger edge is no more of a letter. */
const STRONGEST_EDGE = 64;
const MOST_PLACES = 21;
/** Where a footer or a banner covers a button's middle, its edge may be this many pixels above or below. */
const NUDGES = [0, -8, 8, -16, 16, -24, 24, -32, 32];

/** Likeliest first: a word such as "Play", the middle, and whatever looks like a label. @type {() => Place[] | undefined} */
export function likelyPlaces() {
  const pixels = watched && pixelsOf(watched, WIDTH, HEIGHT);
  if (!watched || !pixels) return undefined;
  const words = Array.from(canvasTexts.get(watched)?.texts ?? []).filter(([text]) => START_WORDS.test(text));
  const isOnCanvas = (/** @type {Place} */ { x, y }) => x > 0 && y > 0 && x < 1 && y < 1;
  return [...words.map(([, place]) => place).filter(isOnCanvas), { x: 0.5, y: 0.5 }, ...labelLikePlaces(pixels)];
}

/** Where a click reaches `place`, in the top window. It scrolls there if it must. @param {Place} place */
export function pointAt(place) {
  const canvas = watched;
  if (!canvas) return undefined;
  const locate = () => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return { x: Math.round(left + place.x * width), y: Math.round(top + place.y * height) };
  };
  const isShown = (/** @type {{ x: number, y: number }} */ { x, y }) => x > 0 && y > 0 && x < view.innerWidth && y < view.innerHeight;
  if (!isShown(locate())) view.scrollBy({ left: locate().x - view.innerWidth / 2, top: locate().y - view.innerHeight / 2, behavior: 'instant' });
  const { x, y } = locate();
  const point = { x, y: y + (NUDGES.find((nudge) => reachesCanvas(canvas, x, y + nudge)) ?? 0) };
  return isShown(point) ? inTopWindow(point) : undefined;
}

/**
 * A label is a low band of fine detail with calm above and below it, which a sprite or a landscape lacks.
 * Buttons are most often in the middle, and below the game's name.
 * @param {Uint8ClampedArray} pixels
 */
function labelLikePlaces(pixels) {
  const detailAround = detailOf(pixels);
  const band = 2 * LABEL.down + 1;
  const cells = [];
  for (let y = 0; y < HEIGHT; y += 1) {
    for (let x = 0; x < WIDTH; x += 1) {
      const detail = detailAround(x, y);
      const standsOut = detail / (detail + detailAround(x, y - band) + detailAround(x, y + band));
      if (detail) cells.push({ x, y, score: detail * standsOut ** 2 * (1 - Math.abs(x / WIDTH - 0.5)) * (1 - Math.abs(y / HEIGHT - 0.65)) });
    }
  }
  /** @type {typeof cells} */
  const chosen = [];
  for (const cell of cells.sort((a, b) => b.score - a.score)) {
    const isApart = chosen.every(({ x, y }) => Math.abs(x - cell.x) > 2 * LABEL.across || Math.abs(y - cell.y) > band);
    if (isApart && chosen.push(cell) === MOST_PLACES) break;
  }
  return chosen.map(({ x, y }) => ({ x: (x + 0.5) / WIDTH, y: (y + 0.5) / HEIGHT }));
}

/**
 * Measures the upright edges, which letters have many of, within a label's size of a cell.
 * @type {(pixels: Uint8ClampedArray) => (x: number, y: number) => number}
 */
function detailOf(pixels) {
  const step = (/** @type {number} */ at) => Math.abs(pixels[at] - pixels[at - 4]);
  // For each row, the edges that lie around each cell. The nearest count most, so a small label peaks at its middle.
  const rows = Array.from({ length: HEIGHT }, (_, y) => {
    const row = new Float32Array(WIDTH);
    for (let x = 1; x < WIDTH; x += 1) {
      const at = 4 * (y * WIDTH + x);
      const edge = Math.min(Math.max(step(at), step(at + 1), step(at + 2)), STRONGEST_EDGE);
      for (let across = -LABEL.across; edge && across <= LABEL.across; across += 1) row[x + across] += edge * (2 * LABEL.across - Math.abs(across));
    }
    return row;
  });
  return (x, y) => {
    let detail = 0;
    for (let down = -LABEL.down; down <= LABEL.down; down += 1) detail += (rows[y + down]?.[x] ?? 0) * (2 * LABEL.down - Math.abs(down));
    return detail;
  };
}
