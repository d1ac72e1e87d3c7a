// A zip plays in a portal's frame, under another path at each upload.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { launchChromium, launchFirefox } from '../support/browser.mjs';
import { portal } from '../support/portal.mjs';
import { Repository, writeFiles } from '../support/repository.mjs';
import { until } from '../support/until.mjs';

/** Names its files from the root, as a bundler's build does, and saves in every way that depends on a path. */
const rooted = (name, settings = '') => ({
  'perennial.toml': settings,
  'index.html': '<!doctype html><link rel="stylesheet" href="/css/game.css"><script type="module" src="/js/game.js"></script><a href="/help/">help</a>',
  'help/index.html': '<!doctype html><script>window.result = location.pathname</script><a href="/">back</a>',
  'css/game.css': '@import "/css/colour.css";',
  'css/colour.css': 'a { color: rgb(1, 2, 3) }',
  'js/name.js': `export const name = "${name}"`,
  'js/worker.js': 'fetch("/level.txt").then((reply) => reply.text()).then(postMessage)',
  'js/game.js': `import { name } from "/js/name.js";
    const key = name + location.pathname;
    localStorage[key] = Number(localStorage[key] ?? 0) + 1;
    const level = await new Promise((resolve) => (new Worker("/js/worker.js").onmessage = ({ data }) => resolve(data)));
    history.replaceState(null, "", "/");
    window.result = [name, level, key, localStorage[key], getComputedStyle(document.links[0]).color, document.links[0].getAttribute("href")];`,
  'level.txt': `level of ${name}`,
});
const played = (name, visits) => [name, `level of ${name}`, `${name}/`, `${visits}`, 'rgb(1, 2, 3)', '/help/'];

/** Has only relative URLs. */
const plain = (code, settings = '') => ({ 'perennial.toml': settings, 'index.html': '<!doctype html><script src="game.js"></script>', 'game.js': code });

function zipOf(repository, ...flags) {
  const zip = path.join(repository.outside, 'site.zip');
  repository.tool('deploy', '--to', zip, ...flags);
  return zip;
}

for (const [browserName, launch] of Object.entries({ Chromium: launchChromium, Firefox: launchFirefox })) {
  describe(`in ${browserName}`, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());

    /** One tab. `inGame` runs in whichever page the portal's frame has, and waits until it gives something. */
    async function player(t) {
      const context = await browser.createBrowserContext();
      t.after(() => context.close());
      const tab = await context.newPage();
      const inGame = (code, ...args) => until(() => tab.frames()[1]?.evaluate(code, ...args).catch(() => undefined));
      const result = () => inGame(() => window.result);
      const press = (selector, words) =>
        inGame((css, text) => {
          const roots = [document, document.querySelector('perennial-switcher')?.shadowRoot];
          const found = roots.flatMap((root) => [...(root?.querySelectorAll(css) ?? [])]).find((it) => it.textContent.includes(text) && it.checkVisibility() && !it.disabled);
          return found && !!setTimeout(() => found.click());
        }, selector, words);
      return { inGame, result, press, visit: (url) => tab.goto(url).then(result) };
    }

    for (const settings of ['', 'share_files = true']) {
      test(`a game that was built for the root plays, and keeps its saves at the next upload (${settings || 'no settings'})`, async (t) => {
        const [repository, itch, { visit, press, inGame }] = [new Repository(t), await portal(t), await player(t)];
        repository.release('v1.0.0', rooted('one'));
        repository.release('v2.0.0', rooted('two', settings));
        repository.tool('archive', 'v1.0.0');
        const zip = zipOf(repository);
        const [first, second] = [itch.upload(zip), itch.upload(zip, 'html/2-17/my gáme')];

        assert.deepEqual([await visit(first()), await visit(first('v1/index.html'))], [played('two', 1), played('one', 1)]);
        await inGame(() => (document.cookie = 'best=7; max-age=999'));
        assert.deepEqual([await visit(second()), await visit(second('v1/index.html'))], [played('two', 2), played('one', 2)]);
        assert.equal(await inGame(() => document.cookie), 'best=7');

        await press('a', 'help');
        await inGame(() => window.result === '/help/');
        await inGame(() => !!setTimeout(() => (window.perennial && document.links[0].click())));
        await inGame(() => window.result?.[3] === '3');
        await inGame(() => !!setTimeout(() => location.reload()));
        await inGame(() => window.result?.[3] === '4');
        assert.deepEqual(itch.refused, []);
      });
    }

    test('the switcher and the gallery lead to a backup from before the last upload, and to the old version', async (t) => {
      const [repository, itch, { visit, press, inGame }] = [new Repository(t), await portal(t), await player(t)];
      repository.release('v1.0.0', plain('window.result = ["one", (localStorage.gold ??= "500")]'));
      assert.deepEqual(await visit(itch.upload(zipOf(repository))()), ['one', '500']);

      const harmful = plain('localStorage.ran ??= localStorage.gold = 0; window.result = ["two", localStorage.gold]');
      repository.release('v2.0.0', harmful);
      repository.tool('archive', 'v1.0.0');
      const zip = zipOf(repository);
      assert.equal(repository.run('python3', '-c', 'import sys, zipfile; print(zipfile.ZipFile(sys.argv[1]).read("game.js").decode(), end="")', zip).stdout, harmful['game.js']);
      assert.deepEqual(await visit(itch.upload(zip)()), ['two', '0']);

      await visit(itch.upload(zip)());
      await press('a', 'Versions');
      await press('a', 'Saves and backups');
      await inGame(() => document.querySelector('dialog[open]')?.textContent.includes('Before the update to 2.0.0'));
      await press('button', 'Open in v1');
      await press('[data-part=replace]', 'Open in v1');
      assert.deepEqual(await inGame(() => window.result?.[0] === 'one' && window.result), ['one', '500']);

      await press('a', 'v1');
      await press('a', 'Today');
      await inGame(() => window.result?.[0] === 'two');
      await inGame(async () => {
        const [backup] = await window.perennial.saves.list();
        return !!setTimeout(() => window.perennial.saves.restore(backup.id));
      });
      await inGame(async () => window.result && (await window.perennial.saves.list())[0].reason === 'restore');
      assert.deepEqual(itch.refused, []);
    });

    test("a stranger's game with the same title has other saves", async (t) => {
      const [itch, { visit }] = [await portal(t), await player(t)];
      for (const author of ['Ada', 'Bo']) {
        const repository = new Repository(t);
        repository.release('v1.0.0', plain(`window.result = localStorage.author ??= "${author}"`, 'title = "Snake"'));
        repository.tool('archive', 'v1.0.0');
        assert.equal(await visit(itch.upload(zipOf(repository))('v1/index.html')), author);
      }
    });
  });
}

