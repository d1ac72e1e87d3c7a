// Previews, and tabs that stay open, on a static host with no rules.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, test } from 'node:test';
import { launchChromium, launchFirefox, open } from '../support/browser.mjs';
import { Repository, writeFiles } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';

const BASE = '/my-game/';
const browsers = { chromium: await launchChromium(), firefox: await launchFirefox() };
after(() => Promise.all(Object.values(browsers).map((browser) => browser.close())));

const page = (code) => `<!doctype html><meta charset="utf-8"><title>game</title><body><script>${code}</script>`;
const result = async (tab) => (await until(() => tab.evaluate(() => 'result' in window).catch(() => false)), tab.evaluate(() => window.result));
const label = (tab) => tab.evaluate(() => document.querySelector('perennial-preview')?.shadowRoot.textContent);

/** Releases and deploys `files`. */
function site(t, files, settings = '') {
  const repository = new Repository(t);
  const folder = path.join(repository.outside, 'www');
  const deploy = (changed, ...flags) => {
    writeFiles(repository.root, changed);
    repository.git('add', '-A');
    repository.tool('deploy', '--to', folder, ...flags);
  };
  repository.release('v1.0.0', { ...files, 'perennial.toml': `base = "${BASE}"\n${settings}` });
  deploy({});
  return { repository, folder, deploy };
}

async function visitor(t, folder, kind) {
  const host = Object.assign(await staticHost(t, folder, BASE), { sendsNotFoundPage: true });
  const context = await browsers[kind].createBrowserContext();
  t.after(() => context.close());
  return (rest = '') => open(context, host.url + rest);
}

const inBoth = async (t, folder, check) => {
  for (const kind of Object.keys(browsers)) await t.test(kind, async (t) => check(await visitor(t, folder, kind)));
};

test("a preview says that it is one, sees today's address, and cannot change today's saves", async (t) => {
  const miner = (step) => page(`localStorage.gold = Number(localStorage.gold ?? 0) + ${step}; window.result = [Number(localStorage.gold), location.pathname];`);
  const { folder, deploy } = site(t, { 'index.html': miner(100) });
  deploy({ 'index.html': miner(1) }, '--preview', 'pr-12');
  await inBoth(t, folder, async (visit) => {
    const today = await visit();
    assert.deepEqual([await result(today), await label(today)], [[100, BASE], undefined]);
    const preview = await visit('preview/pr-12/');
    assert.deepEqual(await result(preview), [101, BASE]);
    assert.match(await until(() => label(preview)), /^Preview pr-12/);
    await preview.evaluate(() => (localStorage.clear(), document.documentElement.replaceChildren(document.createElement('body'))));
    await until(() => label(preview));
    assert.deepEqual(preview.faults, []);
    assert.deepEqual(await result(await visit()), [200, BASE]);
  });
});

test("today's service worker leaves a later preview alone, and still answers for the game's own preview folder", async (t) => {
  const { folder, deploy } = site(t, {
    'index.html': page(`navigator.serviceWorker.register('sw.js')`),
    'sw.js': `onactivate = () => clients.claim();
      onfetch = (event) => event.respondWith(new Response('<script>window.result = "worker"</script>', { headers: { 'content-type': 'text/html' } }));`,
    'preview/maps/index.html': page(''),
    'preview/title.png': '',
    'level.txt': 'old',
  });
  deploy({ 'index.html': page(`window.result = fetch('level.txt').then((answer) => answer.text())`), 'level.txt': 'new' }, '--preview', 'pr-12');
  await inBoth(t, folder, async (visit) => {
    const today = await visit();
    await until(() => today.evaluate(() => !!navigator.serviceWorker.controller));
    const answers = [];
    for (const rest of ['pr-12', 'pr-12/', 'maps/', 'title.png', '']) answers.push(await result(await visit(`preview/${rest}`)));
    assert.deepEqual(answers, ['new', 'new', 'worker', 'worker', 'worker']);
    await until(async () => (await (await visit('versions/')).evaluate(async () => (await navigator.serviceWorker.getRegistrations()).some(({ scope }) => scope.includes('pr-12')))));
    assert.equal(await today.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length), 1);
  });
});

test("a route within a preview is the preview's, and any other under /preview/ is today's game's", async (t) => {
  const router = (name) => page(`window.result = ['${name}', location.pathname]`);
  const { folder, deploy } = site(t, { 'index.html': router('today') }, 'build.fallback = "index.html"');
  deploy({ 'index.html': router('idea') }, '--preview', 'pr-12');
  await inBoth(t, folder, async (visit) => {
    for (const [rest, expected] of [['pr-12/level/3', ['idea', `${BASE}level/3`]], ['cave/3', ['today', `${BASE}preview/cave/3`]]]) {
      const from = await visit('versions/');
      await from.evaluate((url) => void setTimeout(() => location.assign(url)), `${BASE}preview/${rest}`);
      assert.deepEqual(await result(from), expected);
    }
  });
});

test('a tab that is open across a deploy and a rollback loads the chunks of its own build', async (t) => {
  const game = (chunk) => ({ 'index.html': page(`window.enter = () => import('./${chunk}').then(({ name }) => name)`), [chunk]: `export const name = '${chunk}'` });
  const [good, bad] = ['cave-BxK3_9aZ.js', 'cave-b07d55e1.js'];
  const { repository, folder, deploy } = site(t, game(good));
  const visit = await visitor(t, folder, 'chromium');
  const first = await visit();
  repository.git('rm', good);
  deploy(game(bad));
  const second = await visit();
  assert.equal(await first.evaluate(() => enter()), good);
  repository.tool('rollback', '--to', folder);
  assert.deepEqual([await second.evaluate(() => enter()), await (await visit()).evaluate(() => enter())], [bad, good]);
});
