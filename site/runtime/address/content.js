// The markup that a game puts into its page or reads from it, and the text of its scripts and style elements.
import { descriptor, redefine, wrap, wrapAccessor, wrapArgument } from '../patch.js';
import { editStyleText } from './styles.js';
import { joinWrites } from './writes.js';

/** @typedef {import('./addresses.js').Addresses} Addresses */
/** @typedef {import('./rewriting.js').Rewriting} Rewriting */

/** @type {(value: any) => any} */
const unchanged = (value) => value;
const TEXT_NODE = 3;
const INSERTING = ['append', 'prepend', 'replaceChildren', 'appendChild', 'insertBefore', 'replaceChild'];

/** @type {(scope: Scope, addresses: Addresses, rewriting: Rewriting) => void} */
export function moveContent(scope, { trust }, { toBrowser, toGame }) {
  /** @type {(edit: (text: string, self: any) => string) => (value: any, self?: any) => any} */
  const onText = (edit) => (value, self) => (value == null ? value : trust(value, edit(`${value}`, self)));
  const html = onText(toBrowser.html);

  /**
   * What a script was given, and what the browser has in its place.
   * @type {WeakMap<object, { given: any, text: string }>}
   */
  const scripts = new WeakMap();
  /** @type {(value: any, script: HTMLScriptElement) => any} */
  function scriptText(value, script) {
    const edited = onText((text) => toBrowser.script(text, script.type ?? ''))(value);
    scripts.set(script, { given: value, text: `${edited}` });
    return edited;
  }

  /** The content of an element, as text or as markup. */
  const content = {
    /** @type {(value: any, parent: any, other?: (value: any) => any) => any} */
    write(value, parent, other = unchanged) {
      const name = parent?.localName;
      if (name === 'style') return onText(toBrowser.css)(value);
      return name === 'script' ? scriptText(value, parent) : name === 'textarea' ? value : other(value);
    },
    /** @type {(text: string, parent: any, other?: (text: string) => string) => string} */
    read(text, parent, other = unchanged) {
      const name = parent?.localName;
      if (name === 'script') return scripts.get(parent)?.text === text ? `${scripts.get(parent)?.given}` : text;
      return name === 'style' ? toGame.css(text) : other(text);
    },
  };

  for (const { prototype } of [scope.Element, scope.ShadowRoot]) {
    wrapAccessor(prototype, 'innerHTML', {
      read: (text, self) => content.read(text, self, toGame.html),
      write: (value, self) => content.write(value, self, html),
    });
    wrapAccessor(prototype, 'outerHTML', { read: toGame.html, write: html });
    wrapArgument(prototype, ['setHTML', 'setHTMLUnsafe'], html);
    wrap(prototype, 'getHTML', (native, args) => toGame.html(native(...args)));
  }
  wrapArgument(
    scope.Element.prototype,
    'insertAdjacentHTML',
    (value, self) => (self.localName === 'style' ? content.write(value, self) : html(value)),
    1,
  );
  wrapArgument(scope.Range.prototype, 'createContextualFragment', html);
  wrapArgument(scope.Document, 'parseHTMLUnsafe', html);
  // Other XML is data, whatever its attributes are called.
  wrap(scope.DOMParser.prototype, 'parseFromString', (native, [text, type]) =>
    native(/html|svg/.test(type) ? html(text) : text, type),
  );
  wrap(scope.XMLSerializer.prototype, 'serializeToString', (native, args) => toGame.html(native(...args)));

  const data = /** @type {Required<PropertyDescriptor>} */ (descriptor(scope.CharacterData.prototype, 'data'));
  for (const { prototype } of [scope.HTMLStyleElement, scope.SVGStyleElement, scope.HTMLScriptElement]) {
    wrapAccessor(prototype, ['textContent', 'innerText', 'text'], content);
    wrap(prototype, INSERTING, (native, nodes, parent) => {
      for (const node of nodes) {
        if (node?.nodeType === TEXT_NODE && node.parentNode !== parent)
          data.set.call(node, content.write(data.get.call(node), parent));
      }
      return native(...nodes.map((node) => (typeof node === 'string' ? content.write(node, parent) : node)));
    });
    wrapArgument(prototype, 'insertAdjacentText', content.write, 1);
  }
  // A script may be told its type after it was given its text.
  /** @type {(script: HTMLScriptElement) => void} */
  function editAgain(script) {
    const known = scripts.get(script);
    if (known?.given != null && !script.isConnected && script.text === `${known.given}`) script.text = known.given;
  }
  const type = /** @type {Required<PropertyDescriptor>} */ (descriptor(scope.HTMLScriptElement.prototype, 'type'));
  redefine(scope.HTMLScriptElement.prototype, 'type', {
    set(value) {
      type.set.call(this, value);
      editAgain(/** @type {HTMLScriptElement} */ (this));
    },
  });
  wrap(scope.HTMLScriptElement.prototype, 'setAttribute', (native, args, script) => {
    native(...args);
    if (args[0] === 'type') editAgain(script);
  });

  editStyleText(scope, toBrowser.css, toGame.css);
  joinWrites(scope, (text, given) => trust(given, toBrowser.html(text)));
}
