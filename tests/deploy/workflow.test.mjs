// The shell steps of the workflows in ops/, each run in a fresh clone of a scratch repository.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { CHECKOUT, Repository, TOOL, writeFiles } from '../support/repository.mjs';

const workflow = (name) => fs.readFileSync(path.join(CHECKOUT, 'ops', name), 'utf8');
/** The step that calls GitHub has one line, and is left out. */
const stepsOf = (name) => Array.from(workflow(name).matchAll(/run: \|\n(.*?)\n\n/gs), ([, script]) => script);
const STEPS = stepsOf('github-pages.yml');

/** The repository on GitHub. */
class Origin extends Repository {
  constructor(t) {
    super(t);
    this.git('config', 'receive.denyCurrentBranch', 'updateInstead');
  }

  /** Commits a page that shows `text`, and tags it if that is a version. */
  push(text, files = {}) {
    writeFiles(this.root, { 'index.html': `<p>${text}`, ...files });
    this.git('add', '-A');
    this.git('commit', '-m', text);
    if (/^v\d/.test(text)) this.git('tag', text);
  }

  /** Runs the workflow for a push of `ref`, calling `afterStep` with each script, and returns what it printed. */
  runWorkflow(ref, afterStep = () => {}) {
    const home = fs.mkdtempSync(path.join(this.outside, 'run-'));
    this.git('clone', '--branch=main', '.', `${home}/game`);
    const event = { GITHUB_REF_TYPE: ref === 'main' ? 'branch' : 'tag', GITHUB_REF_NAME: ref };
    const options = { cwd: `${home}/game`, env: { HOME: home, PATH: `${path.dirname(TOOL)}:${process.env.PATH}`, ...event }, stdio: 'pipe' };
    let printed = '';
    for (const script of STEPS) {
      printed += execFileSync('bash', ['-ec', script], options);
      afterStep(script);
    }
    return printed;
  }

  /** Runs the workflow for a pull request, in a clone of `branch`. */
  runPreview(branch, variables) {
    const home = fs.mkdtempSync(path.join(this.outside, 'run-'));
    this.git('clone', `--branch=${branch}`, '.', `${home}/game`);
    const env = { HOME: home, PATH: `${path.dirname(TOOL)}:${process.env.PATH}`, GH_TOKEN: 'hush', ...variables };
    for (const script of stepsOf('github-previews.yml')) execFileSync('bash', ['-ec', script], { cwd: `${home}/game`, env, stdio: 'pipe' });
  }

  /** What each game on the site shows, by its folder. */
  get live() {
    const show = (file) => this.git('show', `gh-pages:${file}`).stdout;
    const folders = JSON.parse(show('versions/catalog.json')).games.map(({ folder }) => folder);
    return Object.fromEntries(folders.map((folder) => [`/${folder}`, show(`${folder}index.html`).match(/<p>(.*)/)[1]]));
  }
}

test('each release is frozen and goes live, and code that is not released does not', (t) => {
  const origin = new Origin(t);
  for (const text of ['v1.0.0', 'work', 'v2.0.0-rc.1']) origin.push(text);
  origin.runWorkflow('v1.0.0');
  assert.deepEqual(origin.live, { '/': 'v1.0.0', '/v1/': 'v1.0.0' });

  for (const text of ['v2.0.0', 'more work']) origin.push(text, { 'perennial.toml': text === 'v2.0.0' ? '' : 'base = "/game/"' });
  origin.runWorkflow('main');
  assert.deepEqual(origin.live, { '/': 'v2.0.0', '/v1/': 'v1.0.0', '/v2/': 'v2.0.0' });
  assert.match(origin.git('show', 'gh-pages:index.html').stdout, /"site":"\/game\/"/);
  assert.equal(origin.git('show', 'main:archive/v2/index.html').stdout, '<p>v2.0.0');
});

