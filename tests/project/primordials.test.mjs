// The bundler protects the runtime's code from a game without changing what it does, and its lint refuses the rest.
import assert from 'node:assert/strict';
import test from 'node:test';
import vm from 'node:vm';
import { buildSync } from 'esbuild';
import { unprotectedUses } from '../../scripts/bundling/lint.mjs';
import { withPrimordials } from '../../scripts/bundling/primordials.mjs';
import { CHECKOUT } from '../support/repository.mjs';

const SOURCE = `globalThis.run = () => {
  const [none, own] = [undefined, { map: (value) => 'own ' + value }];
  const table = new Map([['a', Array.from('xy', (letter) => letter.toUpperCase())]]);
  return JSON.stringify([
    (none ?? [3, 1]).sort().map((n) => n.toFixed(1)).join('|'),
    own.map(...[1]),
    none?.list.map(String).length,
    table.get('a')?.slice(1).length,
    /b/.test('b') && Math.max.call(undefined, 1, 2),
    Object.keys(Object.defineProperty({}, 'key', { value: 1, enumerable: true })),
  ]);
};`;
const GAME = `for (const owner of [Array, Array.prototype, String.prototype, Number.prototype, Map.prototype, JSON, Math]) {
    for (const name of ['from', 'sort', 'map', 'join', 'slice', 'toFixed', 'toUpperCase', 'get', 'set', 'stringify', 'max']) owner[name] = null;
  }
  Object.keys = RegExp.prototype.test = Function.prototype.call = null;
  Object.prototype.toJSON = Object.prototype.get = () => 'the game';`;

test('a bundle gives the same results after a game has replaced what it calls', () => {
  const contents = withPrimordials(SOURCE, './site/runtime/language/primordials.js');
  const [{ text }] = buildSync({ stdin: { contents, resolveDir: CHECKOUT }, bundle: true, write: false }).outputFiles;
  assert.equal(vm.runInNewContext(`${text}; ${GAME}; run()`), vm.runInNewContext(`${SOURCE}; run()`));
  assert.throws(() => vm.runInNewContext(`${SOURCE}; ${GAME}; run()`));
});

test('the lint refuses each use that cannot be protected', () => {
  const refused = [
    'for (const key in table);',
    'value instanceof URL',
    'const { keys } = Object',
    'Array.prototype.slice.call(list)',
    "Object['keys'](table)",
    'window.Map',
    'Object.defineProperties(table, {})',
    'JSON.stringify(table, replacer)',
    'fetch(origin)',
  ];
  assert.deepEqual(refused.filter((code) => unprotectedUses(code).length !== 1), []);
  assert.deepEqual(unprotectedUses(`import { origin } from './origin.js'; fetch(origin); ${SOURCE}`), []);
});
