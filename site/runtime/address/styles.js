// The URLs in the styles that a game sets, and reads back.
import { descriptor, redefine, wrap, wrapAccessor, wrapArgument, wrapGetter } from '../patch.js';

const IMAGE_PROPERTIES = [
  'background',
  'background-image',
  'border-image',
  'border-image-source',
  'content',
  'cursor',
  'list-style',
  'list-style-image',
  'mask',
  'mask-image',
  'shape-outside',
  '-webkit-mask',
  '-webkit-mask-image',
];

/** @typedef {(text: string) => string} Edit */

/** @param {string} name */
const camelCase = (name) => name.replace(/-./g, (part) => part[1].toUpperCase());

/** @type {(scope: Scope, rewriting: import('./rewriting.js').Rewriting) => void} */
export function moveStyles(scope, { toBrowser, toGame }) {
  const write = (/** @type {any} */ value) => (typeof value === 'string' ? toBrowser.css(value) : value);
  const read = toGame.css;

  wrapArgument(scope.CSSStyleSheet.prototype, ['insertRule', 'replace', 'replaceSync'], write);
  wrapArgument(scope.CSSStyleSheet.prototype, 'addRule', write, 1);
  wrapArgument(scope.CSSGroupingRule?.prototype, 'insertRule', write);
  wrapArgument(scope.StylePropertyMap?.prototype, ['set', 'append'], write, 1);
  wrapArgument(scope, 'FontFace', write, 1);
  wrapGetter(scope.CSSRule.prototype, 'cssText', read);
  wrapAccessor(scope.CSSStyleRule.prototype, 'selectorText', { read, write });

  /** @type {(frame: any) => any} */
  const inKeyframe = (frame) =>
    Object.fromEntries(
      Object.entries(frame).map(([key, value]) => [key, Array.isArray(value) ? value.map(write) : write(value)]),
    );
  wrapArgument(scope.Element.prototype, 'animate', (frames) =>
    Array.isArray(frames) ? frames.map(inKeyframe) : frames?.[Symbol.iterator] || !frames ? frames : inKeyframe(frames),
  );

  const style = scope.CSSStyleDeclaration.prototype;
  const { getPropertyValue, setProperty } = style;
  // Plain functions, because games call these two in every frame, and a proxy takes longer.
  const methods = {
    /**
     * @this {CSSStyleDeclaration}
     * @param {string} name
     */
    getPropertyValue(name) {
      return read(getPropertyValue.call(this, name));
    },
    /**
     * @this {CSSStyleDeclaration}
     * @param {string} name
     * @param {string} value
     */
    setProperty(name, value, priority = '') {
      setProperty.call(this, name, write(value), priority);
    },
  };
  for (const [name, value] of Object.entries(methods)) redefine(style, name, { value });
  wrapAccessor(style, 'cssText', { read, write });

  const properties = (scope.CSSStyleProperties ?? scope.CSS2Properties)?.prototype ?? style;
  for (const name of IMAGE_PROPERTIES) {
    /** @type {PropertyDescriptor & ThisType<CSSStyleDeclaration>} */
    const accessor = {
      get() {
        return read(getPropertyValue.call(this, name));
      },
      set(value) {
        setProperty.call(this, name, write(value));
      },
    };
    // Chromium has no accessor to wrap for these, but gives way to one that is added.
    for (const key of new Set([name, camelCase(name), camelCase(name.replace(/^-/, ''))]))
      redefine(properties, key, accessor);
  }
}

/**
 * A style element also changes through its text nodes.
 * @type {(scope: Scope, toBrowser: Edit, toGame: Edit) => void}
 */
export function editStyleText(scope, toBrowser, toGame) {
  const { prototype } = scope.Text;
  const data = /** @type {Required<PropertyDescriptor>} */ (descriptor(prototype, 'data'));
  const isStyle = (/** @type {Text} */ node) => node.parentElement?.localName === 'style';
  // Most text is words, which the first test tells sooner than the second.
  const isCss = (/** @type {unknown} */ text) => typeof text === 'string' && text.includes('/');
  wrapAccessor(prototype, ['data', 'nodeValue', 'textContent'], {
    read: (text, node) => (isCss(text) && isStyle(node) ? toGame(text) : text),
    write: (text, node) => (isCss(text) && isStyle(node) ? toBrowser(text) : text),
  });
  for (const name of ['appendData', 'insertData', 'replaceData', 'deleteData']) {
    const method = /** @type {any} */ (prototype)[name];
    // The change is made to a copy of the text as the game wrote it, where its offsets hold and a URL may be completed.
    wrap(prototype, name, (native, args, node) => {
      if (!isStyle(node)) return native(...args);
      const copy = node.ownerDocument.createTextNode(toGame(data.get.call(node)));
      method.apply(copy, args);
      return data.set.call(node, toBrowser(data.get.call(copy)));
    });
  }
}
