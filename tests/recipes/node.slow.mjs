// Vite projects, installed from the registry by each client.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Repository, TOOL, temporaryFolder, writeFiles } from '../support/repository.mjs';
import { played } from './played.mjs';

const VITE = '6.3.5';

/** A game that reports the version of its dependency and a file of `public/`. */
const viteGame = (dependency, extra = {}) => ({
  '.gitignore': 'node_modules\ndist\nrelease\n.yarn\n.pnp.*\n',
  'package.json': JSON.stringify({
    name: 'game',
    type: 'module',
    scripts: { build: 'vite build' },
    dependencies: { 'is-number': dependency },
    devDependencies: { vite: VITE },
    ...extra,
  }),
  'index.html': '<!doctype html><script type="module" src="/src/main.js"></script>',
  'src/main.js': `import { version } from 'is-number/package.json';
    fetch(import.meta.env.BASE_URL + 'level.txt').then(async (level) =>
      (window.result = [version, await level.text(), import.meta.env.BASE_URL].join(' ')));`,
  'public/level.txt': `level-${dependency}`,
});

/** Tags `files` together with the lockfile that the command `lock` makes for them. */
function releaseLocked(t, repository, tag, files, lock) {
  const draft = new Repository(t);
  writeFiles(draft.root, files);
  draft.run(...lock);
  const copy = temporaryFolder(t);
  fs.cpSync(draft.root, copy, { recursive: true, filter: (name) => !/(\.git|node_modules|\.yarn|\.pnp\..*)$/.test(name) });
  repository.release(tag, copy);
}

test('two Vite tags keep their own dependencies, and public/ stays source', async (t) => {
  const repository = new Repository(t);
  const lock = ['npm', 'install', '--package-lock-only'];
  releaseLocked(t, repository, 'v1.0.0', viteGame('6.0.0'), lock);
  const settings = `export default { base: '/old-address/', build: { outDir: 'release/web' } }`;
  releaseLocked(t, repository, 'v2.0.0', { ...viteGame('7.0.0'), 'vite.config.js': settings }, lock);
  repository.tool('archive', '--all');
  repository.tool('build-site');

  const results = await played(t, repository, ['v1/', 'v2/', '']);
  assert.deepEqual(results, ['6.0.0 level-6.0.0 /', '7.0.0 level-7.0.0 /old-address/', '7.0.0 level-7.0.0 /old-address/']);
  assert.deepEqual(fs.readdirSync(path.join(repository.root, 'public')), ['level.txt']);
  assert.equal(repository.git('status', '--porcelain', '--', ':!archive', ':(exclude)_site').stdout, '');
  repository.tool('verify', '--rebuild');
});

/** Yarn does not read npm's settings. */
function shareRegistryWithYarn(repository) {
  const registry = repository.run('npm', 'config', 'get', 'registry').stdout.trim();
  process.env.YARN_NPM_REGISTRY_SERVER = registry;
  process.env.YARN_UNSAFE_HTTP_WHITELIST = new URL(registry).hostname;
}

const through = (spec, ...line) => ['npx', '--yes', `--package=${spec}`, '--', ...line];
const clients = [
  ['pnpm by its lockfile', 'pnpm', /^(9|\d\d)\./, {}, through('pnpm@10', 'pnpm', 'install', '--lockfile-only')],
  ['an old pnpm by its lockfile', 'pnpm', /^8\./, {}, through('pnpm@8', 'pnpm', 'install', '--lockfile-only')],
  ['pnpm by packageManager', 'pnpm', /^9\.15\.0$/, { packageManager: 'pnpm@9.15.0' }, through('pnpm@9.15.0', 'pnpm', 'install', '--lockfile-only')],
  ['Yarn 1', 'yarn', /^1\./, {}, through('yarn@1', 'yarn', 'install')],
  ['Yarn 4', 'yarn', /^4\./, {}, through('@yarnpkg/cli-dist@4', 'yarn', 'install', '--no-immutable')],
  ['bun', 'bun', /^1\./, {}, through('bun@1', 'bun', 'install', '--lockfile-only')],
];

for (const [name, client, version, extra, lock] of clients) {
  test(`${name} builds a tag and today's game`, async (t) => {
    const repository = new Repository(t);
    shareRegistryWithYarn(repository);
    releaseLocked(t, repository, 'v1.0.0', viteGame('6.0.0', extra), lock);
    repository.tool('archive', 'v1.0.0');

    const [frozen] = JSON.parse(repository.tool('list', '--json').stdout);
    assert.match(frozen.tools[client], version);
    assert.deepEqual(await played(t, repository, ['v1/', '']), ['6.0.0 level-6.0.0 /', '6.0.0 level-6.0.0 /']);
    assert.equal(repository.git('status', '--porcelain', '--', ':!archive').stdout, '');
  });
}

for (const [name, extra, version] of [
  ['is the one that wrote the lockfile', {}, /^4\.13\./],
  ['is pinned, and newer than the lockfile', { packageManager: 'yarn@4.15.0' }, /^4\.15\.0$/],
]) {
  test(`a Yarn that ${name} changes none of the author's files`, (t) => {
    const repository = new Repository(t);
    shareRegistryWithYarn(repository);
    const scripts = { build: 'mkdir -p dist && cp page.html dist/index.html' };
    const manifest = { scripts, name: 'game', devDependencies: {}, dependencies: { 'is-number': '6.0.0' } };
    const files = {
      '.gitignore': 'node_modules\ndist\n.yarn\npublic\narchive\n',
      '.yarnrc.yml': '# Ours.\nnodeLinker: node-modules\n',
      'package.json': JSON.stringify(manifest),
      'page.html': '<p>play',
    };
    const lock = through('@yarnpkg/cli-dist@4.5.0', 'yarn', 'install', '--no-immutable');
    releaseLocked(t, repository, 'v0.1.0', files, lock);
    writeFiles(repository.root, { 'package.json': JSON.stringify({ ...manifest, ...extra }) });
    repository.git('commit', '--allow-empty', '-am', 'Lay the manifest out by hand');
    repository.git('tag', 'v1.0.0');

    repository.tool('archive', 'v1.0.0');
    repository.tool('build-site');
    assert.match(JSON.parse(repository.tool('list', '--json').stdout)[0].tools.yarn, version);
    assert.equal(repository.git('status', '--porcelain').stdout, '');
  });
}

for (const [version, prepare, installed] of [
  ['4.3.8', 'node node_modules/husky/husky install', 'cat .git/hooks/pre-commit'],
  ['9.1.7', 'husky', 'git config core.hooksPath'],
]) {
  test(`husky ${version} installs its hooks in the tag's checkout, and the author's stay`, (t) => {
    const repository = new Repository(t);
    const scripts = { prepare, build: `mkdir dist && ${installed} > dist/index.html` };
    const manifest = { scripts, devDependencies: { husky: version } };
    repository.release('v1.0.0', { 'package.json': JSON.stringify(manifest) });
    const hooks = path.join(repository.root, '.git/hooks');
    const state = () => [fs.readdirSync(hooks), repository.git('config', '--local', '--list').stdout];
    const before = state();
    // husky 4 installs nothing where it finds the variables of a CI server.
    const signs = Object.keys(process.env).filter((name) => /^(CI|GITHUB_ACTIONS|BUILD_NUMBER|RUN_ID)$/.test(name));
    repository.run('env', ...signs.map((name) => `--unset=${name}`), TOOL, 'archive', 'v1.0.0');
    assert.match(fs.readFileSync(path.join(repository.root, 'archive/v1/index.html'), 'utf8'), /husky/);
    assert.deepEqual(state(), before);
  });
}
