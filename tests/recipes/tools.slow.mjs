// Builds as people set them up, by the real tools: global ones, frameworks that expect a server, and pnpm 9.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Repository, writeFiles } from '../support/repository.mjs';
import { played } from './played.mjs';

process.env.ASTRO_TELEMETRY_DISABLED = '1';
const manifest = (build, devDependencies, rest) => JSON.stringify({ name: 'game', scripts: { build }, devDependencies, ...rest });
const MODULE = { type: 'module' };
const STATIC_TODAY = { 'package.json': '{}', 'index.html': '<script>window.result = "up"</script>' };
const SVELTE_PAGES = {
  'src/app.html': '<!doctype html><head>%sveltekit.head%</head><body><div>%sveltekit.body%</div></body>',
  'src/routes/+page.svelte': '<script>import { onMount } from "svelte"; import { goto } from "$app/navigation"; onMount(() => { goto("/play") })</script>',
  'src/routes/play/+page.svelte': '<script>import { onMount } from "svelte"; onMount(() => { window.result = "up" })</script>',
};

const projects = [
  {
    name: 'a global Parcel 1',
    day: '2019-11-01',
    files: { 'package.json': manifest('parcel build index.html'), 'index.html': '<script src="main.js"></script>', 'main.js': 'import { up } from "./up"; window.result = up', 'up.js': 'export const up = "up"' },
    tools: { 'parcel-bundler': /^1\.12\.4$/ },
  },
  {
    name: 'a global tsc, with no package.json',
    day: '2017-03-01',
    files: { 'tsconfig.json': '{}', 'index.html': '<script src="main.js"></script>', 'main.ts': '(window as any).result = "up"' },
    tools: { typescript: /^2\.2\./ },
  },
  {
    name: 'a dependency on Node.js 16 that calls npm again',
    files: { 'package.json': JSON.stringify({ dependencies: { node: '16.6.1' }, scripts: { build: 'npm run page', page: 'mkdir -p dist && cp page.txt dist/index.html' } }), 'page.txt': STATIC_TODAY['index.html'] },
    tools: { node: /^16\./ },
  },
  {
    name: 'pnpm 9, with a package that its install script makes',
    files: {
      'package.json': manifest('mkdir -p dist && cp node_modules/maker/made.html dist/index.html', { maker: 'file:maker' }),
      'maker/package.json': JSON.stringify({ name: 'maker', version: '1.0.0', scripts: { postinstall: 'cp page.txt made.html' } }),
      'maker/page.txt': STATIC_TODAY['index.html'],
    },
    lock: ['npx', '--yes', '--package=pnpm@9', '--', 'pnpm', 'install', '--lockfile-only'],
    tools: { pnpm: /^9\./ },
    today: STATIC_TODAY,
  },
  {
    name: 'SvelteKit 1 with adapter-auto',
    day: '2023-02-01',
    files: {
      ...SVELTE_PAGES,
      'package.json': manifest('vite build', { '@sveltejs/adapter-auto': '^1', '@sveltejs/kit': '^1', svelte: '^3', vite: '^4' }, MODULE),
      'svelte.config.js': 'import adapter from "@sveltejs/adapter-auto";\nexport default { kit: { adapter: adapter() } };',
      'vite.config.js': 'import { sveltekit } from "@sveltejs/kit/vite"; export default { plugins: [sveltekit()] };',
    },
  },
  {
    name: 'SvelteKit 3 with adapter-node in the settings of Vite',
    files: {
      ...SVELTE_PAGES,
      '.nvmrc': '24',
      'package.json': manifest('vite build', { '@sveltejs/adapter-node': '^6', '@sveltejs/kit': '^3', '@sveltejs/vite-plugin-svelte': '^7', svelte: '^5', vite: '^8' }, MODULE),
      'vite.config.js': 'import adapter from "@sveltejs/adapter-node";\nimport { sveltekit } from "@sveltejs/kit/vite";\nexport default { plugins: [sveltekit({ adapter: adapter() })] };',
    },
  },
  {
    name: 'Astro with a server',
    day: '2024-09-01',
    files: {
      'package.json': manifest('astro build', { astro: '^4', '@astrojs/node': '^8' }, MODULE),
      'astro.config.mjs': 'import node from "@astrojs/node"; export default { output: "server", adapter: node({ mode: "standalone" }) };',
      'src/pages/index.astro': '<html><body><script>window.result = "up"</script></body></html>',
    },
    today: STATIC_TODAY,
  },
  {
    name: 'React Router with a server',
    day: '2025-03-01',
    files: {
      'package.json': manifest('react-router build', { '@react-router/dev': '^7', vite: '^5' }, { ...MODULE, dependencies: { '@react-router/node': '^7', isbot: '^5', react: '^19', 'react-dom': '^19', 'react-router': '^7' } }),
      'react-router.config.ts': 'export default { ssr: true };',
      'vite.config.js': 'import { reactRouter } from "@react-router/dev/vite"; export default { plugins: [reactRouter()], esbuild: { jsx: "automatic" } };',
      'app/routes.js': 'export default [];',
      'app/root.jsx': `import { useEffect } from 'react'; import { Scripts } from 'react-router';
        export const Layout = ({ children }) => <html><head /><body>{children}<Scripts /></body></html>;
        export default function Game() { useEffect(() => { window.result = 'up' }, []); return null; }`,
    },
    today: STATIC_TODAY,
  },
];

for (const { name, day, files, lock, tools = {}, today } of projects) {
  test(`${name} freezes and plays`, async (t) => {
    const repository = new Repository(t);
    writeFiles(repository.root, { ...files, '.gitignore': 'node_modules\ndist\n.cache\n.svelte-kit\n' });
    if (lock) repository.run(...lock);
    repository.git('add', '-A');
    repository.run('env', ...(day ? [`GIT_COMMITTER_DATE=${day}T12:00:00Z`] : []), 'git', 'commit', '-qm', 'Release');
    repository.git('tag', 'v1.0.0');
    repository.tool('archive', 'v1.0.0');
    const [frozen] = JSON.parse(repository.tool('list', '--json').stdout);
    for (const [tool, version] of Object.entries(tools)) assert.match(frozen.tools[tool], version);
    writeFiles(repository.root, today ?? {});
    assert.deepEqual(await played(t, repository, ['v1/', '']), ['up', 'up']);
    if (!today) assert.equal(repository.git('diff', '--stat').stdout, '');
  });
}
