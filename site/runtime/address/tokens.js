// The tokens of some JavaScript, each with the brackets that it belongs to.
import jsTokens from 'js-tokens';

/**
 * @typedef {object} Token
 * @property {string} text
 * @property {import('js-tokens').Token['type']} type
 * @property {number} start
 * @property {number} end
 * @property {number} partner For a bracket, the index of the other one. Else -1.
 * @property {number} inside The index of the opening bracket around it, or -1.
 */

const BLANK = /^(WhiteSpace|LineTerminatorSequence|.*Comment)$/;
/** The reserved words after which a value starts. */
const KEYWORD = /^(return|typeof|case|in|of|void|delete|throw|new|else|do|yield|await|instanceof)$/;

/** @param {Token | undefined} token */
export const isName = (token) => /Identifier/.test(token?.type ?? '') && !KEYWORD.test(token?.text ?? '');

/** @param {Token} token */
export const endsValue = (token) =>
  isName(token) ||
  /^([)\]]|\+\+|--)$/.test(token.text) ||
  /Literal$|^(NoSubstitutionTemplate|TemplateTail)$/.test(token.type);

/** @type {(source: string) => Token[]} */
export function tokenize(source) {
  /** @type {Token[]} */
  const tokens = [];
  /** @type {number[]} */
  const open = [];
  let end = 0;
  for (const { type, value: text } of jsTokens(source, { jsx: false })) {
    end += text.length;
    if (BLANK.test(type)) continue;
    const closes = type === 'Punctuator' ? ')]}'.includes(text) : type === 'TemplateMiddle' || type === 'TemplateTail';
    const opens = type === 'Punctuator' ? '([{'.includes(text) : type === 'TemplateHead' || type === 'TemplateMiddle';
    const partner = closes ? (open.pop() ?? -1) : -1;
    if (partner >= 0) tokens[partner].partner = tokens.length;
    tokens.push({ text, type, start: end - text.length, end, partner, inside: open[open.length - 1] ?? -1 });
    if (opens) open.push(tokens.length - 1);
  }
  return tokens;
}
