// The shell steps of ops/github-pages.yml, each run in a fresh clone of a scratch repository.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { CHECKOUT, Repository, TOOL, writeFiles } from '../support/repository.mjs';

const WORKFLOW = fs.readFileSync(path.join(CHECKOUT, 'ops/github-pages.yml'), 'utf8');
/** The step that calls GitHub has one line, and is left out. */
const STEPS = Array.from(WORKFLOW.matchAll(/run: \|\n(.*?)\n\n/gs), ([, script]) => script);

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
