// Deploys to a real S3 server, SeaweedFS, through a proxy that lists the requests and can stop at any of them.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { ask } from '../serve/http.mjs';
import { enterNetworkNamespace } from '../support/namespace.mjs';
import { CHECKOUT, TOOL, temporaryFolder, writeFiles } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { fromCondaForge } from '../support/tools.mjs';
import { until } from '../support/until.mjs';
import { assertAgrees, gameUrls, sampleRepository } from './sample.mjs';

const WEED = fromCondaForge('seaweedfs', 'weed');
enterNetworkNamespace();

const STORE = { url: 'http://127.0.0.1:8333/' };
const cleanups = [];

before(async () => {
  const folder = temporaryFolder({ after: (cleanup) => cleanups.push(cleanup) });
  const credentials = [{ accessKey: 'id', secretKey: 'secret' }];
  // The test itself looks and writes as `anonymous`. A request that is signed must be signed rightly.
  const identities = [{ name: 'tool', credentials }, { name: 'anonymous' }].map((it) => ({ ...it, actions: ['Admin', 'Read', 'Write', 'List'] }));
  writeFiles(folder, { 's3.json': JSON.stringify({ identities }) });
  const flags = ['-dir=.', '-ip=127.0.0.1', '-master.telemetry=false', '-master.volumeSizeLimitMB=64', '-volume.max=50', '-s3', '-s3.config=s3.json'];
  const weed = spawn(WEED, ['server', ...flags], { cwd: folder, stdio: 'ignore' });
  cleanups.unshift(() => (weed.kill('SIGKILL'), once(weed, 'exit')));
  const put = (url) => ask(STORE, url, {}, { method: 'PUT', body: url === '/games' ? '' : 'ready' }).catch(() => ({}));
  await until(async () => (await put('/games'), await put('/games/ready')).status === 200, 120_000);
});
after(async () => {
  for (const cleanup of cleanups) await cleanup();
});

/** A sample site and its way to `s3://games/PREFIX`. `writes` lists what the last run changed, the tool's own files aside. */
async function sample(t, prefix) {
  const repository = sampleRepository(t);
  const site = { repository, writes: [], sentBytes: 0, onWrite: () => {}, throttles: () => false, editListing: (xml) => xml };
  const proxy = http.createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = await buffer(request).catch(() => '');
    if (method === 'PUT' && site.throttles(url)) {
      response.writeHead(429).end();
      return;
    }
    if (method === 'PUT') site.sentBytes += body.length;
    const removals = url.endsWith('?delete') && Array.from(`${body}`.matchAll(/<Key>(.*?)</g), ([, key]) => `remove /games/${key}`);
    for (const write of ['GET', 'HEAD'].includes(method) ? [] : removals || [url]) {
      if (!write.includes('.perennial')) site.onWrite(site.writes.push(write.replace(`/games/${prefix}/`, '')));
    }
    const onward = http.request(STORE.url, { method, path: url, headers }, async (answer) => {
      if (!url.includes('list-type=2')) return answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      return response.writeHead(answer.statusCode).end(site.editListing(await text(answer)));
    });
    if (request.complete) onward.on('error', () => response.destroy()).end(body);
    else onward.on('error', () => {}).destroy();
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => proxy.close().closeAllConnections());
  site.deploy = (flags, variables) => site.command('deploy', flags, variables);
  site.command = async (name, flags = [], variables = {}) => {
    const env = { PATH: process.env.PATH, AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'secret', AWS_ENDPOINT_URL: `http://127.0.0.1:${proxy.address().port}` };
    site.writes = [];
    const run = (site.run = spawn(TOOL, [name, '--to', `s3://games/${prefix}`, ...flags], { cwd: repository.root, env: { ...env, ...variables } }));
    const [stdout, stderr, [status]] = await Promise.all([text(run.stdout), text(run.stderr), once(run, 'close')]);
    return `${status} ${stdout}${stderr}`;
  };
  site.object = (file, options) => ask(STORE, `/games/${prefix}/${file}`, { 'accept-encoding': 'gzip, br' }, options);
  site.assertHeld = async () => {
    const server = await serve(t, ['--dir', repository.buildSite()]);
    const answer = (url) => site.object(url.replace(/\/$/, '/index.html').slice(1).replace('+', '%2B'));
    // SeaweedFS takes `application/octet-stream` for no type, and guesses one from the name.
    await assertAgrees(server, gameUrls().filter((url) => !url.includes('.data')), answer, ['isolation']);
    await assertAgrees(server, gameUrls().filter((url) => url.includes('.data')), answer, ['isolation', 'type']);
  };
  return site;
}

