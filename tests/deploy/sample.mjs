// A site that needs every kind of rule from its host, and what `serve` answers for it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { ask } from '../serve/http.mjs';
import { Repository, writeFiles } from '../support/repository.mjs';

const EMPTY_WASM = Buffer.from('0061736d01000000', 'hex');

const game = (name) => ({
  'index.html': `<!doctype html><title>${name}</title><script type=module src="/assets/main.3f9c2ab1.js"></script>`,
  'assets/main.3f9c2ab1.js': `await WebAssembly.instantiateStreaming(fetch('/Build/game.wasm.br'));
    document.body.textContent = [await (await fetch('/Build/game.data.gz')).text(), crossOriginIsolated];`,
  'assets/hero.a1b2c3d4.png': name,
  'assets/foe.a1b2c3d5.png': name,
  'art (old)+/"hé" $1.a1b2c3d4.png': name,
  'art (old)+/sky.png': name,
  'Build/game.wasm.br': zlib.brotliCompressSync(EMPTY_WASM),
  'Build/game.data.gz': zlib.gzipSync(name),
  'Build/levels.json.gz': zlib.gzipSync('[]'),
  'editor/index.html': `<!doctype html><title>${name} editor</title>`,
  'about.html': `<!doctype html><title>about ${name}</title>`,
});

/** An old game, which unpacks its own files and loads from places that some hosts leave out. */
const OLD_GAME = {
  'index.html': `<!doctype html><title>old</title><script src="node_modules/a/a.js"></script><script src="node_modules/a/node_modules/b/b.js"></script>
    <script type=module>const unpack = async (url) => new Response((await fetch(url)).body.pipeThrough(new DecompressionStream('gzip')));
    await WebAssembly.instantiate(await (await unpack('x.wasm.gz')).arrayBuffer());
    document.body.textContent = [await (await unpack('x.data.gz')).text(), a, b];</script>`,
  'node_modules/a/a.js': 'var a = 1;',
  'node_modules/a/node_modules/b/b.js': 'var b = 2;',
  'notes/C#4?.txt': 'sharp',
  'x.wasm.gz': zlib.gzipSync(EMPTY_WASM),
  'x.data.gz': zlib.gzipSync('unpacked'),
};
const TODAYS_OWN = { 'functions/score.js': 'var score;', 'public/logo.txt': 'logo' };

/**
 * v0.1 is the old game, and v0.3 is plain. v1, alias `classic`, is a threaded single-page app.
 * `today` holds more settings for today's game.
 */
export function sampleRepository(t, { base = '/', today = '', host = 'other', sharesFiles = false } = {}) {
  const repository = new Repository(t);
  const settings = `base = "${base}"\nshare_files = ${sharesFiles}\ndeploy.host = "${host}"\n[versions.v1]\nfallback = "index.html"\ncross_origin_isolated = true`;
  for (const tag of ['v0.3.0', 'v1.0.0']) {
    repository.release(tag, { ...game(tag), 'perennial.toml': settings });
    repository.tool('archive', tag);
  }
  writeFiles(path.join(repository.outside, 'old'), OLD_GAME);
  repository.tool('archive', 'v0.1.0', '--from', '../old');
  repository.tool('alias', 'v1', 'classic');
  repository.release('v2.0.0', { ...game('v2.0.0'), ...TODAYS_OWN, 'perennial.toml': `${settings}\n[build]\n${today}` });
  return repository;
}

/** The URL of each of the games' files, from the site's base. */
export function gameUrls() {
  const urls = Object.keys(game('')).map((file) => encodeURI(file.replace('index.html', '')));
  const old = Object.keys(OLD_GAME).map((file) => `v0.1/${file.replace('index.html', '').replaceAll(/[#?]/g, encodeURIComponent)}`);
  return [...['', 'v0.3/', 'v1/'].flatMap((folder) => urls.map((url) => folder + url)), ...old, ...Object.keys(TODAYS_OWN)];
}

/** The URL of each file that the versions of the site in `folder` share. */
export function sharedUrls(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).filter((file) => /^versions\/shared\/.+\//.test(file));
  return files.map((file) => file.split('/').map(encodeURIComponent).join('/'));
}

/** Paths that have no file of their own. */
export const OTHER_URLS = ['v1.0.0/', 'v1.0.0', 'v1/about', 'v0.3/about', 'v1', 'v0.3', 'v1/editor', 'classic', 'classic/about.html', 'v1/level/3', 'v0.3/level/3', 'level/3', 'v1/assets/gone.js'];

/** For a site that has today's game as the preview `pr-1` too. The last is a route, which only the 404 page can place. */
export const PREVIEW_URLS = ['', 'assets/main.3f9c2ab1.js', 'editor/', 'level/3'].map((url) => `preview/pr-1/${url}`);

/** What matters to a game in an answer. `null` stands for a header that is not there. */
function gist({ status, headers, bytes }) {
  if (status >= 300 && status < 400) return { location: new URL(headers.location, 'http://host').pathname };
  if (status !== 200) return { status };
  return {
    body: bytes.toString('latin1'),
    type: headers['content-type']?.split(';')[0],
    encoding: headers['content-encoding'] ?? null,
    lasting: /immutable/.test(headers['cache-control']),
    isolation: ['opener', 'embedder'].map((name) => headers[`cross-origin-${name}-policy`] ?? null),
  };
}

/** Asserts that `answer(path)` gives the gist that `server` does, in all but the `ignored` fields. */
export async function assertAgrees(server, urls, answer, ignored = []) {
  for (const url of urls.map((relative) => new URL(relative, server.url).pathname)) {
    const [theirs, ours] = [gist(await answer(url)), gist(await ask(server, url))];
    for (const field of ignored) [theirs, ours].forEach((it) => delete it[field]);
    assert.deepEqual({ url, ...theirs }, { url, ...ours });
  }
}
