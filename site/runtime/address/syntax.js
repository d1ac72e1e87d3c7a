// What the tokens around a word show of its place in the code. Each answer is given only where it is beyond doubt.
import { endsValue, isName } from './tokens.js';

/** @typedef {import('./tokens.js').Token} Token */

const BINARY_OPERATOR = /^([!=]==?|[<>]=?|&&|\|\||\?\?|\?|\+|instanceof)$/;
const STARTS_STATEMENT = /^(if|while|for|with|switch|catch|function)$/;
/** After a closing bracket, each of these shows that the brackets may hold parameters or a pattern. */
const FOLLOWS_BINDINGS = /^(\{|=>|=|of|in)$/;

/**
 * @param {string} source
 * @param {Token[]} tokens
 */
export function syntaxOf(source, tokens) {
  const at = (/** @type {number} */ index) => tokens[index]?.text ?? '';

  /**
   * Whether the list that `opening` starts holds values, such as a call's arguments, and not names that are bound.
   * @type {(opening: number) => boolean}
   */
  function holdsValues(opening) {
    if (opening < 0) return true;
    if (/^(if|while|with|switch)$/.test(at(opening - 1))) return true;
    const isBound = FOLLOWS_BINDINGS.test(at(tokens[opening].partner + 1)) || /^(var|let|const)$/.test(at(opening - 1));
    if (isBound || at(opening) === '(') return !isBound;
    // A pattern may be part of a larger one. A block ends the search, and is never followed as bindings are.
    const isPart = /^[([{,:]$|^\.\.\.$/.test(at(opening - 1));
    return !isPart || holdsValues(tokens[opening].inside);
  }

  return {
    at,

    /**
     * Whether the variable at `index` is read for its value.
     * @param {number} index
     */
    isRead(index) {
      const [before, after] = [at(index - 1), at(index + 1)];
      if (before === 'new' || /^(=|=>|\(|\+\+|--|[^=!<>]+=)$/.test(after)) return false;
      if (/^(\.|\?\.|\[)$/.test(after) || BINARY_OPERATOR.test(after) || BINARY_OPERATOR.test(before)) return true;
      if (/^(return|=|=>|in)$|\$\{$/.test(before)) return true;
      const { inside } = tokens[index];
      const isItem = /^[([,]$/.test(before) && /^[)\],]$/.test(after) && /^[([]$/.test(at(inside));
      const isAfterColon = before === ':' && /^[)\]},;]?$/.test(after);
      return (isItem || isAfterColon) && at(inside - 1) !== 'for' && holdsValues(inside);
    },

    /** @param {number} index */
    isAssigned(index) {
      const before = at(index - 1);
      const startsBlock = before === '{' && /^(\)|=>|else)$/.test(at(index - 2));
      return at(index + 1) === '=' && (startsBlock || /^(|;|\}|\)|else|=>)$/.test(before));
    },

    /**
     * Where the `a.b[c].d()` that ends at `last` starts, if it is a whole expression.
     * @type {(last: number) => number | undefined}
     */
    startOfChain(last) {
      let first = last;
      for (;;) {
        if (isName(tokens[first]) && at(first - 1) === '.') first -= 2;
        else if (/^[)\]]$/.test(at(first)) && tokens[first].partner >= 0) {
          first = tokens[first].partner;
          if (!isName(tokens[first - 1]) && at(first - 1) !== ']') break;
          first -= 1;
        } else if (isName(tokens[first])) break;
        else return undefined;
      }
      const isKeyword = /^(super|import|async)$/.test(at(first)) || STARTS_STATEMENT.test(at(first));
      // A bracket after a value or a function may be a call, and then the chain starts earlier.
      const mayBeCall = !isName(tokens[first]) && first > 0 && (endsValue(tokens[first - 1]) || at(first - 1) === '}');
      const isPartOfMore = /^(new|\?\.|delete)$/.test(at(first - 1));
      return isPartOfMore || isKeyword || mayBeCall ? undefined : first;
    },

    /**
     * The last token of the expression that starts at `first`.
     * @type {(first: number) => number | undefined}
     */
    endOfExpression(first) {
      let index = first;
      for (; index < tokens.length && !/^[,;)\]}]/.test(at(index)); index += 1) {
        const [before, token] = [tokens[index - 1], tokens[index]];
        // The end of a line may end the statement.
        if (endsValue(before) && source.slice(before.end, token.start).includes('\n')) {
          if (!isName(token) && token.text !== 'else') return undefined;
          break;
        }
        while (tokens[index].partner > index) index = tokens[index].partner;
        if (at(index) === '}' && isName(tokens[index + 1])) return undefined;
      }
      return index > first && at(first) !== '...' ? index - 1 : undefined;
    },
  };
}
