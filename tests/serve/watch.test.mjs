import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium, open } from '../support/browser.mjs';
import { Repository, writeFiles } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { until } from '../support/until.mjs';
import { ask } from './http.mjs';

const page = (title) => `\uFEFF<!DOCTYPE html><html lang="en"><head>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'"><title>${title}</title>`;

test('an edit reloads an isolated page under its own CSP, and a failed build keeps the last site', async (t) => {
  const { root } = new Repository(t);
  const settings = '[build]\ncommand = "test ! -e broken && mkdir -p dist && cp page.html dist/index.html"\ndist = "dist"\ncross_origin_isolated = true';
  writeFiles(root, { 'page.html': page('one'), 'perennial.toml': settings, '.gitignore': 'dist' });
  const server = await serve(t, ['--watch'], { cwd: root });
  const browser = await launchChromium();
  t.after(() => browser.close());
  const tab = await open(browser, server.url);
  const shows = (title) => until(async () => (await tab.title().catch(() => '')) === title);
  assert.deepEqual(await tab.evaluate(() => [crossOriginIsolated, document.compatMode, document.documentElement.lang]), [true, 'CSS1Compat', 'en']);

  writeFiles(root, { 'page.html': page('two') });
  await shows('two');
  assert.doesNotMatch(fs.readFileSync(path.join(root, 'public/index.html'), 'utf8'), /reload/);

  writeFiles(root, { broken: '', 'page.html': page('three') });
  await until(() => server.log.includes('last good site'));
  assert.match((await ask(server, '/')).text, /<title>two</);
  fs.rmSync(path.join(root, 'broken'));
  await shows('three');
  await server.stop();
});

test("a build's own output does not set off builds for ever", async (t) => {
  const { root, outside } = new Repository(t);
  const command = 'echo >> ../builds && mkdir -p dist && cp ../builds dist/count.txt && cp page.html dist/index.html';
  writeFiles(root, { 'page.html': 'one', 'perennial.toml': `[build]\ncommand = "${command}"\ndist = "dist"` });
  await serve(t, ['--watch'], { cwd: root });
  const builds = () => fs.statSync(path.join(outside, 'builds')).size;
  await until(() => builds() >= 4);
  await sleep(1500);
  assert.equal(builds(), 4);
});
