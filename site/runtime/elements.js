// Moves the URLs that a game gives to elements and styles.
import { markupMovers } from './markup.js';
import { redefine, wrap, wrapArgument, wrapSetter } from './patch.js';

const URL_PROPERTIES = 'src href srcset imageSrcset srcdoc poster data action formAction';
const URL_ELEMENTS = 'Anchor Area Base Button Embed Form Frame IFrame Image Input Link Media Object Script Source Track Video';
const IMAGE_STYLES =
  'background background-image border-image border-image-source content cursor list-style list-style-image mask mask-image -webkit-mask -webkit-mask-image';

/**
 * @param {Scope} scope
 * @param {Move} move
 * @param {string} runtimeTag
 * @param {(given: any, changed: any) => any} trust
 */
export function moveElementUrls(scope, move, runtimeTag, trust) {
  const { css, html, attribute } = markupMovers(move, runtimeTag);
  const prototypeOf = (/** @type {string} */ name) => scope[name]?.prototype;
  /** @type {(name: string, value: any, element: Element) => any} */
  const onElement = (name, value, element) => trust(value, attribute(name, value, element.localName === 'object'));
  /** @type {(value: any, element?: Element) => any} */
  const content = (value, element) =>
    trust(value, element?.localName === 'style' ? css(value) : element?.localName?.match(/^(script|textarea)$/) ? value : html(value));

  for (const element of URL_ELEMENTS.split(' ')) {
    for (const name of URL_PROPERTIES.split(' ')) {
      wrapSetter(prototypeOf(`HTML${element}Element`), name, (value, self) => onElement(name, value, self));
    }
  }
  wrapSetter(prototypeOf('SVGAnimatedString'), 'baseVal', move);

  const element = prototypeOf('Element');
  wrap(element, 'setAttribute setAttributeNS', (native, args, self) => {
    const value = args.pop();
    return native(...args, onElement(args.at(-1), value, self));
  });
  for (const owner of [element, prototypeOf('ShadowRoot')]) {
    wrapSetter(owner, 'innerHTML', content);
    wrapSetter(owner, 'outerHTML', (value) => content(value));
    wrapArgument(owner, 'setHTMLUnsafe', content);
  }
  wrapArgument(element, 'insertAdjacentHTML', content, 1);
  wrapArgument(prototypeOf('Document'), 'write writeln', content);
  wrapArgument(prototypeOf('Range'), 'createContextualFragment', content);
  // A parsed document's own attributes are data, until its nodes join a page.
  wrap(prototypeOf('DOMParser'), 'parseFromString', (native, [text, type]) => native(type === 'text/html' ? content(text) : text, type));

  const sheet = prototypeOf('HTMLStyleElement');
  wrapSetter(sheet, 'textContent', css);
  wrapSetter(sheet, 'innerText', css);
  wrapArgument(sheet, 'append prepend appendChild insertBefore', (node) => {
    if (node?.data) node.data = css(node.data);
    return node?.nodeType ? node : css(node);
  });
  wrapArgument(prototypeOf('CSSStyleSheet'), 'insertRule replace replaceSync', css);
  wrapArgument(prototypeOf('CSSGroupingRule'), 'insertRule', css);
  wrapArgument(scope, 'FontFace', (source) => (typeof source === 'string' ? css(source) : source), 1);

  const style = prototypeOf('CSSStyleDeclaration');
  wrapArgument(style, 'setProperty', css, 1);
  wrapSetter(style, 'cssText', css);
  for (const name of IMAGE_STYLES.split(' ')) {
    // Chromium has no accessor to wrap for these, but gives way to one that is added.
    for (const key of [name, name.replace(/^-/, '').replace(/-./g, (part) => part[1].toUpperCase())]) {
      redefine(prototypeOf('CSSStyleProperties') ?? style, key, {
        /** @this {CSSStyleDeclaration} */
        get() {
          return this.getPropertyValue(name);
        },
        /** @this {CSSStyleDeclaration} */
        set(value) {
          this.setProperty(name, value);
        },
      });
    }
  }
}
