// Puts the link, and its list, in their place in the window.
import { CORNERS, freeSpot } from './free-spot.js';

/**
 * Returns where it went, or nothing if no place is free.
 * @type {(nav: HTMLElement, toggle: HTMLElement, choice: Config['switcher']) => ReturnType<typeof freeSpot>}
 */
export function place(nav, toggle, choice) {
  // A phone shrinks a page that was not made for it.
  const scale = Math.max(1, 1 / (window.visualViewport?.scale ?? 1));
  const [width, height] = [toggle.offsetWidth * scale, toggle.offsetHeight * scale];
  const [viewWidth, viewHeight] = [document.documentElement.clientWidth, window.innerHeight];
  // The styles know where a phone's notch is.
  const { paddingLeft, paddingTop, paddingRight, paddingBottom } = getComputedStyle(nav, '::before');
  const [left, top, right, bottom] = [paddingLeft, paddingTop, paddingRight, paddingBottom].map(
    (margin) => parseFloat(margin) || 0,
  );
  /** @param {import('./free-spot.js').Spot} spot */
  function boxAt({ across, down }) {
    const x = left + (viewWidth - width - left - right) * across;
    const y = top + (viewHeight - height - top - bottom) * down;
    return { left: x, top: y, right: x + width, bottom: y + height };
  }

  // A corner that the developer has named is known to be free.
  const found = typeof choice === 'string' ? { ...CORNERS[choice], isOverCanvas: false } : freeSpot(boxAt);
  const spot = found ?? CORNERS['top-right'];
  const box = boxAt(spot);
  const opensUp = spot.down > 0.5;
  const room = opensUp ? box.top - top : viewHeight - box.bottom - bottom;
  const forList = `--x:${box.left / scale}px;--view:${viewWidth / scale}px;--room:${room / scale}px`;
  nav.style.cssText = `left:${box.left}px;top:${box.top}px;--scale:${scale};${forList}`;
  nav.toggleAttribute('data-opens-up', opensUp);
  return found;
}
