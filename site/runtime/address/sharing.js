// Gives a link its real address as it leaves the page as text, so that it leads to the same version.
import { isUrl } from '../language/brands.js';
import { listen, nativeGetter, wrap, wrapAccessor, wrapArgument } from '../patch.js';

/** @type {(scope: Scope, addresses: import('./addresses.js').Addresses) => void} */
export function shareRealLinks(scope, { realLinks, toRealPage }) {
  const { Blob, document } = scope;
  const inText = (/** @type {unknown} */ text) => (text == null ? text : realLinks(`${text}`));

  wrapArgument(scope.Clipboard?.prototype, 'writeText', inText);
  wrapArgument(scope.DataTransfer?.prototype, 'setData', inText, 1);
  wrapArgument(scope, 'alert', inText);
  wrap(scope, 'prompt', (native, args) => native(...args.map(inText)));
  wrapArgument(scope.Navigator.prototype, 'share', (data) => {
    const shared = { ...data };
    for (const key of ['title', 'text']) if (shared[key]) shared[key] = inText(shared[key]);
    if (shared.url) shared.url = toRealPage(shared.url);
    return shared;
  });

  /** @type {(type: string, content: any) => Promise<Blob>} */
  async function withRealLinks(type, content) {
    const given = await content;
    return new Blob([realLinks(typeof given === 'string' ? given : await given.text())], { type });
  }
  wrapArgument(scope, 'ClipboardItem', (items) =>
    Object.fromEntries(
      Object.entries(items).map(([type, content]) => [
        type,
        type.startsWith('text/') ? withRealLinks(type, content) : content,
      ]),
    ),
  );

  const valueGetters = new Map([
    ['input', nativeGetter(scope.HTMLInputElement.prototype, 'value')],
    ['textarea', nativeGetter(scope.HTMLTextAreaElement.prototype, 'value')],
  ]);
  listen(scope, ['copy', 'cut'], (event) => {
    const field = event.composedPath()[0];
    const value = field.type === 'password' ? '' : valueGetters.get(field.localName)?.(field);
    const selected = value?.slice(field.selectionStart, field.selectionEnd) ?? `${document.getSelection()}`;
    if (realLinks(selected) === selected || !event.clipboardData) return;
    event.clipboardData.setData('text/plain', selected);
    event.preventDefault();
    if (event.type === 'cut') document.execCommand('delete');
  });

  showRealLinksInFields(scope, realLinks);
}

/**
 * A player may also read a link from a field, or drag it. The game reads back what it wrote.
 * @type {(scope: Scope, realLinks: (text: string) => string) => void}
 */
function showRealLinksInFields(scope, realLinks) {
  /** @type {WeakMap<object, { given: string, shown: string }>} */
  const fields = new WeakMap();
  for (const { prototype } of [scope.HTMLInputElement, scope.HTMLTextAreaElement]) {
    wrapAccessor(prototype, 'value', {
      read: (value, field) => (fields.get(field)?.shown === value ? fields.get(field)?.given : value),
      write(given, field) {
        const isText = typeof given === 'string' || isUrl(given);
        const shown = isText ? realLinks(`${given}`) : given;
        if (isText && shown !== `${given}`) fields.set(field, { given: `${given}`, shown });
        else fields.delete(field);
        return shown;
      },
    });
    // To select up to the length of what was written is to select it all.
    wrapArgument(
      prototype,
      'setSelectionRange',
      (end, field) => (end === fields.get(field)?.given.length ? fields.get(field)?.shown.length : end),
      1,
    );
  }
}
