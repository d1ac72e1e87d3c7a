// Tags from years ago, built with no settings by the real tools of their day.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Repository, writeFiles } from '../support/repository.mjs';
import { played } from './played.mjs';

process.env.NEXT_TELEMETRY_DISABLED = '1';
const PAGE = '<!doctype html><script type="module" src="/main.js"></script>';
const MAIN = "import { version } from 'is-number/package.json'; window.result = version";
const manifest = (build, devDependencies) => JSON.stringify({ name: 'game', scripts: { build }, dependencies: { 'is-number': '*' }, devDependencies });
const through = (spec, ...line) => ['npx', '--yes', `--package=${spec}`, '--', ...line];

const projects = [
  {
    name: 'webpack 4 with no lockfile, whose page stays at the root',
    day: '2018-06-01',
    files: { 'package.json': manifest('webpack ./main.js', { webpack: '^4', 'webpack-cli': '^2' }), 'index.html': '<!doctype html><script src="dist/main.js"></script>' },
    // is-number 7 came out a month later.
    expected: { node: /^8\./, result: '6.0.0' },
  },
  {
    name: 'a build that needs node-sass',
    day: '2018-06-01',
    files: {
      'package.json': manifest('node style.js && webpack ./main.js', { webpack: '^4', 'webpack-cli': '^2' }),
      'style.js': "require('assert')(/a b/.test(require('node-sass').renderSync({ data: 'a { b { top: 0 } }' }).css))",
      'index.html': '<!doctype html><script src="dist/main.js"></script>',
    },
    expected: { node: /^8\./, result: '6.0.0' },
    // The working tree's packages are not the tool's to replace.
    today: { 'package.json': '{}', 'index.html': '<script>window.result = "6.0.0"</script>' },
  },
  {
    name: 'webpack 4 in a commit of today',
    files: { 'package.json': manifest('webpack ./main.js', { webpack: '4.41.0', 'webpack-cli': '3.3.12' }), 'index.html': '<!doctype html><script src="dist/main.js"></script>' },
    expected: { node: /^16\./, result: '7.0.0' },
  },
  {
    name: 'Vite 2 with a base of its own and a lockfile of pnpm 6',
    day: '2022-03-01',
    files: { 'package.json': manifest('vite build --base=/game/', { vite: '2.8.6' }), 'index.html': PAGE },
    lock: through('pnpm@7', 'pnpm', 'install', '--lockfile-only'),
    after: ['sed', '-i', 's/^lockfileVersion: 5.4/lockfileVersion: 5.3/', 'pnpm-lock.yaml'],
    expected: { node: /^16\./, result: '7.0.0' },
  },
  {
    name: 'Next.js with images, made for a host with a server',
    day: '2024-09-01',
    files: {
      'package.json': manifest('next build', { next: '14.2.7', react: '18', 'react-dom': '18' }),
      'next.config.js': 'module.exports = { reactStrictMode: true };',
      'pages/index.js': `import Image from 'next/image'; import { useEffect } from 'react';
        export default function Game() { useEffect(() => void import('../main.js'), []); return <Image src="/ship.svg" alt="" width={9} height={9} />; }`,
      'public/ship.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
    },
    expected: { node: /^20\./, result: '7.0.0' },
    // The working tree's settings are not the tool's to change.
    today: { 'package.json': '{}', 'index.html': '<script>window.result = "7.0.0"</script>' },
  },
  {
    name: 'Yarn 3 with no packageManager',
    day: '2022-12-01',
    files: { 'package.json': manifest('vite build', { vite: '3.2.4' }), 'index.html': PAGE, '.yarnrc.yml': 'nodeLinker: node-modules\n' },
    lock: through('@yarnpkg/cli-dist@3', 'yarn', 'install', '--mode=update-lockfile'),
    expected: { node: /^18\./, result: '7.0.0' },
  },
];

for (const { name, day, files, lock, after, expected, today = {} } of projects) {
  test(`${name} freezes and plays`, async (t) => {
    const repository = new Repository(t);
    // Yarn does not read npm's settings.
    process.env.YARN_NPM_REGISTRY_SERVER = repository.run('npm', 'config', 'get', 'registry').stdout.trim();
    writeFiles(repository.root, { ...files, 'main.js': MAIN, '.gitignore': 'node_modules\ndist\n.yarn\n' });
    for (const command of [lock, after].filter(Boolean)) repository.run(...command);
    repository.git('add', '-A');
    repository.run('env', ...(day ? [`GIT_COMMITTER_DATE=${day}T12:00:00Z`] : []), 'git', 'commit', '-qm', 'Release');
    repository.git('tag', 'v1.0.0');
    repository.tool('archive', 'v1.0.0');
    assert.match(JSON.parse(repository.tool('list', '--json').stdout)[0].tools.node, expected.node);
    writeFiles(repository.root, today);
    assert.deepEqual(await played(t, repository, ['v1/', '']), [expected.result, expected.result]);
  });
}
