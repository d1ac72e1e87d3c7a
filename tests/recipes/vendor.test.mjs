// `archive --vendor` and `block`, against a host, a proxy and a registry of the test's own.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { enterNetworkNamespace } from '../support/namespace.mjs';
import { Repository, TOOL, writeFiles } from '../support/repository.mjs';
import { archive, copies, environment, host, publish } from './outside.mjs';
import { played } from './played.mjs';

enterNetworkNamespace();

const CDNJS = 'cdnjs.cloudflare.com/ajax/libs';
const integrity = (text) => `sha384-${createHash('sha384').update(text).digest('base64')}`;
const script = (url, text) => `<script src="${url}"${text ? ` integrity="${integrity(text)}"` : ''}></script>`;

function gameWith(t, ...tags) {
  const repository = new Repository(t);
  repository.release('v1.0.0', { 'index.html': `<!doctype html>${tags.join('')}` });
  return repository;
}

test('a version plays from its copies when their host is gone, also after --replace', async (t) => {
  const main = 'import a from "../part.js"; import b from "/shared.js?v=1"; export default a + b';
  const routes = {
    '/engine': '/engine@2/dist/main',
    '/engine@2/dist/main': ['text/javascript', main],
    '/engine@2/part.js': ['text/javascript', 'export default "en"'],
    '/shared.js?v=1': ['application/javascript', 'export default "gine"'],
    '/css?family=A': ['text/css', 'html { background: url(art/sky.svg) }'],
    '/art/sky.svg': ['image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg"/>'],
    '/sold.js': ['text/html', '<p>This domain is for sale'],
  };
  const outside = await host(t, routes);
  const repository = new Repository(t);
  const page = `<!doctype html><link rel=stylesheet href="${outside.url}/css?family=A"><script type=module>
    import engine from '${outside.url}/engine';
    const sky = await fetch(getComputedStyle(document.documentElement).backgroundImage.split('"')[1]);
    window.result = engine + ' ' + sky.status</script>`;
  repository.release('v1.0.0', { 'index.html': page, 'old.html': `<script src="${outside.url}/sold.js"></script>` });
  assert.match((await archive(repository, outside, '--vendor')).stderr, /sold\.js was not frozen in/);
  assert.equal(fs.readFileSync(path.join(repository.root, 'archive/v1/index.html'), 'utf8'), page);

  for (const route of Object.keys(routes)) delete routes[route];
  await archive(repository, outside, '--replace');
  outside.asked.length = 0;
  assert.deepEqual([await played(t, repository, ['v1/']), outside.asked], [['engine 200'], []]);
  repository.tool('verify');
});