test('a backported tag only ever moves its own version forward', (t) => {
  const origin = new Origin(t);
  for (const text of ['v1.0.0', 'v1.1.0', 'v2.0.0']) origin.push(text);
  origin.runWorkflow('v2.0.0');
  for (const [from, tag, held] of [['v1.0.0', 'v1.0.1', 'v1.1.0'], ['v1.1.0', 'v1.1.1', 'v1.1.1']]) {
    origin.git('switch', '--detach', from);
    origin.push(tag);
    origin.git('switch', 'main');
    origin.runWorkflow(tag);
    assert.deepEqual(origin.live, { '/': 'v2.0.0', '/v1/': held, '/v2/': 'v2.0.0' });
  }
});

test('a removed version leaves the site and stays away', (t) => {
  const origin = new Origin(t);
  for (const text of ['v1.0.0', 'v2.0.0']) origin.push(text);
  origin.runWorkflow('v2.0.0');
  origin.tool('remove', 'v1');
  origin.push('work');
  origin.runWorkflow('main');
  assert.deepEqual(origin.live, { '/': 'v2.0.0', '/v2/': 'v2.0.0' });
});

test('an old tag that no longer builds is warned of, and a new one that does not leaves the site as it was', (t) => {
  const origin = new Origin(t);
  const broken = { 'perennial.toml': 'build.command = "false"' };
  origin.push('v1.0.0', broken);
  origin.push('v2.0.0', { 'perennial.toml': '' });
  assert.match(origin.runWorkflow('v2.0.0'), /::warning::/);
  assert.deepEqual(origin.live, { '/': 'v2.0.0', '/v2/': 'v2.0.0' });

  origin.push('v2.1.0', broken);
  assert.throws(() => origin.runWorkflow('v2.1.0'), /cannot build v2.1.0/);
  assert.deepEqual(origin.live, { '/': 'v2.0.0', '/v2/': 'v2.0.0' });
});

test('the next run makes up for one that was cancelled, though main moves on meanwhile', (t) => {
  const origin = new Origin(t);
  origin.push('v1.0.0');
  origin.runWorkflow('v1.0.0');
  // The first is cancelled while it waits, and the second once it has frozen the tag.
  origin.push('v1.1.0');
  origin.runWorkflow('main');
  assert.deepEqual(origin.live, { '/': 'v1.1.0', '/v1/': 'v1.1.0' });

  origin.push('v1.2.0');
  assert.throws(() => origin.runWorkflow('v1.2.0', (script) => assert.doesNotMatch(script, /perennial archive/, 'cancelled')), /cancelled/);
  origin.runWorkflow('main', (script) => script === STEPS[0] && origin.push('work'));
  assert.deepEqual(origin.live, { '/': 'v1.2.0', '/v1/': 'v1.2.0' });
});

test('a rollback holds against the next run, and a newer release ends it', (t) => {
  const origin = new Origin(t);
  for (const tag of ['v1.0.0', 'v1.1.0']) {
    origin.push(tag);
    origin.runWorkflow(tag);
  }
  origin.tool('rollback', '--branch', 'gh-pages');
  assert.throws(() => origin.runWorkflow('main'), /rollback took back/);
  assert.deepEqual(origin.live, { '/': 'v1.0.0', '/v1/': 'v1.1.0' });
  origin.push('v1.1.1');
  origin.runWorkflow('v1.1.1');
  assert.deepEqual(origin.live, { '/': 'v1.1.1', '/v1/': 'v1.1.1' });
});

test("a pull request's build sees no token, and its preview comes and goes with no change to the site", (t) => {
  const origin = new Origin(t);
  origin.push('v1.0.0');
  origin.runWorkflow('v1.0.0');
  const files = () => origin.git('ls-tree', '-r', 'gh-pages').stdout.split('\n').filter((line) => !line.includes('.perennial/'));
  const site = files();
  origin.git('switch', '-c', 'idea');
  origin.push('idea', { 'perennial.toml': `build.prepare = 'echo "token: $GH_TOKEN" >> index.html'` });
  origin.git('switch', 'main');
  origin.runPreview('idea', { FLAG: '--preview', NAME: 'pr-7' });
  assert.match(origin.git('show', 'gh-pages:preview/pr-7/index.html').stdout, /<p>ideatoken: \n$/);
  assert.deepEqual(files().filter((line) => !line.includes('preview/pr-7/')), site);
  origin.push('work');
  origin.runPreview('main', { FLAG: '--drop', NAME: 'pr-7' });
  assert.deepEqual(files(), site);
});
