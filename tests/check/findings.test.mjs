// What `check` finds in a browser, whose it says that is, and what it lets pass.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { DRAW, IS_MOVED, kinds, page, project, RANDOM_GAME, verdicts } from './checked.mjs';

const whenMoved = (code) => page(`${DRAW}<p>menu</p><script>if (${IS_MOVED}) { ${code} }</script>`);

test('a version that differs from its original fails, and the fault is ours', async (t) => {
  const found = await verdicts(project(t, {
    text: whenMoved(`document.querySelector('p').textContent = 'not found'`),
    canvas: whenMoved(`document.querySelector('canvas').width = 300`),
    saves: whenMoved(`localStorage.slot = 'other'`),
    error: whenMoved(`throw new Error('moved')`),
    request: { ...page(`${DRAW}<script>${IS_MOVED} || fetch('music.txt')</script>`), 'music.txt': '' },
    later: page(`<button onclick='this.textContent = ${IS_MOVED} ? "lost" : "board"'>Play</button>`),
  }), 'text', 'canvas', 'saves', 'error', 'request', 'later');
  const difference = (name) => found[name].faults.find(({ kind }) => kind === 'differs');
  assert.deepEqual(Object.keys(found).toSorted().map((name) => [name, difference(name)?.cause, difference(name)?.message]), [
    ['canvas', 'perennial', 'after opening the game, the original has the canvas `canvas, drawn`, and the site has `canvas, empty`'],
    ['error', 'perennial', 'after pressing some keys, only the site has this: Error: moved'],
    ['later', 'perennial', 'after pressing "Play", the original has the text `board`, and the site has `lost`'],
    ['request', 'perennial', 'after opening the game, the original loads `music.txt`, and the site does not'],
    ['saves', 'perennial', 'after opening the game, the site has the saved value `localStorage slot = other`, and the original does not'],
    ['text', 'perennial', 'after opening the game, the original has the text `menu`, and the site has `not found`'],
  ]);
  assert.deepEqual(kinds(found.error.faults), ['page_error perennial', 'differs perennial']);
  const { original, version } = difference('text').screenshots;
  assert.notDeepEqual(fs.readFileSync(original), fs.readFileSync(version));
});

test('a game that does not start fails although its original does the same', async (t) => {
  const found = await verdicts(project(t, {
    template: page('<noscript>Turn on JavaScript</noscript><div id=root></div>'),
    loader: page(`<p>Loading…</p><script>fetch('level.json').then((reply) => reply.json()).then(() => (document.body.textContent = 'go'))</script>`),
    painted: page(`<canvas></canvas><script>document.querySelector('canvas').getContext('2d').fillText('Loading 40%', 9, 9); boot()</script>`),
    unbuilt: page('<app-root>Loading...</app-root>'),
    reloading: page(`${DRAW}<script>onload = () => location.reload()</script>`),
    library: page(`<h1>Ships</h1><script src="https://cdn.example.com/jquery.js"></script><script>$(() => {})</script>`),
  }));
  assert.deepEqual(kinds(found.template.faults), ['not_started game']);
  assert.match(found.template.faults[0].remedy, /the recipe is likely wrong/);
  assert.deepEqual(kinds(found.loader.faults), ['failed_request game', 'page_error game', 'not_started game']);
  assert.match(found.loader.faults[2].remedy, /^level.json is missing/);
  assert.match(found.painted.faults.at(-1).message, /stays on its loading screen \("Loading 40%"\)/);
  assert.match(found.unbuilt.faults[0].remedy, /^the recipe is likely wrong/);
  assert.match(found.reloading.faults.at(-1).message, /reloads itself over and over/);
  assert.deepEqual(kinds(found.library.faults), ['outside_host game', 'page_error game', 'not_started game']);
  assert.match(found.library.faults[2].remedy, /jquery.js: name a copy in `local_copies`/);
});

test('a game that starts passes, with warnings for what its original has too', async (t) => {
  const found = await verdicts(project(t, {
    random: RANDOM_GAME,
    tracked: page(`<link rel=stylesheet href="https://fonts.example.com/a.css"><script src="https://stats.example.com/a.js"></script>${DRAW}<script>track()</script>`),
    app: page(`<script src=cordova.js></script><script src=livereload.js></script>${DRAW}`),
    slow: page(`<p>Loading…</p><script>setTimeout(() => (document.querySelector('p').textContent = 'menu'), 20_000); track()</script>`),
    offline: { ...page(`${DRAW}<script>navigator.serviceWorker.register('sw.js').then((it) => it.installing && document.body.append('Ready for offline play'))</script>`), 'sw.js': `self.addEventListener('install', () => self.skipWaiting())` },
    copied: page(`<script src="https://cdn.example.com/engine.js"></script><script>document.write(ENGINE)</script>`),
    waiting: page(`${DRAW}<script>for (const end = Date.now() + 50; Date.now() < end; ); class Map {} (function poll() { fetch('/api/health').then(poll) })()</script>`),
  }, {
    ...page('today'),
    'vendor/engine.js': 'var ENGINE = "running"',
    'perennial.toml': '[versions.copied.local_copies]\n"https://cdn.example.com/engine.js" = "vendor/engine.js"',
  }));
  assert.deepEqual(Object.values(found).flatMap(({ faults }) => faults), []);
  assert.deepEqual(kinds(found.tracked.warnings), ['outside_host game', 'outside_host game', 'page_error game']);
  assert.deepEqual([found.random.warnings, found.copied.warnings, found.offline.warnings], [[], [], []]);
});

test('a missing file and an escaped write are faults, named with their place and remedy', async (t) => {
  const { v1 } = await verdicts(project(t, {
    v1: {
      ...page(`${DRAW}<script src=game.js></script><iframe src=escape.xml></iframe>`),
      'game.js': `onkeydown = ({ key }) => key === 'ArrowLeft' && new Worker('worker.js')`,
      'worker.js': `fetch('ship.png')`,
      // A document that is not taken for a page, and so gets no runtime.
      'escape.xml': '<svg xmlns="http://www.w3.org/2000/svg"><script>sessionStorage.clear(); caches.open("best")</script></svg>',
    },
  }), 'v1');
  assert.deepEqual(v1.faults.map(({ kind, cause, file, message }) => [kind, cause, file, message]), [
    ['failed_request', 'game', '/v1/worker.js', '/v1/ship.png answered 404'],
    ['outside_storage', 'perennial', null, 'it cleared all of sessionStorage, outside its own storage'],
    ['outside_storage', 'perennial', null, 'it wrote the cache "best", outside its own storage'],
  ]);
  assert.match(v1.faults[0].remedy, /add the file to the build/);
});
