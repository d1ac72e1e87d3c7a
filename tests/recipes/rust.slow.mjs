// Rust games, compiled and bound by the real tools.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { Repository, writeFiles } from '../support/repository.mjs';
import { played } from './played.mjs';

const [OLD_BINDGEN, NEW_BINDGEN] = ['0.2.100', '0.2.130'];

const manifest = (name, bindgen, more = '') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nwasm-bindgen = "=${bindgen}"\n${more}`;
const CDYLIB = '[lib]\ncrate-type = ["cdylib"]\n';
const answering = (value) => `#[wasm_bindgen::prelude::wasm_bindgen] pub fn answer() -> String { ${value}.to_string() }\n`;
const modulePage = (url) => `<script type="module">import init, { answer } from '${url}'; await init(); window.result = answer();</script>`;

/** Tags `files` with a lockfile made for them. */
function releaseLocked(t, repository, tag, files) {
  const draft = new Repository(t);
  writeFiles(draft.root, files);
  draft.run('cargo', 'generate-lockfile');
  repository.release(tag, { ...files, 'Cargo.lock': fs.readFileSync(path.join(draft.root, 'Cargo.lock')) });
}

const frozen = (repository, name) => path.join(repository.root, 'archive', name);
const untouched = (repository) => assert.equal(repository.git('status', '--porcelain', '--', ':!archive').stdout, '');

test('two tags get the wasm-bindgen that each locked, and rebuild to the same bytes', async (t) => {
  const repository = new Repository(t);
  const game = (bindgen) => ({
    'Cargo.toml': manifest('my-game', bindgen, `${CDYLIB}[profile.release]\nstrip = true\n`),
    '.cargo/config.toml': '[build]\nrustflags = "--cfg own_flag"\n',
    'src/lib.rs': `#[cfg(own_flag)] ${answering(`"${bindgen}"`)}`,
    'index.html': modulePage('./pkg/my_game.js'),
  });
  releaseLocked(t, repository, 'v1.0.0', game(OLD_BINDGEN));
  releaseLocked(t, repository, 'v2.0.0', game(NEW_BINDGEN));
  repository.tool('archive', '--all');

  const versions = JSON.parse(repository.tool('list', '--json').stdout);
  assert.deepEqual(versions.map(({ tools }) => tools['wasm-bindgen']).toSorted(), [OLD_BINDGEN, NEW_BINDGEN]);
  assert.deepEqual(await played(t, repository, ['v1/', 'v2/', '']), [OLD_BINDGEN, NEW_BINDGEN, NEW_BINDGEN]);
  assert.deepEqual(['Cargo.toml', 'src'].filter((name) => fs.existsSync(frozen(repository, `v1/${name}`))), []);
  const module = fs.readFileSync(frozen(repository, 'v1/pkg/my_game_bg.wasm'));
  assert.deepEqual([os.homedir(), `${os.tmpdir()}/`].filter((folder) => module.includes(folder)), []);
  untouched(repository);

  // Another clone compiles in another folder.
  const clone = new Repository(t);
  repository.git('add', 'archive');
  repository.git('commit', '-qm', 'Freeze');
  clone.git('pull', '-q', repository.root, 'main');
  clone.tool('verify', '--rebuild');
});