test('each object gets the type, encoding and caching that the server gives it, and a repeat sends nothing', async (t) => {
  const site = await sample(t, 'a/b');
  const music = randomBytes(11 << 20);
  writeFiles(site.repository.root, { 'music.a1b2c3d4.ogg': music, empty: '' });
  site.repository.git('add', '-A');
  assert.match(await site.deploy(['--dry-run']), /^0 .*add +v1\/index.html/s);
  assert.deepEqual(site.writes, []);
  assert.match(await site.deploy(), /^0 Sent/);
  await site.assertHeld();
  const { bytes, headers } = await site.object('music.a1b2c3d4.ogg');
  assert.deepEqual([bytes.equals(music), headers['content-type'], /immutable/.test(headers['cache-control'])], [true, 'audio/ogg', true]);
  assert.match(await site.deploy(), /^0 Nothing to send/);
  assert.deepEqual(site.writes, []);
  assert.equal((await site.object('.perennial/deploy/lock')).status, 404);
});

test('a file that several games have is sent once', async (t) => {
  const site = await sample(t, 'once');
  const music = randomBytes(4 << 20);
  writeFiles(site.repository.root, { 'music.ogg': music, 'copy/music.ogg': music });
  site.repository.git('add', '-A');
  assert.match(await site.deploy(), /^0 Sent/);
  site.repository.git('commit', '-qm', 'Music');
  site.repository.tool('archive', 'HEAD', '--as', 'v9');
  assert.match(await site.deploy(), /^0 Sent/);
  assert.equal(Math.floor(site.sentBytes / music.length), 1);
  for (const file of ['music.ogg', 'copy/music.ogg', 'v9/music.ogg']) assert.ok((await site.object(file)).bytes.equals(music), file);
  assert.match(await site.deploy(), /^0 Nothing to send/);
});

test("assets go before pages and removals last, and other people's objects are neither overwritten nor removed", async (t) => {
  const site = await sample(t, 'order');
  for (const file of ['index.html', 'v0.3/notes.txt']) await site.object(file, { method: 'PUT', body: 'theirs' });
  assert.match(await site.deploy(), /^1 .*index.html.*--replace/s);
  assert.deepEqual(site.writes, []);
  assert.match(await site.deploy(['--replace']), /^0 Sent/);

  writeFiles(site.repository.root, { 'index.html': '<script src=new.js></script>', 'new.js': '' });
  site.repository.tool('remove', 'v0.3');
  assert.match(await site.deploy(), /^0 Sent/);
  const order = ['new.js', 'index.html', 'versions.json', 'remove v0.3/index.html'].map((write) => site.writes.indexOf(write));
  assert.ok(order.every((at, step) => at > (order[step - 1] ?? -1)), `${site.writes}`);
  assert.deepEqual([(await site.object('v0.3/index.html')).status, (await site.object('v0.3/notes.txt')).text], [404, 'theirs']);
});

test('after a kill the next deploy takes over, sends only the rest, and removes what is no longer wanted', async (t) => {
  const site = await sample(t, 'killed');
  writeFiles(site.repository.root, { '0-draft.txt': 'draft' });
  site.repository.git('add', '-A');
  site.onWrite = (count) => count === 30 && site.run.kill('SIGKILL');
  assert.match(await site.deploy(), /^null/);
  const [first] = site.writes.filter((file) => file !== '0-draft.txt');
  assert.deepEqual([(await site.object('0-draft.txt')).status, (await site.object('index.html')).status], [200, 404]);

  fs.rmSync(path.join(site.repository.root, '0-draft.txt'));
  site.onWrite = () => {};
  assert.match(await site.deploy(), /^0 Sent/);
  assert.ok(!site.writes.includes(first));
  assert.equal((await site.object('0-draft.txt')).status, 404);
  await site.assertHeld();
});

