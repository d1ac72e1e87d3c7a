// Follows a page of the guide as it is written: its commands are run, and its settings are added.
import fs from 'node:fs';
import path from 'node:path';
import { CHECKOUT, Repository, TOOL, writeFiles } from '../support/repository.mjs';

export function blocksOf(page, language) {
  const text = fs.readFileSync(path.join(CHECKOUT, 'docs/guide', `${page}.md`), 'utf8');
  const blocks = [...text.matchAll(/^```(\w+)\n([^]*?)^```/gm)].map(([, kind, code]) => ({ kind, code }));
  return blocks.filter(({ kind }) => kind === (language ?? kind));
}

/** A key goes at the top of the file, and the keys of a table that is there go into it. */
function addSettings(file, added) {
  let text = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  for (const part of added.split(/^(?=\[)/m)) {
    const [header] = /^\[.*\n/.exec(part) ?? [];
    if (!header) text = part + text;
    else text = text.includes(`\n${header}`) ? text.replace(`\n${header}`, `\n${part}`) : `${text}\n${part}`;
  }
  fs.writeFileSync(file, text);
}

/** A developer's repository, whose remote has a `gh-pages` that was deployed by hand. */
export class Reader extends Repository {
  constructor(t, releases) {
    super(t);
    for (const [key, value] of [['user.name', 'test'], ['user.email', 'test@example.com']]) this.git('config', key, value);
    for (const [tag, files] of Object.entries(releases)) this.release(tag, files);
    this.git('init', '-q', '--bare', '../remote.git');
    this.git('remote', 'add', 'origin', '../remote.git');
    this.git('init', '-q', '-b', 'gh-pages', '../by-hand');
    const live = Object.values(releases).at(-1);
    writeFiles(path.join(this.outside, 'by-hand'), { ...live, 'index.html': `${live['index.html']}<!-- by hand -->` });
    for (const args of [['add', '-A'], ['commit', '-qm', 'Deploy'], ['push', '-q', '../remote.git', 'gh-pages']]) this.git('-C', '../by-hand', ...args);
    this.git('fetch', '-q');
  }

  /** `only` picks some of the page's blocks, by their place. */
  follow(page, ...only) {
    for (const { kind, code } of blocksOf(page).filter((_, at) => !only.length || only.includes(at))) {
      if (kind === 'toml') addSettings(path.join(this.root, 'perennial.toml'), code);
      if (kind === 'sh') this.run('env', `PATH=${path.dirname(TOOL)}:${process.env.PATH}`, 'sh', '-ec', code);
    }
  }

  /** A folder that holds what is live. */
  live() {
    const folder = fs.mkdtempSync(path.join(this.outside, 'live-'));
    this.git('clone', '-q', '-b', 'gh-pages', '../remote.git', folder);
    return folder;
  }
}