test('each game of a workspace gets its own features, flavour and checkout', async (t) => {
  const repository = new Repository(t);
  const rules = (edition) => `pub fn name() -> String { format!("${edition} {} {}", cfg!(feature = "hard"), cfg!(debug_assertions)) }`;
  releaseLocked(t, repository, 'v1.0.0', {
    'Cargo.toml': '[workspace]\nresolver = "2"\nmembers = ["rules", "easy", "hard"]\n[profile.wasm-release]\ninherits = "release"\ndebug-assertions = true\n',
    'rules/Cargo.toml': manifest('rules', NEW_BINDGEN, '[features]\nhard = []\n'),
    'rules/src/lib.rs': rules('old'),
    'easy/Cargo.toml': manifest('easy', NEW_BINDGEN, `rules.path = "../rules"\n${CDYLIB}`),
    'easy/src/lib.rs': answering('rules::name()'),
    'hard/Cargo.toml': manifest('hard', NEW_BINDGEN, 'rules = { path = "../rules", features = ["hard"] }\n'),
    'hard/src/main.rs': `${answering('rules::name()')}fn main() {}`,
    'web/index.html': modulePage('./pkg/easy.js'),
    'web/hard/index.html': '<script src="out/hard.js"></script><script>wasm_bindgen().then(() => (window.result = wasm_bindgen.answer()))</script>',
  });
  // Older than anything that the tag's build will leave in the shared target folder.
  writeFiles(repository.root, { 'rules/src/lib.rs': rules('new') });
  repository.tool('archive', 'v1.0.0');

  const results = await played(t, repository, ['v1/', 'v1/hard/', '', 'hard/']);
  assert.deepEqual(results, ['old false true', 'old true true', 'new false true', 'new true true']);
  assert.doesNotMatch(repository.tool('build-site', '--out', '../site').stderr, /wasm-bindgen|wasm-opt/);
});

test('a trunk project builds with no download of its own', async (t) => {
  const repository = new Repository(t);
  releaseLocked(t, repository, 'v1.0.0', {
    'Cargo.toml': manifest('trunked', NEW_BINDGEN, '[profile.release]\nstrip = true\n'),
    'src/main.rs': `${answering('"trunked"')}fn main() {}`,
    'style.css': 'body { margin: 0 }',
    'index.html': `<!doctype html><html><head><link data-trunk rel="rust" data-wasm-opt="z"><link data-trunk rel="css" href="style.css"></head>
      <body><script>addEventListener('TrunkApplicationStarted', () => (window.result = wasmBindings.answer()))</script></body></html>`,
  });
  repository.tool('archive', 'v1.0.0');
  assert.deepEqual(await played(t, repository, ['v1/', '']), ['trunked', 'trunked']);
  repository.tool('verify', '--rebuild');
  untouched(repository);
});

test('a tag whose wasm-bindgen is too old for this Rust gets a later one', async (t) => {
  const repository = new Repository(t);
  const files = { 'Cargo.toml': manifest('old', '0.2.78', CDYLIB), 'src/lib.rs': answering('"old"'), 'index.html': modulePage('./pkg/old.js') };
  releaseLocked(t, repository, 'draft', files);
  const lockfile = fs.readFileSync(path.join(repository.root, 'Cargo.lock'));
  repository.release('v1.0.0', { ...files, 'Cargo.toml': files['Cargo.toml'].replace('"=', '"'), 'Cargo.lock': lockfile });
  assert.match(repository.tool('archive', 'v1.0.0').stderr, /wasm-bindgen 0.2.78, so a later one stands in/);
  untouched(repository);
  repository.release('today', { 'index.html': '' });
  assert.deepEqual(await played(t, repository, ['v1/']), ['old']);
});

test('a bundle gets its crate from wasm-pack, whether its build or its author ran that', async (t) => {
  const repository = new Repository(t);
  const game = (first) => ({
    'engine/Cargo.toml': manifest('engine', OLD_BINDGEN, CDYLIB),
    'engine/src/lib.rs': answering('"packed"'),
    'page.html': modulePage('./pkg/engine.js'),
    'package.json': JSON.stringify({ scripts: { build: `${first}mkdir dist && cp -r engine/pkg dist && cp page.html dist/index.html` } }),
  });
  repository.release('v1.0.0', game('wasm-pack build engine --target web && '));
  repository.release('v2.0.0', game(''));
  repository.tool('archive', '--all');
  assert.deepEqual(await played(t, repository, ['v1/', 'v2/', '']), ['packed', 'packed', 'packed']);
});
