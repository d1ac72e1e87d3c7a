// Edits the code that a game makes at run time, as `xtask/src/adapt/formats` does a build's scripts.
//
// There is no parser here, so it takes only the forms that tokens show beyond doubt.
import { syntaxOf } from './syntax.js';
import { tokenize } from './tokens.js';

export const HOOKS = '__perennial';
/** Such code may run inside `with`, where a game's own object may answer for every variable. */
const HOOKS_WITHOUT_VARIABLE = `0..${HOOKS}`;
/** For a scope with no runtime, such as a worklet. Each hook stands for its last argument. */
export const IDLE_HOOKS = `Number.prototype.${HOOKS}??=new Proxy({},{get:()=>(...all)=>all.pop()});`;
const MAY_NEED_EDITS = /\b(location|import|from)\b/;
/** Follows each text that an edit adds. It has that text's length, and then what stood there before. */
const MARK = /\/\*~(\d+)(\.?)\*\//g;
/** Its mark comes first, because the text of an arrow function may end with this bracket. */
const CLOSING = '/*~*/)';

/** @typedef {{ start: number, end: number, text: string }} Edit */

/** @type {(source: string, specifier: (name: string) => string) => string} */
export function editCode(source, specifier) {
  if (!MAY_NEED_EDITS.test(source)) return source;
  let edited = '';
  let done = 0;
  for (const { start, end, text } of findEdits(source, specifier).sort((a, b) => a.start - b.start)) {
    edited += source.slice(done, start) + text;
    done = end;
  }
  return edited + source.slice(done);
}

/**
 * Takes the hooks out of a function's text, wherever it was edited.
 * @param {string} text
 */
export function withoutHooks(text) {
  if (!text.includes(HOOKS)) return text;
  let original = '';
  let done = 0;
  for (const { 0: mark, 1: length, 2: replaced, index = 0 } of text.matchAll(MARK)) {
    original += text.slice(done, index - Number(length)) + replaced;
    done = index + mark.length;
  }
  return (original + text.slice(done)).replaceAll(CLOSING, '');
}

/** @type {(source: string, specifier: (name: string) => string) => Edit[]} */
function findEdits(source, specifier) {
  const tokens = tokenize(source);
  const { at, isRead, isAssigned, startOfChain, endOfExpression } = syntaxOf(source, tokens);
  /** @type {Edit[]} */
  const edits = [];
  /** @type {(place: number, text: string) => Edit} */
  const insertion = (place, text) => ({ start: place, end: place, text: `${text}/*~${text.length}*/` });
  /** @type {(opening: string, first: number, last: number) => void} */
  function wrap(opening, first, last) {
    // An outer call goes before the inner ones that start at the same place.
    edits.unshift(insertion(tokens[first].start, ` ${HOOKS_WITHOUT_VARIABLE}.${opening}`));
    edits.push({ start: tokens[last].end, end: tokens[last].end, text: CLOSING });
  }
  /** @type {(objectsEnd: number, next: number) => void} */
  function wrapOwner(objectsEnd, next) {
    const first = startOfChain(objectsEnd);
    if (first !== undefined && at(next) !== '(') wrap('owner(', first, objectsEnd);
  }
  // In a class, `location = 1` may be a field.
  const hasClass = tokens.some(({ text }) => text === 'class');

  tokens.forEach(({ text, type, start, end }, index) => {
    const isMember = at(index - 1) === '.' || at(index - 1) === '?.';
    if (text === 'location' && isMember) {
      if (at(index - 1) === '.') wrapOwner(index - 2, index + 1);
    } else if (text === 'location') {
      const last = !hasClass && isAssigned(index) ? endOfExpression(index + 2) : undefined;
      if (last !== undefined) wrap('assigned(location,', index + 2, last);
      else if (isRead(index)) wrap('seen(', index, index);
    } else if (text === 'import' && !isMember && at(index + 1) === '.' && at(index - 1) !== 'new') {
      wrap('meta(', index, index + 2);
    } else if (text === 'import' && !isMember && at(index + 1) === '(') {
      const last = endOfExpression(index + 2);
      // A body follows the parameter of a method that has this name.
      if (last !== undefined && at(last + 2) !== '{') wrap('specifier(', index + 2, last);
    } else if (type === 'StringLiteral' && /^(from|import)$/.test(at(index - 1))) {
      edits.push({ start: start + 1, end: end - 1, text: specifier(text.slice(1, -1)) });
    } else if (type === 'StringLiteral' && text.slice(1, -1) === 'location' && at(index - 1) + at(index + 1) === '[]') {
      if (tokens[index - 2]?.type === 'IdentifierName' && !/^(var|let|const|get|set|static)$/.test(at(index - 2)))
        wrapOwner(index - 2, index + 2);
    }
  });
  return edits;
}
