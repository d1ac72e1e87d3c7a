// This repository as a newcomer or a CI service gets it.
import assert from 'node:assert/strict';
import test from 'node:test';
import { launchChromium, open } from '../support/browser.mjs';
import { CHECKOUT, Repository } from '../support/repository.mjs';
import { staticHost } from '../support/static-host.mjs';

test('a shallow clone without tags verifies, builds, and plays at / and at /v1/', async (t) => {
  const clone = new Repository(t);
  clone.git('config', 'core.autocrlf', 'true');
  clone.git('pull', '-q', '--no-tags', '--depth=1', CHECKOUT, 'HEAD');
  assert.equal(clone.git('tag').stdout, '');
  assert.match(clone.tool('verify').stdout, /v1 is intact/);
  assert.match(clone.tool('archive', 'v1.0.0').stdout, /already frozen/);
  const { url } = await staticHost(t, clone.tool('build-site').stdout.trim());
  assert.equal(clone.git('status', '--porcelain').stdout, '');

  const browser = await launchChromium();
  t.after(() => browser.close());
  for (const folder of ['', 'v1/']) {
    const page = await open(browser, url + folder, { width: 480, height: 360 });
    await page.locator('::-p-aria([name="Play"][role="button"])').click();
    await page.waitForSelector('body[data-screen^="play"]');
    assert.deepEqual(page.faults.filter((fault) => !fault.includes('/api/')), []);
    await page.close();
  }
});
