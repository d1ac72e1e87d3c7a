// Games that are one canvas: what `check` sees in the picture, and how far it gets.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { check, IS_MOVED, kinds, page, project, verdicts } from './checked.mjs';

const CANVAS = '<canvas id=view width=900 height=560></canvas>';

/** A title with a button low on the right, or one that waits for `key`. Behind it the arrows move a ship. */
const arcade = ({ ship = `'#fff'`, key = '', more = '' } = {}) =>
  page(`${CANVAS}<script>const pen = view.getContext('2d'), box = (colour, ...place) => ((pen.fillStyle = colour), pen.fillRect(...place));
    let plays = false, x = 100, right = false;
    view.onmousedown = ({ offsetX, offsetY }) => (plays ||= !'${key}' && offsetX > 600 && offsetX < 780 && offsetY > 420 && offsetY < 480);
    onkeydown = onkeyup = ({ type, code }) => { plays ||= code === '${key}'; if (code === 'ArrowRight') right = type === 'keydown'; };
    (function frame(time) {
      box(plays ? '#053' : '#224', 0, 0, 900, 560);
      if (plays) box(${ship}, (x += right ? 5 : 0), 300, 60, 60);
      else for (let bar = 0; bar < 6; bar += 1) box('#fc0', 610 + 28 * bar, 430, 14, 40), box(time % 1000 < 500 ? '#f00' : '#224', 60, 60, 40, 40);
      ${more}
      requestAnimationFrame(frame);
    })(0)</script>`);

test('it finds the way into play, and compares the pictures there', async (t) => {
  const repository = project(t, {
    button: arcade(),
    key: arcade({ key: 'Space' }),
    locked: arcade({ key: 'KeyQ' }),
    swapped: arcade({ ship: `${IS_MOVED} ? '#c33' : '#fff'` }),
    // A worker's random numbers are seeded, but its clock is real.
    noisy: { 'sky.js': 'postMessage(Date.now())', ...arcade({ more: `window.sky ??= Object.assign(new Worker('sky.js'), { onmessage: ({ data }) => (window.hue = data) }); for (let bit = 0; bit < 12; bit += 1) box((window.hue >> bit) & 1 ? '#f0f' : '#0f0', 700 + 8 * (bit % 4), 20 + 8 * (bit >> 2), 8, 8)` }) },
  });
  const report = path.join(repository.outside, 'report.html');
  const found = await verdicts(repository, 'button', 'key', 'locked', 'swapped', 'noisy', '--report', report);
  const summary = (name) => [found[name].reached, kinds(found[name].faults)];
  assert.deepEqual(['button', 'key', 'locked', 'noisy', 'swapped'].map(summary), [['play', []], ['play', []], ['title_only', []], ['play', []], ['play', ['differs perennial']]]);

  const [{ message, screenshots }] = found.swapped.faults;
  const [width, height, left, top] = message.match(/^after clicking at .*the picture differs .* (\d+) × (\d+) pixels at (\d+), (\d+)/).slice(1).map(Number);
  assert.ok(left <= 108 && left + width >= 168 && top <= 308 && top + height >= 368 && width * height < 100 * 100, message);
  assert.ok(fs.readFileSync(report, 'utf8').includes(fs.readFileSync(screenshots.difference, 'base64')));
  assert.match((await check(repository, 'locked')).stderr, /title screen only/);

  const pictureOf = (name) => fs.readFileSync(path.join(repository.root, `archive/_pictures/${name}.jpg`));
  assert.deepEqual(pictureOf('button'), fs.readFileSync(found.button.screens.find(({ after }) => after.startsWith('steering')).version));
  assert.equal(fs.existsSync(path.join(repository.root, 'archive/_pictures/swapped.jpg')), false);
});

