// Holds the runtime's source to what `primordials.mjs` can protect from a game, and to 120 columns.
import { simple } from 'acorn-walk';
import { COLLECTIONS, OWNERS, parseModule } from './primordials.mjs';

const LONGEST_LINE = 120;
const BUILT_INS = new Set([...OWNERS, ...COLLECTIONS, 'Function', 'RegExp', 'Proxy', 'Symbol']);
const GLOBAL_OBJECTS = new Set(['window', 'self', 'globalThis', 'scope']);
/** Each of these reads descriptors or `toJSON` from `Object.prototype`, and has a protected twin. */
const TWINS = new Map([
  ['Object.defineProperties', 'Object.defineProperty'],
  ['Object.getOwnPropertyDescriptors', 'Object.getOwnPropertyDescriptor'],
  ['Reflect.defineProperty', 'Object.defineProperty'],
  ['Reflect.getOwnPropertyDescriptor', 'Object.getOwnPropertyDescriptor'],
]);

const isBuiltIn = (node) => node?.type === 'Identifier' && BUILT_INS.has(node.name);

/** Each rule gives what is wrong with a node, or nothing. */
const RULES = {
  ForInStatement: () => '`for…in` lists what a game has added to Object.prototype; loop over Object.entries',
  BinaryExpression: ({ operator }) =>
    operator === 'instanceof' && 'a game can change what `instanceof` says; use language/brands.js',
  VariableDeclarator: ({ init }) => isBuiltIn(init) && `write ${init.name}.name at each use, so that it is taken early`,
  CallExpression: ({ callee, arguments: given }) =>
    callee.object?.name === 'JSON' && given.length > 1 && `JSON.${callee.property.name} takes one argument here`,
  MemberExpression({ object, property, computed }) {
    if (GLOBAL_OBJECTS.has(object.name) && !computed && isBuiltIn(property) && property.name !== 'URL') {
      return `a game may have its own ${property.name}; name it with no \`${object.name}.\`, so that it is taken early`;
    }
    if (!isBuiltIn(object)) return undefined;
    if (computed || property.name === 'prototype') return `only language/ may reach into ${object.name} in this way`;
    const twin = TWINS.get(`${object.name}.${property.name}`);
    return twin && `a game can change what this does; use ${twin}`;
  },
};

/** What in a module that runs beside a game would let the game change it. */
export function unprotectedUses(source) {
  const faults = [];
  const check = (rule) => (node) => {
    const message = rule(node);
    if (message) faults.push({ line: node.loc.start.line, message });
  };
  const tree = parseModule(source);
  const importsOrigin = tree.body.some(({ specifiers }) => specifiers?.some(({ local }) => local.name === 'origin'));
  const Identifier = ({ name }) =>
    name === 'origin' && !importsOrigin && 'the global `origin` is "null" in a sandbox; import it from origin.js';
  const rules = Object.entries({ ...RULES, Identifier });
  simple(tree, Object.fromEntries(rules.map(([type, rule]) => [type, check(rule)])));
  return faults;
}

export const longLines = (source) =>
  source
    .split('\n')
    .flatMap((text, at) => (text.length > LONGEST_LINE ? [{ line: at + 1, message: 'this is over 120 columns' }] : []));
