// A real git repository in a temporary folder, and the tool run inside it.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const CHECKOUT = path.resolve(import.meta.dirname, '../..');
export const TOOL = process.env.PERENNIAL_TOOL ?? path.join(CHECKOUT, 'target/debug/perennial');

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
}

/** A folder that is removed when the test `t` ends. */
export function temporaryFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'perennial-test-'));
  t.after(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export class Repository {
  constructor(t) {
    this.outside = temporaryFolder(t);
    this.root = path.join(this.outside, 'game');
    fs.mkdirSync(this.root);
    this.git('init', '-q', '-b', 'main');
  }

  /** Runs `program` here, and throws unless it succeeds. */
  run(program, ...args) {
    const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: this.root, encoding: 'utf8' });
    if (status !== 0) throw error ?? new Error(`${program} ${args.join(' ')} exited with ${status}:\n${stdout}${stderr}`);
    return { stdout, stderr };
  }

  git(...args) {
    return this.run('git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  }

  tool(...args) {
    return this.run(TOOL, ...args);
  }

  /** Makes `game` (files by name, or a folder to copy) the whole of the game, and tags it. */
  release(tag, game, notes = tag) {
    for (const name of fs.readdirSync(this.root)) {
      if (!['.git', 'archive'].includes(name)) fs.rmSync(path.join(this.root, name), { recursive: true });
    }
    if (typeof game === 'string') fs.cpSync(game, this.root, { recursive: true });
    else writeFiles(this.root, game);
    this.git('add', '-A');
    this.git('commit', '-qm', 'Release', '--allow-empty');
    this.git('tag', '-a', tag, '-m', notes);
  }

  /** Releases the files of a package from npm, and returns the folder of an untouched copy. */
  releasePackage(tag, specifier, settings) {
    const folder = path.join(this.outside, tag);
    fs.mkdirSync(folder);
    const tarball = this.run('npm', 'pack', '--silent', '--pack-destination', folder, specifier).stdout.trim();
    this.run('tar', '-xf', path.join(folder, tarball), '-C', folder);
    if (settings) writeFiles(folder, { 'package/perennial.toml': settings });
    this.release(tag, path.join(folder, 'package'));
    return path.join(folder, 'package');
  }

  /** Builds the site beside the repository, and returns its folder. */
  buildSite(name = 'site') {
    const folder = path.join(this.outside, name);
    this.tool('build-site', '--out', folder);
    return folder;
  }
}
