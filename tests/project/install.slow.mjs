// The tool as other people get it, at work in a repository that has nothing to do with this one.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium, open } from '../support/browser.mjs';
import { CHECKOUT, Repository, temporaryFolder } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';

const CARGO_HOME = process.env.CARGO_HOME ?? path.join(os.homedir(), '.cargo');
/** Kept between runs, so that other people's crates are compiled once. */
const TARGET = path.join(CHECKOUT, 'target/install');

const cargo = (...args) => execFileSync('cargo', [...args, '--target-dir', TARGET], { cwd: CHECKOUT, stdio: 'pipe' });
const game = (major) => ({
  'index.html': '<!doctype html><title>game</title><script type=module src="/main.js"></script>',
  'main.js': `document.title = 'major ${major}, level ' + (localStorage.level = Number(localStorage.level ?? 0) + 1);`,
});

async function doesTheMainJob(t, root, sources) {
  const repository = new Repository(t);
  const trace = path.join(repository.outside, 'trace');
  const perennial = (...args) => {
    repository.run('env', '-u', 'PWD', '-u', 'OLDPWD', 'PATH=/usr/bin:/bin', 'strace', '-f', '-e', 'trace=%file', '-o', trace, path.join(root, 'bin/perennial'), ...args);
    const touched = fs.readFileSync(trace, 'utf8').split('\n');
    assert.ok(touched.some((line) => line.includes(repository.root)));
    assert.deepEqual(touched.filter((line) => [CHECKOUT, CARGO_HOME, ...sources].some((folder) => line.includes(folder))), []);
  };
  repository.release('v1.0.0', game(1));
  repository.release('v2.0.0', game(2));
  for (const args of [['init'], ['archive', 'v1.0.0'], ['verify'], ['build-site'], ['deploy', '--to', '../live']]) perennial(...args);

  const { url } = await staticHost(t, path.join(repository.outside, 'live'));
  const browser = await launchChromium();
  t.after(() => browser.close());
  const titles = [];
  for (const folder of ['', 'v1/', 'v1/', '']) {
    const page = await open(browser, url + folder);
    assert.deepEqual(page.faults, []);
    titles.push(await page.title());
  }
  assert.deepEqual(titles, ['major 2, level 1', 'major 1, level 2', 'major 1, level 3', 'major 2, level 2']);
  assert.ok(await (await open(browser, `${url}versions/`)).$('a[href$="v1/"]'));
}

test('installed from a git URL, the tool needs no file of its source', async (t) => {
  const root = temporaryFolder(t);
  cargo('install', '--git', pathToFileURL(CHECKOUT).href, 'perennial', '--locked', '--debug', '--root', root);
  await doesTheMainJob(t, root, []);
});

test('installed from its packages, the tool needs no file of its source', async (t) => {
  const [root, unpacked] = [temporaryFolder(t), temporaryFolder(t)];
  cargo('package', '-p', 'perennial-site', '-p', 'perennial', '--registry', 'crates-io', '--no-verify', '--allow-dirty');
  const version = fs.readFileSync(path.join(CHECKOUT, 'Cargo.toml'), 'utf8').match(/^version = "(.*)"/m)[1];
  const [site, tool] = ['perennial-site', 'perennial'].map((name) => {
    execFileSync('tar', ['-xf', path.join(TARGET, `package/${name}-${version}.crate`), '-C', unpacked]);
    const folder = path.join(unpacked, `${name}-${version}`);
    assert.match(fs.readFileSync(path.join(folder, 'LICENSE'), 'utf8'), /^MIT License/);
    return folder;
  });
  cargo('install', '--path', tool, '--config', `patch.crates-io.perennial-site.path=${JSON.stringify(site)}`, '--debug', '--root', root);
  await doesTheMainJob(t, root, [unpacked]);
});
