// Points a bundle's uses of the language's own functions at the copies that `site/runtime/language/primordials.js` takes
// before the game runs. `list.map(f)` becomes `$map(list, f)`, and `Object.keys` becomes `Object$keys`.
import { parse } from 'acorn';
import { simple } from 'acorn-walk';
import MagicString from 'magic-string';

const isMethod = (owner, name) => typeof Object.getOwnPropertyDescriptor(owner, name).value === 'function';
const methodsOf = ({ prototype }) => Object.getOwnPropertyNames(prototype).filter((name) => isMethod(prototype, name));

/** The names of the methods that `takeMethod` knows. */
export const METHODS = new Set([String, Number, Function, Array, RegExp, Promise].flatMap(methodsOf));
METHODS.delete('constructor');

export const COLLECTIONS = ['Map', 'Set', 'WeakMap', 'WeakSet'];
/** The globals whose own functions are taken, such as `Array.from`. */
export const OWNERS = new Set(
  'Object Reflect Array ArrayBuffer Uint8Array Uint32Array String Number Math JSON Date Promise URL IDBKeyRange'.split(' '),
);
/** These would still look at `Object.prototype`, so the primordials have forms of their own. */
export const REPLACED = new Map([
  ['JSON.stringify', 'stringify'],
  ['Object.defineProperty', 'defineProperty'],
  ['Object.getOwnPropertyDescriptor', 'getOwnPropertyDescriptor'],
]);

export const parseModule = (source) => parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true });

const isStatic = ({ object, property, computed }) =>
  !computed && object.type === 'Identifier' && OWNERS.has(object.name) && /^(?!prototype$)[a-z]/.test(property.name);

const isMethodCall = ({ callee }) =>
  callee.type === 'MemberExpression' &&
  !callee.computed &&
  callee.object.type !== 'Super' &&
  METHODS.has(callee.property.name) &&
  !isStatic(callee);

/** Whether a `?.` at or before this link can cut the chain short. */
function isAfterOptional(node) {
  const earlier = node.type === 'MemberExpression' ? node.object : node.type === 'CallExpression' && node.callee;
  return !!earlier && (node.optional || isAfterOptional(earlier));
}

/** A module that does what the bundle `source` does, and imports the primordials from `primordialsPath`. */
export function withPrimordials(source, primordialsPath) {
  const edited = new MagicString(source);
  const take = (taker, ...args) => `/* @__PURE__ */ primordials.${taker}(${args.join()})`;
  /** By name, the expression that takes each function. */
  const taken = new Map(COLLECTIONS.map((name) => [name, take('takeCollection', `'${name}'`)]));
  simple(parseModule(source), {
    MemberExpression(member) {
      if (!isStatic(member)) return;
      const [owner, name] = [member.object.name, member.property.name];
      const own = REPLACED.get(`${owner}.${name}`);
      taken.set(`${owner}$${name}`, own ? `primordials.${own}` : take('takeStatic', owner, `'${name}'`));
      edited.update(member.object.end, member.property.start, '$');
    },
    CallExpression(call) {
      if (!isMethodCall(call)) return;
      const { property, optional, end } = call.callee;
      if (call.optional) throw new Error(`.${property.name}?.() cannot be protected; test for the method first`);
      const isOptional = isAfterOptional(call);
      const name = `${isOptional ? 'optional' : ''}$${property.name}`;
      taken.set(name, take(isOptional ? 'takeOptionalMethod' : 'takeMethod', `'${property.name}'`));
      const dot = source.lastIndexOf(optional ? '?.' : '.', property.start - 1);
      edited.prependRight(call.start, `${name}(`);
      edited.update(dot, source.indexOf('(', end) + 1, isOptional ? ')?.(' : ', ');
    },
  });
  return [
    `import * as primordials from ${JSON.stringify(primordialsPath)};`,
    'const Proxy = primordials.Proxy;',
    ...[...taken].map(([name, value]) => `const ${name} = ${value};`),
    edited.toString(),
  ].join('\n');
}
