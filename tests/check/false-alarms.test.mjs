// Sound games that once failed, and browsers that once did not start.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { spawnSync } from 'node:child_process';
import { TOOL } from '../support/repository.mjs';
import { DRAW, IS_MOVED, kinds, page, project, verdicts } from './checked.mjs';

test('games that list their saves, open a pop-up or ask whether a file is there pass', async (t) => {
  const rules = { 'rules.html': '<p>Avoid the mines.' };
  const found = await verdicts(project(t, {
    slots: page(`<script>localStorage.auto = 1; document.write(Object.keys(localStorage), localStorage.length, sessionStorage.length)</script>`),
    button: { ...page(`<h1>Mines</h1><button onclick="window.open('rules.html')">Rules</button>`), ...rules },
    blank: page(`<h1>Mines</h1><button onclick="window.open().document.write('Rules')">Rules</button>`),
    window: { ...page(`<h1>Mines</h1><button onclick="window.open('rules.html', 'rules', 'width=300,height=200')">Rules</button>`), ...rules },
    rewritten: page(`<h1>Mines</h1><button onclick="document.open().write('Rules')">Rules</button>`),
    head: { ...page(`<script>fetch('a.raw', { method: 'HEAD' }).then(({ ok }) => fetch(ok ? 'a.raw' : 'a.txt')).then((it) => it.text()).then((it) => document.body.append(it))</script>`), 'a.txt': 'rooms' },
    accent: { ...page(`<p>Menu<script>fetch('caf\u00e9.txt').then((it) => it.text()).then((it) => document.body.append(it))</script>`), 'cafe\u0301.txt': 'open' },
    dice: page(`<p>Dice<script>localStorage.rolls = 1; onload = () => setTimeout(() => document.body.append((localStorage.rolls = Math.random()))); document.write(Math.random())</script>`),
    online: page(`<canvas id=view width=900 height=560></canvas><script>const pen = view.getContext('2d'); pen.fillRect(9, 9, 9, 9);
      new WebSocket(origin.replace('http', 'ws') + '/api/relay').onopen = () => pen.fillRect(${IS_MOVED} ? 200 : 100, 99, 60, 60)</script>`),
    undeclared: { 'index.html': `<!-- ${'-+'.repeat(40_000)} --><p>Wood 🌲` },
    routed: page(`<p>Menu<script>sessionStorage.starts += 'I'; onhashchange = () => history.pushState(0, '', '/play')</script>`),
    hosted: page(`${DRAW}<script src=/_vercel/insights/script.js></script>`),
    // The copy's answer comes within the step that asked for it, as a cached file's may.
    quick: page(`<p>Menu<script>const loaded = () => requestAnimationFrame((time) => document.body.append(time)), { port1, port2 } = new MessageChannel();
      port1.onmessage = loaded;
      setTimeout(() => (fetch('').then(() => ${IS_MOVED} || loaded()), ${IS_MOVED} && port2.postMessage(0)))</script>`),
    field: page(`<input autofocus value=Ann><script>document.write(location.host)</script>`),
  }), 'slots', 'button', 'blank', 'window', 'rewritten', 'head', 'accent', 'dice', 'online', 'undeclared', 'routed', 'hosted', 'quick', 'field');
  assert.deepEqual(Object.values(found).flatMap(({ faults }) => faults), []);
  assert.deepEqual(kinds(found.head.warnings), ['failed_request game']);
});

test("a local copy that the page's integrity value blocks is a fault of ours", async (t) => {
  const integrity = `sha256-${createHash('sha256').update('the real one').digest('base64')}`;
  const game = page(`${DRAW}<script src="https://cdn.example.com/sound.js" integrity="${integrity}" crossorigin></script>`);
  const settings = '[versions.v1.local_copies]\n"https://cdn.example.com/sound.js" = "sound.js"';
  const { v1 } = await verdicts(project(t, { v1: game }, { ...page('today'), 'sound.js': '// another', 'perennial.toml': settings }), 'v1');
  assert.ok(v1.faults.some(({ cause, message }) => cause === 'perennial' && message.includes('integrity')), JSON.stringify(v1));
});

test('JSON in a .js file draws no warning', (t) => {
  const repository = project(t, {}, { ...page('today'), 'data.js': '\ufeff{"project": [1, {"a": 2}], "b": 3}', 'broken.js': 'var = 1' });
  assert.deepEqual(repository.tool('build-site').stderr.match(/\w+\.js may keep/g), ['broken.js may keep']);
});

test('each browser is tried in turn, and one with a temporary folder of its own is found by its log', (t) => {
  const repository = project(t, { v1: page(DRAW) });
  const [programs, chromium] = [path.join(repository.outside, 'bin'), repository.run('which', 'chromium').stdout.trim()];
  const install = (name, script) => fs.writeFileSync(path.join(programs, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
  const checked = (env) => spawnSync(TOOL, ['check', 'v1'], { cwd: repository.root, encoding: 'utf8', env: { ...process.env, ...env } });
  fs.mkdirSync(programs);
  install('chromium', 'echo "FATAL: No usable sandbox!" >&2; echo "Trace/breakpoint trap" >&2; exit 1');
  install('chromium-browser', `exec ${chromium} "$@" --user-data-dir=${path.join(repository.outside, 'private')}`);
  assert.equal(checked({ PATH: `${programs}:${process.env.PATH}` }).stdout, '/v1/ ok\n');
  assert.match(checked({ PERENNIAL_CHROMIUM: path.join(programs, 'chromium') }).stderr, /did not start:\s+\S+chromium: FATAL: No usable sandbox/);
});