test('it finds a small button among sprites or under a footer, comes back from the credits, and knows a game with a splash screen and no title', async (t) => {
  const game = (draw, input, { height = 560, below = '' } = {}) =>
    page(`<canvas id=view width=900 height=${height}></canvas>${below}<script>
      const pen = view.getContext('2d'), box = (colour, ...place) => ((pen.fillStyle = colour), pen.fillRect(...place));
      const bars = (x, y, tall) => { for (let bar = 0; bar < 5; bar += 1) box('#fff', x + 14 * bar, y, 7, tall); };
      let scene = 'title', x = 100, key;
      onkeydown = onkeyup = ({ type, code }) => { if (code.startsWith('Arrow')) key = type === 'keydown' && code; };
      view.onmousedown = ({ offsetX, offsetY }) => { const at = (x, y) => Math.abs(offsetX - x - 32) < 45 && Math.abs(offsetY - y - 8) < 36; ${input} };
      (function frame() {
        box({ title: '#224', play: '#053', credits: '#a50' }[scene], 0, 0, 900, ${height});
        if (scene === 'play') box('#fff', (x += key === 'ArrowRight' ? 5 : 0), ${height / 2}, 80, 80);
        if (scene === 'title') { ${draw} }
        requestAnimationFrame(frame);
      })()</script>`);
  const games = {
    corner: game('for (let n = 0; n < 10; n += 1) bars(60 + 80 * n, 180 + 130 * (n % 2), 120); bars(810, 520, 16)', `if (at(810, 520)) scene = 'play'`),
    low: game('bars(420, 1100, 16)', `if (at(420, 1100)) scene = 'play'`, { height: 1200, below: '<p style="position: absolute; top: 1090px; width: 100%; height: 60px">Made at home' }),
    credits: game('bars(420, 380, 16); bars(100, 100, 16)', `scene = scene === 'credits' ? 'title' : at(420, 380) ? 'credits' : at(100, 100) ? 'play' : scene`),
    paddle: game(`performance.now() < 4800 ? box('#888', 100, 100, 700, 360) : box('#fff', 40, 200 + (x -= key === 'ArrowUp' ? 8 : 0), 30, 120)`, ''),
  };
  const found = await verdicts(project(t, games), ...Object.keys(games));
  const failed = Object.values(found).filter(({ reached, faults }) => reached !== 'play' || faults.length);
  assert.deepEqual(failed.map(({ name, screens, faults, warnings }) => [name, screens.map(({ after }) => after), kinds([...faults, ...warnings])]), []);
});

test('a dead canvas or a plug-in is a fault that quotes the cause, and is no picture for the gallery', async (t) => {
  const engine = (code) => page(`<h1>Marsh</h1><button onclick="this.textContent += '!'">Mute</button>${CANVAS}<script>${code}</script>`);
  const repository = project(t, {
    logged: engine(`view.getContext('webgl'); console.log('Error: the pack is damaged')`),
    cleared: engine(`const gl = view.getContext('webgl'); gl.clearColor(0, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT); alert('No data')`),
    still: page(`${CANVAS}<script>view.getContext('2d').fillRect(9, 9, 90, 9); alert('An error occurred')</script>`),
    black: page(`<body bgcolor=black>Unseen<script>boot()</script>`),
    flash: page('<h1>Ponds</h1><object width=640 height=480 data=ponds.swf type=application/x-shockwave-flash></object>'),
    confetti: page(`<h1>Words</h1><button onclick="this.remove()">Play</button><canvas style="position: fixed; inset: 0; width: 100%; height: 100%; pointer-events: none"></canvas><script>console.error('No sound')</script>`),
  });
  const found = await verdicts(repository, 'logged', 'cleared', 'still', 'black', 'flash', 'confetti');
  const said = (name) => found[name].faults.find(({ kind }) => kind === 'not_started')?.message.replace(', as in the original', '');
  assert.deepEqual(['logged', 'cleared', 'still', 'black', 'flash'].map(said), [
    'its canvas never draws after "Error: the pack is damaged"',
    'its canvas never draws after "No data"',
    'nothing moves or answers after the alert "An error occurred"',
    'the page stays blank',
    'it needs Flash, which no browser plays',
  ]);
  assert.deepEqual(found.confetti.faults, []);
  assert.deepEqual(fs.readdirSync(path.join(repository.root, 'archive/_pictures')), ['confetti.jpg']);
});

test("a worker that draws keeps the game's time, so its pictures can be compared", async (t) => {
  const game = (colour) => ({
    ...page(`${CANVAS}<script>const canvas = view.transferControlToOffscreen(); new Worker('draw.js').postMessage([canvas, ${colour}], [canvas])</script>`),
    'draw.js': `onmessage = ({ data: [canvas, red] }) => {
      const gl = canvas.getContext('webgl'); gl.enable(gl.SCISSOR_TEST);
      const box = (colour, ...place) => (gl.clearColor(...colour, 1), gl.scissor(...place), gl.clear(gl.COLOR_BUFFER_BIT));
      (function frame(time) { box([0, 0, 0.3], 0, 0, 900, 560); box([red, 1, 0], (time / 7) % 800, 200, 90, 90); requestAnimationFrame(frame); })(0);
    }`,
  });
  const found = await verdicts(project(t, { same: game(1), other: game(`+${IS_MOVED}`) }), 'same', 'other');
  assert.deepEqual([found.same.faults, kinds(found.other.faults)], [[], ['differs perennial']]);
});
