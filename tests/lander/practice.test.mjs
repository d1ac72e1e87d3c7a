// Combat Lander on a host that has no room server.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { launchChromium } from '../support/browser.mjs';
import { buildOwnSite } from '../support/own-site.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';
import { PHONE, click, gauge, reach, text, visit } from './page.mjs';

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const arrive = async (t, hash = '', viewport = undefined) => visit(t, browser, `${(await staticHost(t, buildOwnSite())).url}lander/${hash}`, viewport);
const reads = (page, id, pattern) => until(async () => pattern.test(await text(page, `#${id}`)));

test('with no server the page says so, and a player can practise by keyboard', async (t) => {
  const page = await arrive(t);
  await click(page, 'Play');
  await reads(page, 'cause', /needs a room server, and this site has none/);
  await click(page, 'Practise alone');
  await reach(page, 'phase', 'flight');

  await page.keyboard.down('ArrowLeft');
  await reads(page, 'tilt', /^←\d\d/);
  await page.keyboard.up('ArrowLeft');
  assert.equal(await page.$eval('#tilt', (reading) => reading.className), 'bad');
  await page.keyboard.press('KeyX');
  await reads(page, 'tilt', /^0°/);
  await page.keyboard.press('KeyB');
  await page.waitForSelector('#big[data-left="0"]');
  await page.keyboard.down('ArrowDown');
  await until(async () => (await gauge(page, 'throttle')) === 0);
  await page.keyboard.up('ArrowDown');
  await reads(page, 'detail', /missed the pad|came down too fast/);
  await reads(page, 'round', /Round 2/);
});

test('two thumbs can turn and set the throttle at once', async (t) => {
  const page = await arrive(t, '', PHONE);
  await page.tap('#practise');
  await reach(page, 'phase', 'flight');
  const touch = async (id, share) => {
    const { x, y, width, height } = await (await page.$(`#${id}`)).boundingBox();
    return page.touchscreen.touchStart(x + width / 2, y + height * (1 - share));
  };
  const thumbs = [await touch('right', 0.5), await touch('throttle', 0.5)];
  await reads(page, 'tilt', /^→\d\d/);
  for (const thumb of thumbs) await thumb.end();
  await page.tap('#level');
  await reads(page, 'tilt', /^0°/);
  assert.equal(await gauge(page, 'throttle'), 50);
  await page.tap('#big');
  await page.waitForSelector('#big[data-left="0"]');
  assert.deepEqual(page.faults, []);
});

test('the name and the mute are kept, and a link that names no room is explained', async (t) => {
  const page = await arrive(t, '#no/such');
  assert.match(await text(page, '#fault'), /This link names no room/);
  await page.type('#name', ' Íñigo ');
  await click(page, 'Practise alone');
  await click(page, 'Mute');
  await page.reload();
  await reach(page, 'screen', 'start');
  assert.deepEqual(await page.evaluate(() => [document.querySelector('#name').value, document.querySelector('#mute').ariaPressed]), ['Íñigo', 'true']);
});

test('the picture comes back after the browser takes WebGL away', async (t) => {
  const page = await arrive(t);
  const colours = await page.evaluate(async () => {
    const canvas = document.querySelector('canvas');
    const gl = canvas.getContext('webgl2');
    const happens = (kind) => new Promise((resolve) => canvas.addEventListener(kind, () => setTimeout(resolve)));
    const loser = gl.getExtension('WEBGL_lose_context');
    await Promise.all([happens('webglcontextlost'), loser.loseContext()]);
    await Promise.all([happens('webglcontextrestored'), loser.restoreContext()]);
    await new Promise(requestAnimationFrame);
    const column = new Uint8Array(4 * canvas.height);
    gl.readPixels(0, 0, 1, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, column);
    return new Set(new Uint32Array(column.buffer)).size;
  });
  assert.ok(colours > 20, `only ${colours} colours`);
  assert.deepEqual(page.faults, []);
});
