// `archive` beside git and tar, `build-site` beside rsync and cp, and how both grow with the game.
import fs from 'node:fs';
import path from 'node:path';
import { Repository, TOOL, writeFiles } from '../tests/support/repository.mjs';
import { median, scoped } from './support/measure.mjs';
import { writeBinaries, writeGame } from './support/static-game.mjs';

const GAME = { files: 2000, bytes: 100e6 };
const TEN_GAMES = { files: GAME.files * 10, bytes: GAME.bytes * 10 };
const VERSIONS = 20;
const ROUNDS = 9;

function tagged(scope, size, write = writeGame) {
  const repository = new Repository(scope);
  write(repository.root, size);
  repository.git('add', '-A');
  repository.git('-c', 'gc.auto=0', 'commit', '-qm', 'Release');
  repository.git('tag', 'v1.0.0');
  // A clone has its objects in a pack.
  repository.git('repack', '-adq', '--window=0');
  return repository;
}

function withVersions(scope, today, frozen) {
  const repository = tagged(scope, today);
  const exported = path.join(repository.outside, 'export');
  writeGame(exported, frozen);
  for (let major = 1; major <= VERSIONS; major += 1) {
    writeFiles(exported, { 'main.js': `export const major = ${major};\n` });
    repository.tool('archive', `v${major}.0.0`, '--from', exported);
  }
  repository.tool('build-site');
  return repository;
}

/** A job that runs `command` in `repository` after `prepare`, and gives its time and its peak memory. */
const job = (repository, prepare, ...command) => () => {
  repository.run('sh', '-c', `${prepare}; sync`);
  const report = path.join(repository.outside, 'memory');
  const start = performance.now();
  repository.run('time', '-f', '%M', '-o', report, ...command);
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(fs.readFileSync(report, 'utf8')) / 1024 };
};

