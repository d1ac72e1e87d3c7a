// Whatever a game does to the language's own objects, its storage and its URLs work, at the root and frozen.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { page, scenario, until } from '../isolation/scenario.mjs';
import { CHECKOUT } from '../support/repository.mjs';

const fromNpm = (file) => fs.readFileSync(path.join(CHECKOUT, 'node_modules', file), 'utf8');

/** Breaks every function of the language but those that it calls itself, and gives all objects misleading members. */
function breakTheLanguage() {
  const { defineProperty, getOwnPropertyNames, getOwnPropertyDescriptor } = Object;
  const broken = () => {
    throw new Error('a function that the game has replaced was called');
  };
  const kinds = [Array, String, Number, Function, RegExp, Promise, Map, Set, WeakMap, WeakSet, Date, Object];
  const owners = [...kinds.flatMap((kind) => [kind, kind.prototype]), JSON, Math, Reflect];
  const isKept = (name) => /^(constructor|then|exec|toString|valueOf)$/.test(name);
  const methods = owners.flatMap((owner) =>
    getOwnPropertyNames(owner)
      .filter((name) => !isKept(name) && typeof getOwnPropertyDescriptor(owner, name).value === 'function')
      // `Promise.all` calls this one.
      .filter((name) => owner !== Promise || name !== 'resolve')
      .map((name) => ({ owner, name })),
  );
  for (const { owner, name } of methods) owner[name] = broken;
  Function.prototype.toString = broken;
  for (const name of ['toJSON', 'clone', 'find', 'get', 'set', 'has', 'apply', 'read', 'write', 'page', 'worker']) {
    defineProperty(Object.prototype, name, { __proto__: null, value: broken, writable: true });
  }
  Object.prototype.listed = 1;
  for (const name of ['Map', 'Set', 'WeakMap', 'Proxy', 'Reflect', 'JSON', 'URL', 'origin']) window[name] = {};
}

const TOOLKITS = {
  MooTools: fromNpm('mootools/lib/mootools-core-1.5.2-server.js'),
  'Prototype.js': fromNpm('prototype-js-core/prototype.js'),
  Sugar: `${fromNpm('sugar/dist/sugar.js')};Sugar.extend({ objectPrototype: true })`,
  'a game that breaks every built-in function': `(${breakTheLanguage})()`,
};

/** It calls no function of the language. It tells the host what it found, since a driver needs those functions too. */
async function play() {
  const heard = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve));
  let found = `visit ${localStorage.getItem('visits')}`;
  try {
    const visits = +localStorage.visits || 0;
    addEventListener('beforeunload', () => void (localStorage.left = 1));
    addEventListener('pagehide', () => void (localStorage.visits = visits + 1));
    for (const storage of [localStorage, sessionStorage]) {
      storage.clear();
      storage.setItem('a', 1);
      storage.b = 2;
      storage.removeItem('a');
      found += ` ${storage.length} ${storage.key(0)} ${storage.b} ${'a' in storage}`;
    }
    found += ` ${document.cookie}`;
    document.cookie = 'sound=on; path=/; max-age=999';
    const opening = indexedDB.open('saves');
    await heard(opening, 'success');
    found += ` ${opening.result.name} ${(await indexedDB.databases()).length}`;

    found += ` ${location.pathname} ${new Function('return location.pathname')()} ${await (await fetch('/level.txt')).text()}`;
    const request = new XMLHttpRequest();
    request.open('GET', '/menu.html');
    request.send();
    await heard(request, 'load');
    document.body.innerHTML = request.responseText;
    const picture = document.querySelector('img[src="/ship.svg"]');
    picture.style.background = 'url(/ship.svg)';
    await picture.decode();
    found += ` ${picture.naturalWidth} ${picture.getAttribute('src')}`;
    found += ` ${document.body.appendChild(document.createElement('iframe')).contentWindow.localStorage.b}`;
    const code = `fetch("${location.origin}/level.txt").then((reply) => reply.text()).then(postMessage)`;
    for (const script of ['/worker.js', webkitURL.createObjectURL(new Blob([code]))]) {
      found += ` ${(await heard(new Worker(script), 'message')).data}`;
    }
  } catch (error) {
    found += ` ${error.message} ${error.stack}`;
  }
  await fetch(`/api/found/${encodeURIComponent(found)}`);
  if (!location.search) location.href = '/?again';
}

const game = (toolkit, name, width) => ({
  'index.html': page('<script src="/toolkit.js"></script><script src="/game.js"></script>'),
  'toolkit.js': toolkit,
  'game.js': `onload = () => setTimeout(${play})`,
  'worker.js': 'fetch("/level.txt").then((reply) => reply.text()).then(postMessage)',
  'level.txt': name,
  'menu.html': '<img src="/ship.svg">',
  'ship.svg': `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="1"/>`,
});

for (const [name, toolkit] of Object.entries(TOOLKITS)) {
  const games = { old: game(toolkit, 'old', 1), current: game(toolkit, 'new', 2), settings: '[versions.v1]\ninherit = false' };
  scenario(`storage and URLs work beside ${name}`, games, async ({ host, context }) => {
    for (const [place, level, width] of [['v1/', 'old', 1], ['', 'new', 2]]) {
      host.requests.length = 0;
      await (await context.newPage()).evaluate(`void setTimeout(() => (location.href = '${host.url}${place}'))`);
      const found = () => host.requests.flatMap((asked) => /^\/api\/found\/([^]*)/.exec(asked)?.[1] ?? []);
      await until(() => found().length === 2);
      const expected = (visits, cookie) =>
        `visit ${visits} 1 b 2 false 1 b 2 false ${cookie} saves 1 / / ${level} ${width} /ship.svg 2 ${level} ${level}`;
      assert.deepEqual(found(), [expected(null, ''), expected(1, 'sound=on')]);
    }
  });

  if (!name.includes(' ')) {
    const idle = { 'index.html': page('<script src="toolkit.js"></script><script>var Map, URL, origin = {}</script>'), 'toolkit.js': toolkit };
    scenario(`the switcher opens beside ${name}`, { old: idle, current: idle, only: 'chromium' }, async ({ today }) => {
      for (const place of ['', 'v1/']) {
        const tab = await today(place);
        const inSwitcher = (code) => tab.evaluate(`document.querySelector('perennial-switcher')?.shadowRoot.${code}`);
        await until(() => inSwitcher(`querySelector('a').text`));
        await inSwitcher(`querySelector('a').click()`);
        await until(async () => (await inSwitcher(`querySelectorAll('div a').length`)) === 4);
      }
    });
  }
}
