// The guide's page on mending, with the real Ruffle from npm.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium, open } from '../support/browser.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';
import { Reader } from './guide.mjs';

/** One frame of 320 × 240 in orange, whose script is `getURL("#played", "_self")`. */
function movie() {
  const tag = (code, body) => [...new Uint8Array(new Uint16Array([(code << 6) | body.length]).buffer), ...body];
  const address = [...Buffer.from('#played\0_self\0')];
  const stage = [0x70, 0x00, 0x0c, 0x80, 0x00, 0x00, 0x96, 0x00];
  const body = [...stage, 0, 12, 1, 0, ...tag(9, [255, 128, 0]), ...tag(12, [0x83, address.length, 0, ...address, 0x07, 0]), ...tag(1, []), ...tag(0, [])];
  return Buffer.from([...Buffer.from('FWS'), 6, body.length + 8, 0, 0, 0, ...body]);
}

test('a Flash game plays again once it is patched', async (t) => {
  const flash = { 'index.html': '<!doctype html><h1>Kite</h1><embed src="kite.swf" width="320" height="240" allowscriptaccess="always">', 'kite.swf': movie() };
  const reader = new Reader(t, { 'v1.0.0': flash, 'v2.0.0': { 'index.html': '<!doctype html><h1>two</h1>' } });
  reader.follow('adopt');
  reader.tool('archive', 'v1.0.0');
  assert.throws(() => reader.tool('check', 'v1'), /Flash[^]*Ruffle/);

  reader.follow('mend');
  const [host, browser] = [await staticHost(t, reader.live()), await launchChromium(['--autoplay-policy=no-user-gesture-required'])];
  t.after(() => browser.close());
  const page = await open(browser, `${host.url}v1/`);
  await until(() => page.evaluate(() => location.hash === '#played'));
  assert.deepEqual([page.faults, host.outside('/v1/')], [[], []]);
});
