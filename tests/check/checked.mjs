// Small games, frozen and checked. One run takes many games, since starting the browser is much of its time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { Repository, TOOL } from '../support/repository.mjs';

export const page = (body) => ({ 'index.html': `<!doctype html><meta charset=utf-8><body>${body}` });
export const DRAW = `<canvas></canvas><script>document.querySelector('canvas').getContext('2d').fillRect(9, 9, 9, 9)</script>`;
/** The real address, as any game can read it from a stack trace. */
export const IS_MOVED = `/:\\d+\\/[a-z]+\\//.test(new Error().stack)`;

export async function check(repository, ...flags) {
  const child = spawn(TOOL, ['check', ...flags], { cwd: repository.root });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status };
}

/** A project with each of `games` frozen under its name. */
export function project(t, games, today = page('today')) {
  const repository = new Repository(t);
  const names = Object.keys(games);
  for (const [at, name] of names.entries()) repository.release(`v${at + 1}.0.0`, games[name]);
  repository.release('v99.0.0', today);
  for (const [at, name] of names.entries()) repository.tool('archive', `v${at + 1}.0.0`, '--as', name);
  return repository;
}

/** The verdicts of `--json` by name, with today's game as `today`. */
export async function verdicts(repository, ...flags) {
  const { stdout, stderr, status } = await check(repository, '--json', ...flags);
  if (!stdout) throw new Error(stderr);
  const { ok, versions } = JSON.parse(stdout);
  if (ok !== (status === 0)) throw new Error(`"ok" is ${ok}, and the exit status ${status}`);
  return Object.fromEntries(versions.map((verdict) => [verdict.name ?? 'today', verdict]));
}

export const kinds = (findings) => findings.map(({ kind, cause }) => `${kind} ${cause}`);

/** Animated, and random in its page and in a worker. Its worker also reports the real time. */
export const RANDOM_GAME = {
  ...page('<h1></h1><p></p><ul></ul><button>Play</button><canvas></canvas><script src=game.js></script>'),
  'game.js': `const [title, time, list, button, canvas] = document.body.children, pen = canvas.getContext('2d');
    const word = () => Math.random().toString(36).slice(2);
    title.textContent = localStorage.id ??= crypto.randomUUID();
    new Worker('dice.js').onmessage = ({ data }) => (time.textContent = data);
    button.onclick = () => setInterval(() => {
      const item = list.appendChild(Object.assign(document.createElement('li'), { className: word(), textContent: word() + Date.now() }));
      item.animate({ opacity: [1, 0] }, 300 + Math.random() * 900).onfinish = () => item.remove();
    }, 250);
    (function frame() { pen.clearRect(0, 0, 300, 150); pen.fillText(word(), Math.random() * 200, 50); requestAnimationFrame(frame); })();`,
  'dice.js': 'postMessage(`rolled ${Math.random().toString(36)} at ${Date.now()}`)',
};
