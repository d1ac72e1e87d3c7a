// Finds the attributes, scripts and styles inside the HTML that a game writes or reads at run time.

const MAY_NEED_EDITS =
  /(src|href|action|poster|data|background|srcset|srcdoc|integrity)\s*=|url\(|image-set|import|location/i;
const TAG = /<!--[^]*?(?:-->|$)|<([a-z][^\s/>]*)(?![^\s/>])((?:=\s*"[^"]*(?:"|$)|=\s*'[^']*(?:'|$)|[^>])*)(>|$)/gi;
const ATTRIBUTE = /([^\s"'=/]+)(\s*=\s*)(?:(["'])([^]*?)\3|([^\s>]+))/g;
const RAW_TEXT_ELEMENT = /^(script|style|textarea)$/;
/** @type {Record<string, string>} */
const ENTITIES = { '&amp;': '&', '&quot;': '"', '&#39;': "'", '&lt;': '<', '&gt;': '>' };

/**
 * @typedef {object} Editor
 * @property {(name: string, value: string, element: string) => string} attribute
 * @property {(text: string) => string} css
 * @property {(text: string, type: string) => string} script
 */

/**
 * Each start tag, with the range of its raw text if it has any. `whole` is false for one that the text ends in.
 * @param {string} html
 */
function* tagsOf(html) {
  const tags = new RegExp(TAG);
  for (let found = tags.exec(html); found; found = tags.exec(html)) {
    const [, written, attributes, close] = found;
    if (!written) continue;
    const [name, end] = [written.toLowerCase(), tags.lastIndex];
    let whole = !!close;
    if (RAW_TEXT_ELEMENT.test(name)) {
      const endTag = Object.assign(new RegExp(`</${name}`, 'gi'), { lastIndex: end }).exec(html);
      tags.lastIndex = endTag?.index ?? html.length;
      whole &&= !!endTag;
    }
    yield {
      name,
      attributes,
      whole,
      start: found.index,
      attributesStart: found.index + 1 + written.length,
      end,
      textEnd: tags.lastIndex,
    };
  }
}

/**
 * Where the tag, script or style that `html` ends in the middle of starts, or else its length.
 * @param {string} html
 */
export function unfinishedStart(html) {
  for (const { whole, start } of tagsOf(html)) if (!whole) return start;
  return html.endsWith('<') ? html.length - 1 : html.length;
}

/** @type {(html: string, editor: Editor) => string} */
export function editMarkup(html, editor) {
  if (!MAY_NEED_EDITS.test(html)) return html;
  let [edited, done] = ['', 0];
  for (const { name, attributes, attributesStart, end, textEnd } of tagsOf(html)) {
    edited += html.slice(done, attributesStart) + editAttributes(attributes, name, editor);
    done = attributesStart + attributes.length;
    if (name !== 'script' && name !== 'style') continue;
    const text = html.slice(end, textEnd);
    const type = /\btype\s*=\s*["']?([^\s"']*)/i.exec(attributes)?.[1] ?? '';
    edited += html.slice(done, end) + (name === 'style' ? editor.css(text) : editor.script(text, type));
    done = textEnd;
  }
  return edited + html.slice(done);
}

/** @type {(attributes: string, element: string, editor: Editor) => string} */
const editAttributes = (attributes, element, editor) =>
  attributes.replace(ATTRIBUTE, (whole, name, equals, quote, quoted, bare) => {
    const value = (quoted ?? bare).replace(
      /&(amp|quot|#39|lt|gt);/g,
      (/** @type {string} */ entity) => ENTITIES[entity],
    );
    const edited = editor.attribute(name, value, element);
    if (edited === value) return whole;
    const mark = quote ?? '"';
    // Other entities were not resolved, and stay as they are.
    const escaped = edited
      .replace(/&(?=(amp|quot|#39|lt|gt);|(?!#?\w+;))/g, '&amp;')
      .replaceAll(mark, mark === '"' ? '&quot;' : '&#39;');
    return name + equals + mark + escaped + mark;
  });
