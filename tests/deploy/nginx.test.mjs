// A real nginx, with the configuration that the site brings, answers as `serve` does.
import assert from 'node:assert/strict';
import path from 'node:path';
import test from 'node:test';
import { ask } from '../serve/http.mjs';
import { launchChromium, open } from '../support/browser.mjs';
import { startNginx } from '../support/nginx.mjs';
import { writeFiles } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { OTHER_URLS, PREVIEW_URLS, assertAgrees, gameUrls, sampleRepository, sharedUrls } from './sample.mjs';

async function deployToNginx(t, repository, base) {
  const root = path.join(repository.outside, 'www');
  const folder = path.join(root, base);
  repository.tool('deploy', '--to', folder);
  return Object.assign(await startNginx(t, root, `include "${path.join(folder, '_nginx.conf')}";`), { folder });
}

for (const [base, today] of [['/', ''], ['/games/mine/', 'fallback = "about.html"\ncross_origin_isolated = true']]) {
  test(`nginx answers as the server does, for a site at ${base}`, async (t) => {
    const repository = sampleRepository(t, { base, today });
    const many = Array.from({ length: 300 }, (_, number) => `tiles/${number}.3f9c2ab1.png`);
    writeFiles(repository.root, Object.fromEntries(many.map((file) => [file, file])));
    writeFiles(repository.root, { [`a.${'x'.repeat(47)}`]: 'a long extension', 'manual.docx': 'a long type' });
    repository.git('add', '-A');
    const nginx = await deployToNginx(t, repository, base);
    repository.tool('deploy', '--to', nginx.folder, '--preview', 'pr-1');
    const server = await serve(t, ['--dir', nginx.folder]);
    const more = ['versions/', 'versions.json', 'v1/Build/', 'v1/assets/gone.a1b2c3d4.png', 'classic/', `a.${'x'.repeat(47)}`, 'manual.docx', ...(today ? ['../mine'] : [])];
    await assertAgrees(server, [...gameUrls(), ...OTHER_URLS, ...PREVIEW_URLS, 'preview/pr-1/Build/game.wasm.br', ...many, ...more], (url) => ask(nginx, url));

    assert.equal((await ask(nginx, `${base}.perennial/deploy/record.json`)).status, 404);
    assert.equal((await ask(nginx, `${base}v1/level/1.2`, { accept: 'text/html' })).status, 200);
    assert.equal((await ask(nginx, `${base}classic/a?b`)).headers.location, `${base}v1/a?b`);
    assert.match((await ask(nginx, `${base}v0.3/gone`)).text, /Nothing to play here/);
    const { headers } = await ask(nginx, `${base}v1/perennial-runtime.js`, { 'accept-encoding': 'gzip' });
    assert.deepEqual([headers['content-encoding'], headers['cache-control']], ['gzip', 'no-cache']);
    assert.doesNotMatch(nginx.log, /\[warn\]/);
  });
}

for (const sharesFiles of [false, true]) {
  test(`from nginx, compressed files load whoever unpacks them, and a threaded version is isolated on its own routes too${sharesFiles ? ', with shared files' : ''}`, async (t) => {
    const nginx = await deployToNginx(t, sampleRepository(t, { base: '/mine/', sharesFiles }), '/mine/');
    const browser = await launchChromium();
    t.after(() => browser.close());
    for (const [url, shown] of [['', 'v2.0.0,false'], ['v0.1/', 'unpacked,1,2'], ['v0.3', 'v0.3.0,false'], ['classic/level/3', 'v1.0.0,true']]) {
      const page = await open(browser, `${nginx.url}mine/${url}`);
      await page.waitForFunction((text) => document.body.textContent.includes(text), { polling: 50 }, shown);
      assert.deepEqual(page.faults, []);
    }
    const shared = sharedUrls(nginx.folder);
    assert.equal(shared.length > 0, sharesFiles);
    await assertAgrees(await serve(t, ['--dir', nginx.folder]), shared, (url) => ask(nginx, url));
  });
}
