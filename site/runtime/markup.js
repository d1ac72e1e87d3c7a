// URLs inside the HTML and CSS that a game writes at run time. Text that is no URL stays as it is.

const MAY_HOLD_URL = /[=("'\s,](\/|\.\.|http)/;
/** Comments and strings are matched only to be passed over, unless an import or a function takes the string. */
const CSS_TOKEN =
  /\/\*[^]*?\*\/|(url\(\s*|@import\s*|image-set\(\s*|\d(?:x|dppx)\s*,\s*)(["'])(.*?)\2|(url\(\s*)([^\s"')]+)|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/gi;
const HTML_TOKEN =
  /<!--[^]*?-->|<(?:(script|style|textarea)|[a-z][^\s/>]*)(?![^\s/>])(?:"[^"]*"|'[^']*'|[^"'>])*>(?:(?<=<(?:script|style|textarea)\b[^<]*)([^]*?)(?=<\/\1))?/gi;
const ATTRIBUTE = /([^\s"'=/]+)(\s*=\s*)(?:(["'])([^]*?)\3|([^\s>]+))/g;
const SRCSET_URL = /([^\s,]\S*?)(,+(?:\s|$)|\s[^,]*|$)/g;
const URL_ATTRIBUTE = /^(src|(xlink:)?href|poster|(form)?action|background)$/;

/**
 * @param {Move} move
 * @param {string} runtimeTag
 */
export function markupMovers(move, runtimeTag) {
  /** @type {(change: (text: string) => string) => Move} */
  const ofText = (change) => (input) => {
    const text = `${input}`;
    const changed = MAY_HOLD_URL.test(` ${text}`) ? change(text) : text;
    return changed === text ? input : changed;
  };
  const css = ofText((text) =>
    text.replace(CSS_TOKEN, (token, lead, quote, quoted, open, bare) =>
      lead ? lead + quote + move(quoted) + quote : open ? open + move(bare) : token,
    ),
  );
  const srcset = ofText((text) => text.replace(SRCSET_URL, (_, url, rest) => move(url) + rest));
  const html = ofText((text) =>
    text.replace(HTML_TOKEN, (token, rawTag, content = '') => {
      const tag = token.slice(0, token.length - content.length);
      /** @type {(whole: string, name: string, equals: string, quote?: string, quoted?: string, bare?: string) => string} */
      const change = (_, name, equals, quote = '', quoted, bare) =>
        name + equals + quote + attribute(name, quoted ?? bare, /^<object/i.test(tag)) + quote;
      return tag.replace(ATTRIBUTE, change) + (/style/i.test(rawTag) ? css(content) : content);
    }),
  );
  /** @type {Move} */
  const page = (input) => (`${input}`.includes(runtimeTag) ? input : runtimeTag + html(input));

  /** @type {(name: string, value: any, onObject: boolean) => any} */
  const attribute = (name, value, onObject) => {
    const key = `${name}`.toLowerCase();
    if (URL_ATTRIBUTE.test(key) || (onObject && key === 'data')) return move(value);
    return key === 'style' ? css(value) : key === 'srcdoc' ? page(value) : key.endsWith('srcset') ? srcset(value) : value;
  };
  return { css, html, attribute };
}