test('a live version goes only when it was removed or is named', async (t) => {
  const site = await sample(t, 'live');
  assert.match(await site.deploy(), /^0 Sent/);
  site.repository.git('switch', '--detach', 'v1.0.0');
  for (const flags of [[], ['--dry-run']]) {
    assert.match(await site.deploy(flags), /^1 .*\/v0.1\/ holds v0.1.0.*\/v1\/ holds v1.0.0.*--drop v0.1,v1/s);
    assert.deepEqual(site.writes, []);
  }
  assert.match(await site.deploy(['--drop', 'v0.1,v1']), /^0 Sent/);
  assert.deepEqual([(await site.object('v1/about.html')).status, (await site.object('v0.3/about.html')).status], [404, 200]);
});

test('the live versions of a site that release 19f5f07 deployed are kept too', async (t) => {
  const [site, fixture] = [await sample(t, 'format-1'), path.join(CHECKOUT, 'xtask/tests/fixtures/deploy-format-1')];
  const record = '.perennial/deploy/record.json';
  for (const [file, { sha256 }] of [...Object.entries(JSON.parse(fs.readFileSync(`${fixture}/www/${record}`)).files), [record, { sha256: '' }]]) {
    await ask(STORE, `/games/format-1/${file}`, { 'x-amz-meta-perennial-sha256': sha256 }, { method: 'PUT', body: fs.readFileSync(`${fixture}/www/${file}`) });
  }
  assert.match(await site.deploy(), /^1 .*--drop v1,v2/s);
  assert.deepEqual(site.writes, []);
  fs.rmSync(path.join(site.repository.root, 'archive'), { recursive: true });
  fs.cpSync(`${fixture}/archive`, path.join(site.repository.root, 'archive'), { recursive: true });
  assert.match(await site.deploy(['--preview', 'pr-1']), /^0 Sent/);
  assert.match(await site.deploy(), /^0 Sent/);
  assert.match(await site.command('rollback'), /^0 Sent/);
  for (const file of ['index.html', 'game.js']) assert.equal((await site.object(file)).text, fs.readFileSync(`${fixture}/www/${file}`, 'utf8'));
  assert.equal((await site.object('preview/pr-1/about.html')).status, 200);
});

test('a rollback has the store copy what it can, gives each file its headers again, and is finished after a kill', async (t) => {
  const site = await sample(t, 'rollback');
  const { root } = site.repository;
  const [music, script] = [randomBytes(6 << 20), `// ${randomBytes(3 << 20).toString('hex')}`];
  const commit = (files) => (writeFiles(root, files), site.repository.git('add', '-A'), site.repository.git('commit', '-qm', 'Work'));
  assert.match(await site.deploy(), /^0 Sent/);
  commit({ 'music.ogg': music, 'moved.js': script });
  assert.match(await site.deploy(), /^0 Sent/);
  // The script's bytes stay in the bucket only under a name of another type.
  for (const file of ['moved.js', 'assets', 'Build']) fs.rmSync(path.join(root, file), { recursive: true });
  commit({ 'music.ogg': 'broken', 'moved.txt': script, 'index.html': '<p>bad' });
  assert.match(await site.deploy(), /^0 Sent/);
  assert.equal((await site.object('assets/main.3f9c2ab1.js')).status, 200);
  assert.match(await site.command('status'), /^0 .*Earlier builds.*Nothing to send/s);

  site.sentBytes = 0;
  site.onWrite = (count) => count === 2 && site.run.kill('SIGKILL');
  assert.match(await site.command('rollback'), /^null/);
  site.onWrite = () => {};
  assert.match(await site.command('rollback'), /^0 Sent.*finishes it/s);
  assert.ok(site.sentBytes < 2 * script.length + music.length);
  const [song, moved] = await Promise.all(['music.ogg', 'moved.js'].map((file) => site.object(file)));
  assert.deepEqual([song.bytes.equals(music), song.headers['content-type']], [true, 'audio/ogg']);
  assert.deepEqual([(await site.object('moved.js', { method: 'HEAD' })).headers['content-type'], moved.status], ['text/javascript', 200]);
  assert.match(await site.deploy(), /^1 .*--force/s);
  site.repository.git('reset', '--hard', 'HEAD~');
  await site.assertHeld();
  assert.match(await site.deploy(), /^0 Nothing to send/);
});