/** Runs the two jobs in turn, and prints the first one's time as a multiple of the second's. */
function compare(what, first, second) {
  const runs = Array.from({ length: ROUNDS }, () => [first(), second()]);
  const seconds = (side) => median(runs.map((run) => run[side].seconds)).toFixed(2);
  const ratios = runs.map(([a, b]) => a.seconds / b.seconds);
  const [ratio, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((it) => it.toFixed(2));
  const peak = Math.round(Math.max(...runs.map(([{ megabytes }]) => megabytes)));
  console.log(`${what}: ratio ${ratio}, from ${least} to ${most} (${seconds(0)} s against ${seconds(1)} s), ${peak} MB at the peak`);
}

const archive = (repository) => job(repository, 'rm -rf archive public', TOOL, 'archive', 'v1.0.0');
const firstBuild = (repository) => job(repository, 'rm -rf public', TOOL, 'build-site');
const editedBuild = (repository) => job(repository, 'echo "// more" >> main.js', TOOL, 'build-site');

const BY_HAND = 'git archive v1.0.0 | tar -xC ../copy && find ../copy -type f -print0 | xargs -0 sha256sum > ../sums && sync -f ../copy';
const archiveByHand = (repository) => job(repository, 'rm -rf ../copy; mkdir ../copy', 'sh', '-c', BY_HAND);

const PARTS = {
  archive(scope) {
    const game = tagged(scope, GAME);
    compare('archive, against git archive, tar, sha256sum and sync', archive(game), archiveByHand(game));
    for (const ending of ['.png', '.bin', '']) {
      const binaries = tagged(scope, GAME, (folder, size) => writeBinaries(folder, size, ending));
      compare(`the same for binary files named *${ending}`, archive(binaries), archiveByHand(binaries));
    }
  },
  chain(scope) {
    const chained = (links) => {
      const game = new Repository(scope);
      game.release('v1.0.0', { 'index.html': '<script type=module src="link0x.js"></script>' });
      for (let n = 0; n < links; n += 1) writeFiles(game.root, { [`link${n}x.js`]: `import './link${Math.min(n + 1, links - 1)}x.js';` });
      return job(game, 'rm -rf public .git/perennial-*', TOOL, 'build-site');
    };
    compare('build-site of 4,000 untracked files that each name the next, against 1,000', chained(4000), chained(1000));
  },
  rebuild(scope) {
    const site = withVersions(scope, GAME, GAME);
    const rsync = job(site, 'true', 'rsync', '-a', '--exclude=/.perennial', 'public/', '../copy');
    rsync();
    compare('build-site with nothing changed, against rsync', job(site, 'true', TOOL, 'build-site'), rsync);
    writeFiles(site.root, { 'perennial.toml': 'share_files = false' });
    site.tool('build-site');
    rsync();
    compare('the same with no files shared', job(site, 'true', TOOL, 'build-site'), rsync);
    fs.rmSync(path.join(site.root, 'perennial.toml'));
    const light = withVersions(scope, GAME, { ...GAME, bytes: GAME.bytes / 10 });
    compare('build-site after an edit, against a tenth of the frozen bytes', editedBuild(site), editedBuild(light));
  },
  freshClone(scope) {
    const tenth = { files: GAME.files / 10, bytes: GAME.bytes / 10 };
    const site = tagged(scope, tenth);
    for (let major = 1; major <= VERSIONS; major += 1) {
      const exported = path.join(site.outside, `export-${major}`);
      writeGame(exported, tenth, major);
      site.tool('archive', `v${major}.0.0`, '--from', exported);
    }
    const byHand = 'cp -r archive ../copy && find ../copy -type f -print0 | xargs -0 sha256sum > ../sums';
    const first = job(site, 'rm -rf public .git/perennial-*', TOOL, 'build-site');
    compare('first build-site of a fresh clone, against cp and sha256sum', first, job(site, 'rm -rf ../copy', 'sh', '-c', byHand));
  },
  memory(scope) {
    const capped = (repository, ...args) => job(repository, 'true', 'sh', '-c', 'ulimit -v 2097152; exec "$0" "$@"', TOOL, ...args)();
    const script = (bytes, line) => `import '/main.js';\n${line.repeat(bytes / line.length)}console.log(location.pathname);\n`;
    const page = { 'index.html': '<!doctype html><script type=module src="/big.js"></script>', 'main.js': '' };
    for (const [kind, line] of [['data', 'tiles.push([1,2,3,4,{x:5}]);\n'], ['code', '{ function step(a, b) { return a > b ? [a, b] : null; } }\n']]) {
      const game = new Repository(scope);
      game.release('v1.0.0', { ...page, 'big.js': script(60e6, line) });
      const peaks = [capped(game, 'archive', 'v1.0.0'), capped(game, 'build-site')].map(({ megabytes }) => Math.round(megabytes));
      console.log(`archive and build-site of a 60 MB script of ${kind}, in 2 GB of address space: ${peaks.join(' and ')} MB at the peak`);
    }
    const site = new Repository(scope);
    site.release('v99.0.0', page);
    for (let major = 1; major <= VERSIONS; major += 1) {
      const parts = Array.from({ length: 10 }, (_, n) => [`${n}.js`, script(6e6, `text(${major}, '${'x'.repeat(200)}');\n`)]);
      writeFiles(path.join(site.outside, 'export'), { ...page, ...Object.fromEntries(parts) });
      site.tool('archive', `v${major}.0.0`, '--from', '../export');
    }
    writeFiles(site.root, { 'perennial.toml': 'base = "/moved/"' });
    console.log(`a change of base, for ${VERSIONS} versions of 60 MB of scripts: ${Math.round(capped(site, 'build-site').megabytes)} MB at the peak`);
  },
  archiveGrowth(scope) {
    const [large, small] = [tagged(scope, TEN_GAMES), tagged(scope, GAME)];
    compare('archive of ten times the game', archive(large), archive(small));
  },
  siteGrowth(scope) {
    const [large, small] = [tagged(scope, TEN_GAMES), tagged(scope, GAME)];
    compare('first build-site of ten times the game', firstBuild(large), firstBuild(small));
  },
};

for (const name of process.argv[2] ? [process.argv[2]] : Object.keys(PARTS)) await scoped(PARTS[name]);
