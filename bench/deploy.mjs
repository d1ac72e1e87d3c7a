// Adding a version to a site of 20 and deploying it to a branch, beside `mike deploy` of the same files.
// Then rolling a release back, beside a deploy that changes nothing.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Repository, writeFiles } from '../tests/support/repository.mjs';
import { fromPyPI } from '../tests/support/tools.mjs';
import { median, scoped } from './support/measure.mjs';
import { writeGame } from './support/static-game.mjs';

const GAMES = { small: { files: 200, bytes: 10e6 }, large: { files: 2000, bytes: 100e6 } };
const VERSIONS = 20;
const ROUNDS = 5;
const CHANGED_ONE_IN = 20;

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

/** The bytes of each file under `folder`, by its path from there. */
function filesIn(folder) {
  const paths = fs.readdirSync(folder, { recursive: true }).filter((file) => fs.statSync(path.join(folder, file)).isFile());
  return new Map(paths.map((file) => [file, fs.readFileSync(path.join(folder, file))]));
}

/** Each release is not frozen, and changes one file in `CHANGED_ONE_IN`. */
function rollBack(scope, size) {
  const ours = repositoryWith(scope, { 'perennial.toml': 'share_files = false\nbuild = { recipe = "static", dist = "dist" }\ndeploy.host = "other"' });
  const [game, www] = [path.join(ours.root, 'dist'), path.join(ours.outside, 'www')];
  writeGame(game, size);
  for (let major = 1; major <= VERSIONS; major += 1) {
    writeFiles(game, { 'main.js': `export const major = ${major};\n` });
    ours.tool('archive', `v${major}.0.0`, '--from', game);
  }
  const release = (edition) => writeGame(game, { files: size.files / CHANGED_ONE_IN, bytes: size.bytes / CHANGED_ONE_IN }, edition);
  for (const [name, target] of [['a folder', ['--to', www]], ['a branch', ['--branch', 'gh-pages']]]) {
    const timed = (command) => (ours.run('sync'), seconds(() => ours.tool(command, ...target)));
    const rounds = Array.from({ length: ROUNDS }, (_, round) => {
      for (const edition of [`good ${round}`, `bad ${round}`]) {
        release(JSON.stringify(edition));
        timed('deploy');
      }
      // The tool reads a file again for as long as its change time is recent.
      ours.run('sleep', '3');
      timed('deploy');
      const [idle, back] = [timed('deploy'), timed('rollback')];
      return { idle, back, ratio: back / idle };
    });
    const middle = (key) => median(rounds.map((round) => round[key])).toFixed(2);
    console.log(`${size.files} files, ${name}: a rollback takes ${middle('ratio')} times a deploy that changes nothing (${middle('back')} s against ${middle('idle')} s)`);
  }

  const editions = [1, 2, 3, 4].map((edition) => (release(edition), ours.tool('deploy', '--to', www), filesIn(game)));
  const live = editions.pop();
  const total = (files) => files.reduce((sum, bytes) => sum + bytes.length, 0);
  const differing = total(editions.flatMap((files) => [...files].filter(([file, bytes]) => !bytes.equals(live.get(file))).map(([, bytes]) => bytes)));
  const kept = total([...filesIn(path.join(www, '.perennial/kept')).values()]);
  console.log(`${size.files} files: three kept builds take ${(kept / differing).toFixed(2)} times the ${(differing / 1e6).toFixed(1)} MB in which they differ`);
}

const [games, jobs] = [process.argv[2] ? [process.argv[2]] : Object.keys(GAMES), { compare, rollBack }];
for (const job of process.argv[3] ? [jobs[process.argv[3]]] : Object.values(jobs)) {
  for (const name of games) await scoped((scope) => job(scope, GAMES[name]));
}
