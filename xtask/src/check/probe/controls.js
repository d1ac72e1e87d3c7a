// What a player would press.
import { attempt, view } from './natives.js';
import { describe, mainCanvas, ownText, shownElements, tidy } from './page.js';

export const START_WORDS = /\b(play|start|begin|new game|continue|enter|join|launch|go|jugar|jouer|jogar|gioca|spielen|starten)\b|играть|начать|开始|スタート|はじめ|시작/i;
const AVOIDED_WORDS = /\b(delete|erase|reset|quit|exit|log ?(in|out)|sign ?(in|up|out)|full ?screen|download|install|google play|tweet|donate)\b/i;
export const CONTROLS = 'button, a[href], summary, [role=button], [onclick], input[type=button], input[type=submit], input[type=image]';
const LONGEST_LABEL = 40;
const PLAYER_NAME = 'Player';

const realHref = Object.getOwnPropertyDescriptor(HTMLAnchorElement.prototype, 'href')?.get;
/** @type {(link: Element) => string} */
export const hrefOf = (link) => attempt(() => realHref?.call(link)) ?? '';

/** @param {any} element */
function labelOf(element) {
  const label = element.innerText || element.value || element.ariaLabel || element.title || element.querySelector('[alt]')?.alt || element.alt;
  return tidy(`${label || ''}`) || describe(element);
}

/** @type {(point: { x: number, y: number }) => { x: number, y: number }} */
export function inTopWindow({ x, y }) {
  for (let frame = view.frameElement; frame; frame = frame.ownerDocument.defaultView.frameElement) {
    const box = frame.getBoundingClientRect();
    [x, y] = [x + box.left + frame.clientLeft, y + box.top + frame.clientTop];
  }
  return { x, y };
}

/** Where a click reaches `element`, in the top window, unless something covers it. @param {Element} element */
function pointOn(element) {
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { left, top, width, height } = element.getBoundingClientRect();
  const x = (Math.max(left, 0) + Math.min(left + width, view.innerWidth)) / 2;
  const y = (Math.max(top, 0) + Math.min(top + height, view.innerHeight)) / 2;
  if (!element.contains(/** @type {Document} */ (element.getRootNode()).elementFromPoint(x, y))) return undefined;
  // A link that opens another tab would leave the visit behind.
  if (element.closest('a')?.target === '_blank') element.closest('a')?.removeAttribute('target');
  return { ...inTopWindow({ x, y }), label: labelOf(element).slice(0, LONGEST_LABEL).toWellFormed() };
}

/** @param {Element[]} elements */
export function firstReachable(elements) {
  for (const element of elements) {
    const point = pointOn(element);
    if (point) return point;
  }
  return undefined;
}

/** @param {any} element */
function isControl(element) {
  const pointsAt = (/** @type {Element | null} */ it) => !!it && getComputedStyle(it).cursor === 'pointer';
  const link = element.closest('a[href]');
  if (element.disabled || (link && !hrefOf(link).startsWith('javascript:') && !hrefOf(link).startsWith(`${location.origin}/`))) return false;
  return element.matches(CONTROLS) || !!element.onclick || (pointsAt(element) && !pointsAt(element.parentElement));
}

/**
 * The likeliest way into the game that is not among `pressed`: a control that says so, a small canvas, or any button.
 * The driver has its own way with a canvas that holds the game.
 * @param {string[]} pressed
 */
export function findStart(pressed) {
  const shown = shownElements();
  const isNew = (/** @type {Element} */ element) => !pressed.includes(labelOf(element).slice(0, LONGEST_LABEL).toWellFormed());
  const controls = shown.filter((element) => isControl(element) && isNew(element) && !AVOIDED_WORDS.test(labelOf(element)));
  const saysStart = (/** @type {Element} */ element) => labelOf(element).length <= LONGEST_LABEL && START_WORDS.test(labelOf(element));
  const isNamedStart = (/** @type {Element} */ element) => /start|play(?!er)/i.test(describe(element).replace(/display|restart/gi, ''));
  const named = firstReachable([...controls.filter(saysStart), ...controls.filter(isNamedStart)]);
  if (named) return { ...named, saysStart: true };
  if (mainCanvas()) return undefined;
  const canvases = shown.filter((element) => element.localName === 'canvas' && isNew(element));
  const buttons = controls.filter((element) => !element.closest('a[href]') && (!pressed.length || pointOn(element)));
  // Once in the game, only a button that stands alone is a way on.
  return firstReachable([...canvases, ...(pressed.length && buttons.length > 1 ? [] : buttons)]);
}

/** Puts the focus in an empty field, such as one for the player's name, and returns what to type there. */
export function focusEmptyField() {
  const field = shownElements().find((/** @type {any} */ it) => it.localName === 'input' && it.type === 'text' && !it.value && !it.readOnly && !it.disabled);
  const isForName = field && !/room|code|seed|search|chat/i.test(field.outerHTML);
  return isForName && pointOn(field) ? (field.focus(), PLAYER_NAME) : undefined;
}

/** The shown elements that have the text `wanted`, innermost and closest first, or else that it selects. @param {string} wanted */
export function matching(wanted) {
  const shown = shownElements();
  const text = tidy(wanted).toLowerCase();
  const textOf = (/** @type {any} */ element) => tidy(`${element.innerText || ownText(element) || element.ariaLabel || element.placeholder || element.alt || ''}`).toLowerCase();
  const byText = shown.filter((element) => textOf(element).includes(text)).reverse();
  byText.sort((a, b) => textOf(a).length - textOf(b).length);
  return byText.length ? byText : (attempt(() => shown.filter((element) => element.matches(wanted))) ?? []);
}

export const shownLinks = () => shownElements().filter((element) => element.matches('a[href]:not([download])'));
