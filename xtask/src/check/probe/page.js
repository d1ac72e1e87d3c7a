// What a player can see of this document.
import { canvasState, canvasTexts } from './canvas.js';
import { view } from './natives.js';

export const SWITCHER = 'perennial-switcher';
const UNSEEN = /^(script|style|link|meta|noscript|template|title|base)$/;
const LOADING_WORDS = /\b(loading|downloading|initiali[sz]ing|connecting|please wait|cargando|carregando|chargement|caricamento|lädt|wird geladen)\b|загрузка|加载|読み込み|로딩/i;
const LOADER_NAMES = /loader|loading|spinner|splash|progress/i;
/** A page with more text than this beside a word about loading has other things to offer. */
const TEXT_OF_A_LOADING_SCREEN = 120;

/** A canvas that holds the game takes at least this share of the window. */
const SHARE_OF_A_MAIN_CANVAS = 0.15;
const PLUG_INS = { Flash: /\.swf\b|shockwave|d27cdb6e/i, Java: /^<applet|x-java/i, Silverlight: /silverlight/i, 'the Unity Web Player': /\.unity3d\b|vnd\.unity/i };
const ASKS_FOR_FLASH = /\b(need|require|install|get|upgrade|enable)\w*\b.{0,40}\bflash\b|\bflash\b.{0,30}\b(required|needed)\b/i;
/** A smaller plug-in only plays sounds or copies text. */
const WIDTH_OF_A_PLUG_IN_GAME = 100;

/** Whether a script, as against the parser, has put anything in the page. */
let scriptsChangedPage = false;

export function watchChanges() {
  const observer = new MutationObserver((changes) => {
    if (document.readyState === 'loading' && !document.currentScript) return;
    const isContent = (/** @type {any} */ node) => node.localName !== SWITCHER && !UNSEEN.test(node.localName);
    scriptsChangedPage ||= changes.some(({ target, addedNodes }) => document.body?.contains(target) && Array.from(addedNodes).some(isContent));
    if (scriptsChangedPage) observer.disconnect();
  });
  observer.observe(document, { childList: true, subtree: true });
  document.addEventListener('readystatechange', () => document.readyState === 'interactive' && observer.takeRecords());
}

/** The elements under `root`, with those in open shadow roots. @type {(root: ParentNode) => HTMLElement[]} */
function allElements(root) {
  const found = /** @type {HTMLElement[]} */ (Array.from(root.querySelectorAll('*')));
  const own = found.filter(({ localName }) => localName !== SWITCHER && !UNSEEN.test(localName));
  return own.flatMap((element) => (element.shadowRoot ? [element, ...allElements(element.shadowRoot)] : [element]));
}

export const isShown = (/** @type {Element} */ element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
export const shownElements = () => (document.body ? [document.body, ...allElements(document.body)].filter(isShown) : []);
export const tidy = (/** @type {string} */ text) => text.replace(/\s+/g, ' ').trim().toWellFormed();

/** The text that is directly in `element`. @param {any} element */
export function ownText(element) {
  const nodes = [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])].filter((node) => node.nodeType === 3);
  if (element.localName === 'canvas') return tidy(Array.from(canvasTexts.get(element)?.texts.keys() ?? []).join(' '));
  return tidy(element.localName === 'input' ? element.value : nodes.map((node) => node.data).join(''));
}

/** Such as `div#menu.open`. @param {any} element */
export function describe(element) {
  const id = element.getAttribute('id');
  const isBroken = element.localName === 'img' && element.complete && element.currentSrc && !element.naturalWidth;
  return tidy([element.localName + (id ? `#${id}` : ''), ...element.classList].join('.') + (isBroken ? ' (broken)' : ''));
}

/** Whether `element` puts something other than text on the screen. A backdrop does not count. @param {any} element */
function paints(element) {
  const { width, height } = element.getBoundingClientRect();
  if (!width || !height || element === document.body || /^(canvas|iframe)$/.test(element.localName)) return false;
  if (element.localName === 'img') return element.naturalWidth > 0;
  if (/^(svg|video|input|button|select|textarea|progress|embed|object)$/.test(element.localName)) return true;
  const { backgroundImage, backgroundColor, borderTopWidth } = getComputedStyle(element);
  const isFilled = backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none' || borderTopWidth !== '0px';
  return backgroundImage.includes('url(') || (isFilled && width * height < view.innerWidth * view.innerHeight * 0.8);
}

/**
 * The words or the name of the loading screen, if one is showing.
 * @type {(shown: HTMLElement[], texts: string[], drawn: boolean) => string | undefined}
 */
