// Finds a place at the edge of the window where the game has nothing: a corner, or else as near to one as can be.

/**
 * Places are shares of the room that the link can move in.
 * @typedef {{ across: number, down: number }} Spot
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Box
 */

/** @type {Record<Corner, Spot>} */
export const CORNERS = {
  'top-right': { across: 1, down: 0 },
  'top-left': { across: 0, down: 0 },
  'bottom-right': { across: 1, down: 1 },
  'bottom-left': { across: 0, down: 1 },
};
/** @type {(across: number, down: number) => Spot[]} */
const fromEachCorner = (across, down) =>
  Object.values(CORNERS).map((it) => ({ across: Math.abs(it.across - across), down: Math.abs(it.down - down) }));
/** Best first. The middle of each side is left out: that is where the play is, and the thumbs. */
const RINGS = [
  fromEachCorner(0, 0),
  ...[0.1, 0.2, 0.3, 0.4, 0.5].map((across) => fromEachCorner(across, 0)),
  ...[0.05, 0.1, 0.15, 0.2, 0.25].map((down) => fromEachCorner(0, down)),
];
const CONTROLS = 'a,button,input,select,textarea,label,summary,[onclick]';
const SURFACES = 'canvas,iframe,svg';
/** Bounds the work on a large page. */
const MOST_ELEMENTS = 3000;

/** @type {(a: Box, b: Box) => boolean} */
const meet = (a, b) => a.right > a.left && a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;

/**
 * Whether all of its box is in use, as that of a picture or a panel is. A frame around other things is not.
 * @type {(element: Element, box: DOMRect) => boolean}
 */
function isSolid(element, box) {
  if (element.matches(CONTROLS)) return true;
  if (box.width * box.height >= (window.innerWidth * window.innerHeight) / 4) return false;
  const { cursor, touchAction, backgroundColor } = getComputedStyle(element);
  return (
    !element.firstChild ||
    element.matches(`[role],[tabindex],${SURFACES}`) ||
    cursor !== 'auto' ||
    touchAction !== 'auto' ||
    backgroundColor !== 'rgba(0, 0, 0, 0)'
  );
}

/**
 * A paragraph's box is as wide as the page, however short its lines are.
 * @type {(element: Element, place: Box) => boolean}
 */
function hasTextAt(element, place) {
  const range = document.createRange();
  return [...element.childNodes].some((node) => {
    if (node.nodeType !== Node.TEXT_NODE) return false;
    range.selectNode(node);
    return [...range.getClientRects()].some((line) => meet(line, place));
  });
}

/** @type {(boxAt: (spot: Spot) => Box) => (Spot & { isOverCanvas: boolean }) | undefined} */
export function freeSpot(boxAt) {
  const boxes = [...document.querySelectorAll('body,body *')]
    .slice(0, MOST_ELEMENTS)
    .map((element) => ({ element, box: element.getBoundingClientRect() }));
  /** @param {Spot} spot */
  function survey(spot) {
    const place = boxAt(spot);
    const under = boxes.filter(
      ({ element, box }) => meet(box, place) && element.checkVisibility?.({ visibilityProperty: true }) !== false,
    );
    return {
      ...spot,
      isTaken: under.some(({ element, box }) => element !== document.body && isSolid(element, box)),
      isOverText: under.some(({ element }) => hasTextAt(element, place)),
      isOverCanvas: under.some(({ element }) => element.matches(SURFACES)),
    };
  }
  // Text that scrolls can be moved out from under a corner, and would drive the link from place to place.
  const scrolls = document.documentElement.scrollHeight > window.innerHeight * 1.5;
  for (const ring of RINGS) {
    const open = ring.map(survey).filter((it) => !it.isTaken);
    const free = open.filter((it) => !it.isOverText);
    const best = free.find((it) => !it.isOverCanvas) ?? free[0] ?? open.find((it) => scrolls && it.down === 1);
    if (best) return best;
  }
  return undefined;
}