test('a preview touches no other object, and what is excluded goes from it and from the earlier builds', async (t) => {
  const site = await sample(t, 'preview');
  writeFiles(site.repository.root, { 'plans.txt': 'hush' });
  site.repository.git('add', '-A');
  assert.match(await site.deploy(), /^0 Sent/);
  assert.match(await site.deploy(['--preview', 'pr-1']), /^0 Sent/);
  assert.deepEqual(site.writes.filter((file) => !file.startsWith('preview/pr-1/')), []);
  assert.equal((await site.object('preview/pr-1/Build/game.wasm.br')).headers['content-encoding'], 'br');
  site.repository.git('rm', '-f', 'plans.txt');
  assert.match(await site.deploy(['--tag', 'v1.0.0']), /^0 Sent/);
  const copies = [`.perennial/kept/${createHash('sha256').update('hush').digest('hex')}`, 'preview/pr-1/plans.txt'];
  const statuses = () => Promise.all(copies.map(async (file) => (await site.object(file)).status));
  assert.deepEqual(await statuses(), [200, 200]);
  fs.appendFileSync(path.join(site.repository.root, 'perennial.toml'), 'exclude = ["plans.txt"]');
  assert.match(await site.deploy(), /^0 Sent/);
  assert.deepEqual(await statuses(), [404, 404]);
  assert.match(await site.deploy(['--drop', 'pr-1']), /^0 Sent 0/);
  assert.deepEqual(site.writes.filter((file) => !file.startsWith('remove preview/pr-1/')), []);
});

test('a store that takes one write a second to a key, as R2 does, is waited for', async (t) => {
  const site = await sample(t, 'throttled');
  assert.match(await site.deploy(), /^0 Sent/);
  const [written, refused] = [new Map(), []];
  site.throttles = (url) => {
    if (performance.now() - written.get(url) < 1000) return refused.push(url);
    written.set(url, performance.now());
    return false;
  };
  writeFiles(site.repository.root, { 'about.html': 'edited' });
  assert.match(await site.deploy(), /^0 Sent [1-9]/);
  assert.equal(refused.length, new Set(refused).size, `tried again too soon: ${refused}`);
});

test("other people's keys that no file could have do not stop a deploy", async (t) => {
  const site = await sample(t, 'odd');
  // SeaweedFS cleans such keys, and Amazon keeps them.
  const listed = (key) => `<Contents><Key>odd/${key}</Key><LastModified>2026-01-01T00:00:00Z</LastModified><Size>1</Size></Contents>`;
  const odd = ['logs//a.txt', '../a', 'bell&#x7;', 'about.html/'].map(listed).join('');
  site.editListing = (xml) => xml.replace('</ListBucketResult>', `${odd}$&`);
  assert.match(await site.deploy(), /^0 Sent/);
  assert.match(await site.deploy(), /^0 Nothing to send/);
});

test('of two deploys that start at once, one does the work', async (t) => {
  const site = await sample(t, 'twice');
  const outcomes = await Promise.all([site.deploy(), site.deploy()]);
  assert.deepEqual(outcomes.map((outcome) => outcome.slice(0, 6)).toSorted(), ['0 Noth', '0 Sent'], `${outcomes}`);
  await site.assertHeld();
});

test('a wrong key and a server that is not there are explained, and conditional writes can be turned off', async (t) => {
  const site = await sample(t, 'refused');
  const refused = await site.deploy([], { AWS_SECRET_ACCESS_KEY: 'hush' });
  assert.match(refused, /^1 .*help: check the keys/s);
  assert.doesNotMatch(refused, /hush/);
  assert.match(await site.deploy([], { AWS_ENDPOINT_URL: 'http://127.0.0.1:9' }), /^1 .*help: .*AWS_ENDPOINT_URL/s);
  assert.match(await site.deploy([], { AWS_CONDITIONAL_PUT: 'disabled' }), /^0 Sent/);
});