test("a dead CDN's file comes from its makers' package, and a blocked host is never called", async (t) => {
  const outside = await host(t, {});
  publish(t, outside, 'howler', '2.2.0', { 'dist/howler.js': 'window.sound = "howl"' });
  const ads = outside.url.replace('127.0.0.1', 'eu.ads.localhost');
  const repository = gameWith(
    t,
    script(`https://${CDNJS}/howler/2.2.0/howler.min.js`),
    script(`https://${CDNJS}/howler/2.1.0/howler.js`),
    script(`${ads}/tag.js`),
    `<script>fetch('${ads}/seen').then((answer) => answer.text()).then(() => (window.result = sound))</script>`,
  );
  writeFiles(repository.root, { 'perennial.toml': '[build]\nblock = ["https://*.ADS.localhost/"]' });
  const { stderr } = await archive(repository, outside, '--vendor');
  assert.equal(stderr.match(/dist\/howler\.js of npm's howler@2\.2\.0 stands in for/g).length, 2);
  repository.tool('build-site');
  const page = fs.readFileSync(path.join(repository.root, 'public/v1/index.html'), 'utf8');
  assert.doesNotMatch(page, /<script src="https:/);
  assert.deepEqual(await played(t, repository, ['v1/']), ['howl']);
  assert.deepEqual(outside.asked.filter((url) => /tag|seen/.test(url)), []);
});

test('a package or a file that only has the same name stands in for nothing', async (t) => {
  const outside = await host(t, {});
  publish(t, outside, 'lodash', '3.10.1', { 'chain/lodash.js': 'a part' });
  publish(t, outside, 'maze', '1.0.0', { 'maze.js': "a stranger's" });
  publish(t, outside, 'prism', '1.29.0', { 'prism.js': "a stranger's" });
  publish(t, outside, 'prismjs', '1.29.0', { 'prism.js': 'prism' });
  const paths = ['lodash.js/3.10.1/lodash.min.js', 'maze/1.0.0/maze.js', 'prism/1.29.0/prism.js'];
  const repository = gameWith(t, ...paths.map((file) => script(`https://${CDNJS}/${file}`)));
  const { stderr } = await archive(repository, outside, '--vendor');
  assert.deepEqual(copies(repository), ['prism']);
  assert.match(stderr, /lodash\.min\.js was not frozen in[^]*maze\.js was not frozen in/);
});

test("a copy has the hash that the game gives, from its host or from npm, or it isn't made", async (t) => {
  const changed = ['text/javascript', 'changed since'];
  const outside = await host(t, {
    '/same.js': ['text/javascript', 'same'],
    '/changed.js': changed,
    '/mapped.js': changed,
    '/ajax/libs/maze/1.0.0/maze.js': changed,
  });
  publish(t, outside, 'maze', '1.0.0', { 'maze.js': 'its source', 'out/bundle.js': 'maze' });
  publish(t, outside, 'jquery', '3.0.0', { 'dist/jquery.js': 'another build' });
  const mapped = `${outside.url}/mapped.js`;
  const importMap = { imports: { mapped }, integrity: { [mapped]: integrity('old') } };
  const repository = gameWith(
    t,
    `<script type=importmap>${JSON.stringify(importMap)}</script>`,
    script(`${outside.url}/same.js`, 'same'),
    script(`${outside.url}/changed.js`, 'as released'),
    script(`http://${CDNJS}/maze/1.0.0/maze.js`, 'maze'),
    script('//code.jquery.com/jquery-3.0.0.js', 'jquery'),
  );
  const { stderr } = await archive(repository, outside, '--vendor');
  assert.deepEqual(copies(repository), ['maze', 'same']);
  assert.match(stderr, /changed\.js was not frozen in.*integrity/);
  assert.match(stderr, /out\/bundle\.js of npm's maze@1\.0\.0 stands in .* same hash/);
});

test('a busy host is asked again, and npm does not stand in for it', async (t) => {
  const busy = (response) => response.writeHead(429, { 'retry-after': '0' }).end();
  const answers = [busy, (response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end('live')];
  const outside = await host(t, {
    '/maze@1.0.0/soon.js': (response) => answers.shift()(response),
    '/maze@1.0.0/busy.js': busy,
    '/maze@1.0.0/cut.js': (response) => response.destroy(),
  });
  const names = ['soon.js', 'busy.js', 'cut.js', 'gone.js'];
  publish(t, outside, 'maze', '1.0.0', Object.fromEntries(names.map((name) => [name, `npm's ${name}`])));
  const repository = gameWith(t, ...names.map((name) => script(`http://unpkg.com/maze@1.0.0/${name}`)));
  assert.match((await archive(repository, outside, '--vendor')).stderr, /busy\.js was not frozen in.*429.*try again/);
  assert.deepEqual(copies(repository), ['live', "npm's gone.js"]);
});

test('a host that was taken over is not asked, by the tool or by a frozen version', async (t) => {
  const outside = await host(t, { '/moved.js': 'http://polyfill.io/a.js' });
  publish(t, outside, 'jquery', '3.0.0', { 'dist/jquery.js': 'window.$ = "jquery"' });
  const repository = gameWith(
    t,
    script('http://cdn.polyfill.io/v2/polyfill.js'),
    script('http://cdn.bootcss.com/jquery/3.0.0/jquery.js'),
    `<template>${script(`${outside.url}/moved.js`)}</template>`,
    `<script>fetch('https://polyfill' + '.io/v3/').then((answer) => answer.text())
      .then((text) => (window.result = (text === '') + ' ' + window.$))</script>`,
  );
  assert.match((await archive(repository, outside)).stderr, /jquery\.js, which is blocked.*--vendor/);
  assert.deepEqual(await played(t, repository, ['v1/']), ['true undefined']);
  await archive(repository, outside, '--replace', '--vendor');
  assert.deepEqual(await played(t, repository, ['v1/']), ['true jquery']);
  assert.deepEqual([outside.asked.includes('/moved.js'), outside.tunnels], [true, []]);
});

test('neither a style sheet, a redirect nor a name leads to a private address', async (t) => {
  const inside = await host(t, { '/a.png': ['image/png', 'private'] });
  const { port } = new URL(inside.url);
  const places = ['127.0.0.1', '0.0.0.0', '[::ffff:127.0.0.1]', 'localhost.', 'inside.example'];
  const sheet = places.map((place) => `a { background: url("http://${place}:${port}/a.png") }`).join('');
  const outside = await host(t, { '/a.css': ['text/css', sheet], '/b.png': `${inside.url}/a.png` });
  const repository = gameWith(
    t,
    `<link rel=stylesheet href="${outside.url}/a.css"><img src="${outside.url}/b.png">`,
    `<img src="http://sold.example:${port}/a.png">`,
  );
  // Only the tool sees these names, and it has no proxy.
  writeFiles(repository.outside, { hosts: '127.0.0.1 localhost inside.example sold.example\n' });
  const line = 'mount --bind ../hosts /etc/hosts && exec "$0" archive v1.0.0 --vendor';
  const options = { cwd: repository.root, env: { ...environment(repository, outside), NO_PROXY: '*', no_proxy: '*' } };
  const { stderr } = await promisify(execFile)('unshare', ['--mount', 'sh', '-c', line, TOOL], options);
  assert.deepEqual([inside.asked, copies(repository)], [[], [sheet]]);
  assert.equal(stderr.match(/is not a public address/g).length, places.length + 2);
});
