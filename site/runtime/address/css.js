// URLs and selectors inside the CSS that a game writes or reads at run time.

const MAY_HOLD_URL = /url\(|image-set|@import|\[/i;
/** The usual value of a picture's property. */
const ONLY_A_URL = /^(url\(["']?)([^\s"'()\\]+)(["']?\))$/;

const STRING = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
/** What stands between the brackets of a test of an attribute. */
const TEST = String.raw`(?:[^\]"']|"[^"]*"|'[^']*')*`;
const URL_ATTRIBUTE = 'src|href|poster|action|formaction|data';

/** Comments and strings are matched only to be passed over, unless an import or a function takes the string. */
const TOKEN = new RegExp(
  [
    String.raw`\/\*[^]*?\*\/`,
    String.raw`(url\(\s*|@import\s*|image-set\(\s*|\d(?:x|dppx)\s*,\s*)(["'])(.*?)\2`,
    String.raw`(url\(\s*)([^\s"')]+)(?=\s*\))`,
    String.raw`((?::is\()?(?:\[${TEST}\](?:,\s*)?)+\)?)`,
    STRING,
  ].join('|'),
  'gi',
);
const URL_SELECTOR = new RegExp(
  String.raw`\[\s*(${URL_ATTRIBUTE})\s*([$*^]?=)\s*(?:(${STRING})|((?:\\.|[^\s\]\\])+))(\s*[is])?\s*\]`,
  'gi',
);
/** What `matchBothAddresses` and `xtask/src/adapt/formats/css.rs` make of a selector. */
const WIDENED_SELECTOR = new RegExp(
  String.raw`:is\((\[(${URL_ATTRIBUTE})\b${TEST}\])(?:,\s*\[\2[$*^]?="[^"]*"(?:\s*[is])?\])+\)`,
  'gi',
);

/** @type {(text: string, url: (text: string) => string, selector: (text: string) => string) => string} */
export function editCss(text, url, selector) {
  if (!MAY_HOLD_URL.test(text)) return text;
  const [, opening, only, closing] = ONLY_A_URL.exec(text) ?? [];
  if (only) return opening + url(only) + closing;
  return text.replace(TOKEN, (token, lead, quote, quoted, open, bare, selectors) => {
    if (lead) return lead + quote + url(quoted) + quote;
    if (open) return open + url(bare);
    return selectors ? selector(selectors) : token;
  });
}

/**
 * Makes each test of a URL attribute also match what the browser has in place of that URL.
 * @type {(selector: string, storedForms: (url: string) => string[]) => string}
 */
export function matchBothAddresses(selector, storedForms) {
  if (!selector.includes('=')) return selector;
  return asGiven(selector).replace(URL_SELECTOR, (whole, name, operator, quoted, bare, flag = '') => {
    const value = (quoted?.slice(1, -1) ?? bare).replace(/\\([^\da-f])/gi, '$1');
    // Only a whole value, or one that starts at the root, says which URL it means.
    if (operator !== '=' && !/^(\/|https?:\/\/.)/.test(value)) return whole;
    const others = storedForms(value).filter((form) => form !== value && !/["\\]/.test(form));
    return others.length
      ? `:is(${whole},${others.map((form) => `[${name}${operator}"${form}"${flag}]`).join()})`
      : whole;
  });
}

/** @param {string} selector */
export const asGiven = (selector) => selector.replace(WIDENED_SELECTOR, '$1');