test('the same input gives the same zip, from any clone', (t) => {
  const repository = new Repository(t);
  repository.release('v1.0.0', rooted('one', 'title = "Kite"'));
  repository.tool('archive', 'v1.0.0');
  repository.git('add', '-A');
  repository.git('commit', '-qm', 'Freeze');
  const first = fs.readFileSync(zipOf(repository));
  repository.git('clone', '-q', '.', '../clone');
  repository.root = path.join(repository.outside, 'clone');
  assert.ok(fs.readFileSync(zipOf(repository)).equals(first));
});

test("a zip of the author's own is not written over, and a zip has no rollback", (t) => {
  const repository = new Repository(t);
  repository.release('v1.0.0', plain('1'));
  writeFiles(repository.outside, { 'site.zip': 'an export' });
  assert.throws(() => zipOf(repository), /did not make it/);
  assert.equal(fs.readFileSync(path.join(repository.outside, 'site.zip'), 'utf8'), 'an export');
  const zip = zipOf(repository, '--replace');
  assert.throws(() => repository.tool('rollback', '--to', zip), /--tag TAG/);
});

test('a shallow clone is asked for the name of its saves', (t) => {
  const repository = new Repository(t);
  for (const tag of ['v1.0.0', 'v2.0.0']) repository.release(tag, plain(`"${tag}"`));
  repository.git('clone', '-q', '--depth', '1', `file://${repository.root}`, '../clone');
  repository.root = path.join(repository.outside, 'clone');
  assert.throws(() => zipOf(repository), /set `app_id`/);
  writeFiles(repository.root, { 'perennial.toml': 'app_id = "kite"' });
  assert.ok(fs.existsSync(zipOf(repository)));
});

test('for itch.io equal files are shared, and the versions that are still too many are named', (t) => {
  const repository = new Repository(t);
  const levels = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`levels/${n}.txt`, `${text} ${n}`]));
  const release = (tag, files) => {
    repository.release(tag, { ...plain('1', '[deploy]\nhost = "itch"'), ...files });
    repository.tool('archive', tag);
  };
  const names = (zip) => repository.run('python3', '-m', 'zipfile', '-l', zip).stdout.trim().split('\n').slice(1);
  for (const tag of ['v1.0.0', 'v2.0.0', 'v3.0.0']) release(tag, levels(400, 'same'));
  assert.ok(names(zipOf(repository)).length <= 1000);

  release('v4.0.0', levels(300, 'other'));
  release('v5.0.0', levels(400, 'same'));
  assert.throws(() => zipOf(repository), /at most 1000 files[^]*--drop v4\n/);
  const listed = names(zipOf(repository, '--drop', 'v4'));
  assert.ok(listed.length <= 1000 && !listed.some((line) => line.startsWith('v4/')) && listed.some((line) => line.startsWith('v1/')));
});
