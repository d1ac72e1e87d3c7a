// Adding a version to a site of 20 and deploying it to a branch, beside `mike deploy` of the same files.
import assert from 'node:assert/strict';
import path from 'node:path';
import { Repository, writeFiles } from '../tests/support/repository.mjs';
import { fromPyPI } from '../tests/support/tools.mjs';
import { median, scoped } from './support/measure.mjs';
import { writeGame } from './support/static-game.mjs';

const GAMES = { small: { files: 200, bytes: 10e6 }, large: { files: 2000, bytes: 100e6 } };
const VERSIONS = 20;
const ROUNDS = 5;

const PYTHON = fromPyPI('mike==2.2.0');
process.env.PATH = `${PYTHON}:${process.env.PATH}`;

function repositoryWith(scope, files) {
  const repository = new Repository(scope);
  writeFiles(repository.root, files);
  for (const setting of [['user.name', 'test'], ['user.email', 'test@example.com']]) repository.git('config', ...setting);
  repository.git('add', '-A');
  repository.git('commit', '-m', 'Begin');
  return repository;
}

function seconds(job) {
  const start = performance.now();
  job();
  return (performance.now() - start) / 1000;
}

function compare(scope, size) {
  // Sharing is off, so that both branches hold the same folders.
  const ours = repositoryWith(scope, { 'perennial.toml': 'share_files = false\nbuild = { recipe = "static", dist = "dist" }\ndeploy.host = "other"' });
  const game = path.join(ours.root, 'dist');
  // With no theme and no Markdown, MkDocs only copies the files.
  const config = { site_name: 'game', docs_dir: game, plugins: [], theme: { name: null, custom_dir: 'theme' } };
  const theirs = repositoryWith(scope, { 'mkdocs.yml': JSON.stringify(config), 'theme/.keep': '' });
  const archive = (major) => ours.tool('archive', `v${major}.0.0`, '--from', game);
  const deploy = () => ours.tool('deploy', '--branch', 'gh-pages');
  const mike = (major) => {
    let building;
    const whole = seconds(() => (building = theirs.run('python', path.join(import.meta.dirname, 'support/timed-mike.py'), 'deploy', `v${major}`).stdout));
    return whole - Number(building);
  };

  writeGame(game, size);
  for (let major = 1; major <= VERSIONS; major += 1) {
    writeFiles(game, { 'main.js': `export const major = ${major};\n` });
    archive(major);
    mike(major);
  }
  deploy();

  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    const major = VERSIONS + 1 + round;
    writeGame(game, size, major);
    ours.run('sync');
    const [archiving, deploying] = [seconds(() => archive(major)), seconds(deploy)];
    ours.run('sync');
    const other = mike(major);
    const [ourSprites, theirSprites] = [ours, theirs].map((it) => it.git('rev-parse', `gh-pages:v${major}/sprites`).stdout);
    assert.equal(ourSprites, theirSprites);
    return { archiving, deploying, other, ratio: other / (archiving + deploying) };
  });
  const middle = (key) => median(rounds.map((round) => round[key])).toFixed(2);
  console.log(`${size.files} files, ${size.bytes / 1e6} MB: ${middle('ratio')} times as fast as mike`,
    `(archive ${middle('archiving')} s and deploy ${middle('deploying')} s, against ${middle('other')} s)`);
}

for (const name of process.argv[2] ? [process.argv[2]] : Object.keys(GAMES)) await scoped((scope) => compare(scope, GAMES[name]));
