// Finds a place on the edge of the window where the game has nothing.

const MARGIN = 4;
/** Places as tenths of the free width and height. Thumbs are at the sides and the bottom, and games favour corners. */
const SPOTS = [
  { across: 5, down: 0 },
  { across: 7, down: 0 },
  { across: 3, down: 0 },
  { across: 10, down: 2 },
  { across: 0, down: 2 },
  { across: 10, down: 5 },
  { across: 0, down: 5 },
  { across: 10, down: 0 },
  { across: 0, down: 0 },
  { across: 5, down: 10 },
  { across: 10, down: 10 },
  { across: 0, down: 10 },
];
/** Controls and text, which count whatever they hold. */
const IN_USE = 'a,button,input,select,textarea,label,summary,[onclick],h1,h2,h3,p';
/** Bounds the work on a large page. */
const MOST_ELEMENTS = 3000;

/**
 * What holds other elements and is more than their frame.
 * @param {Element} element
 */
function isControl(element) {
  const { cursor, touchAction, backgroundColor } = getComputedStyle(element);
  return (
    element.matches('[role],[tabindex]') ||
    cursor !== 'auto' ||
    touchAction !== 'auto' ||
    backgroundColor !== 'rgba(0, 0, 0, 0)'
  );
}

/** @type {(width: number, height: number) => { x: number, y: number, isOverCanvas: boolean } | undefined} */
export function freeSpot(width, height) {
  const { clientWidth } = document.documentElement;
  const boxes = [...document.querySelectorAll('body *')]
    .slice(0, MOST_ELEMENTS)
    .map((element) => ({ element, box: element.getBoundingClientRect() }));
  /** @type {ReturnType<typeof freeSpot>} */
  let overCanvas;
  for (const { across, down } of SPOTS) {
    const x = MARGIN + ((clientWidth - width - 2 * MARGIN) * across) / 10;
    const y = MARGIN + ((window.innerHeight - height - 2 * MARGIN) * down) / 10;
    const meets = (/** @type {DOMRect} */ box) =>
      box.width && box.left < x + width && box.right > x && box.top < y + height && box.bottom > y;
    const under = boxes.filter(
      ({ element, box }) => meets(box) && element.checkVisibility?.({ visibilityProperty: true }) !== false,
    );
    const isSmall = (/** @type {DOMRect} */ box) =>
      box.width * box.height < (window.innerWidth * window.innerHeight) / 4;
    if (
      under.some(
        ({ element, box }) =>
          element.matches(IN_USE) || (isSmall(box) && (!element.firstElementChild || isControl(element))),
      )
    )
      continue;
    if (!under.some(({ element }) => element.matches('canvas,iframe,svg'))) return { x, y, isOverCanvas: false };
    overCanvas ??= { x, y, isOverCanvas: true };
  }
  return overCanvas;
}