function findLoader(shown, texts, drawn) {
  const isLoader = (/** @type {HTMLElement} */ element) =>
    LOADING_WORDS.test(ownText(element)) || (element !== document.body && LOADER_NAMES.test(describe(element)) && (paints(element) || !!element.innerText));
  const middle = document.elementFromPoint(view.innerWidth / 2, view.innerHeight / 2);
  const isSparse = texts.join('').length < TEXT_OF_A_LOADING_SCREEN;
  const loader = shown.filter(isLoader).find((element) => {
    const inFront = element.contains(middle) && element !== document.body && (element.innerText ?? '').length < TEXT_OF_A_LOADING_SCREEN;
    return element.localName === 'canvas' ? isSparse : inFront || (isSparse && !drawn);
  });
  return loader && (ownText(loader) || tidy(loader.innerText ?? '') || describe(loader));
}

/** Whether nothing covers `canvas` at this point. @type {(canvas: Element, x: number, y: number) => boolean} */
export function reachesCanvas(canvas, x, y) {
  const inFront = /** @type {Document} */ (canvas.getRootNode()).elementFromPoint(x, y);
  // A game may be several canvases, one over the other, or have an empty layer for its controls.
  return !!inFront && (inFront.localName === 'canvas' || (!inFront.contains(canvas) && !tidy(inFront.textContent ?? '') && !paints(inFront)));
}

/** The large canvas that a click in its middle reaches. One for confetti or a backdrop is not. */
export function mainCanvas() {
  const holdsTheGame = (/** @type {Element} */ canvas) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const [x, y] = [(Math.max(left, 0) + Math.min(left + width, view.innerWidth)) / 2, (Math.max(top, 0) + Math.min(top + height, view.innerHeight)) / 2];
    const isLarge = width * height >= view.top.innerWidth * view.top.innerHeight * SHARE_OF_A_MAIN_CANVAS;
    return isLarge && reachesCanvas(canvas, x, y);
  };
  const canvases = /** @type {HTMLCanvasElement[]} */ (shownElements().filter((element) => element.localName === 'canvas' && holdsTheGame(element)));
  return canvases.length > 1 ? (canvases.findLast((canvas) => canvasState(canvas) === 'drawn') ?? canvases[0]) : canvases[0];
}

/** The plug-in that the page is made for, which no browser runs any more. @param {string[]} texts */
function neededPlugIn(texts) {
  const isSmall = (/** @type {Element} */ it) => /^\d+(px)?$/.test(it.getAttribute('width') ?? '') && parseInt(it.getAttribute('width') ?? '') < WIDTH_OF_A_PLUG_IN_GAME;
  const markup = Array.from(document.querySelectorAll('embed, object, applet')).filter((it) => !isSmall(it)).map((it) => it.outerHTML);
  const [name] = Object.entries(PLUG_INS).find(([, sign]) => markup.some((it) => sign.test(it))) ?? [];
  // These scripts embed nothing in a browser without Flash, and leave the page's request for it.
  return name ?? ((view.swfobject || view.SWFObject || view.AC_FL_RunContent) && ASKS_FOR_FLASH.test(texts.join(' ')) ? 'Flash' : undefined);
}

/** Boxes whose content keeps real time, as `[left, top, right, bottom]`. @param {HTMLElement[]} shown */
function realTimeBoxes(shown) {
  const keepsRealTime = (/** @type {any} */ it) => it.matches('video, audio, marquee, progress:indeterminate') || (it.localName === 'iframe' && !it.contentDocument);
  return shown.filter(keepsRealTime).map((element) => {
    // A box within a frame is not worth working out.
    const { left, top, right, bottom } = (view.frameElement ?? element).getBoundingClientRect();
    return [left, top, right, bottom].map((edge) => Math.round(Math.min(Math.max(edge, 0), view.top.innerWidth)));
  });
}

export function readPage() {
  const main = mainCanvas();
  const shown = shownElements();
  const texts = shown.map(ownText).filter(Boolean);
  const canvases = shown
    .filter((element) => element.localName === 'canvas' && element.offsetWidth && element.offsetHeight)
    .map((canvas) => [describe(canvas), canvasState(/** @type {HTMLCanvasElement} */ (canvas))]);
  return {
    texts,
    elements: shown.map(describe),
    canvases,
    mainCanvas: main && canvasState(main),
    plugIn: neededPlugIn(texts),
    realTimeBoxes: realTimeBoxes(shown),
    paints: shown.some(paints),
    loader: findLoader(shown, texts, canvases.some(([, state]) => state === 'drawn')),
    hasElements: !!document.body && allElements(document.body).length > 0,
    hasScripts: !!document.querySelector('script, [onload], [http-equiv=refresh i]'),
    scriptsChangedPage,
  };
}
