// What a player of today's Órbita sees and hears.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { PHONE, launchPlainBrowser, launchPlayersBrowser, play, reach, reads, roam, text, visit, waitFor } from '../support/orbita.mjs';
import { buildOwnSite } from '../support/own-site.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';

const SITE = buildOwnSite();

let browser;
before(async () => (browser = await launchPlainBrowser()));
after(() => browser.close());

/** In a page: notes where the player's name and their dot on the minimap were last drawn, and counts tones. */
function tapOutput() {
  const tap = (kind, method, note) => {
    const original = kind.prototype[method];
    kind.prototype[method] = function (...args) {
      note(this, ...args);
      return original.apply(this, args);
    };
  };
  window.tones = 0;
  tap(BaseAudioContext, 'createOscillator', () => window.tones++);
  tap(CanvasRenderingContext2D, 'fillText', (_, words, x) => words === 'Ana' && (window.offCentre = Math.abs(x - innerWidth / 2)));
  tap(CanvasRenderingContext2D, 'arc', ({ canvas }, x, y) => canvas.id === 'map' && (window.onMap = [x, y].map((at) => at - canvas.clientWidth / 2)));
}

async function playAlone(t, { on = browser, viewport, before: prepare } = {}) {
  const page = await visit(t, on, (await staticHost(t, SITE)).url, { viewport, prepare: tapOutput });
  if (prepare) {
    await prepare(page);
    await page.reload();
    await reach(page, '[data-screen="start"]');
  }
  await reach(await play(page, 'Ana'), '[data-players="1"]');
  return page;
}

/** Waits until the screen has the blue of the player's planet near its middle, on a sky that is mostly dark. */
async function showsPlanet(page, renderer) {
  await reach(page, `[data-renderer="${renderer}"]`);
  await page.addStyleTag({ content: '.hud { visibility: hidden }' });
  const look = async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
    const pen = new OffscreenCanvas(80, 80).getContext('2d');
    pen.drawImage(image, 40 - image.width / 2, 40 - image.height / 2);
    const { data } = pen.getImageData(0, 0, 80, 80);
    const pixels = Array.from({ length: data.length / 4 }, (_, index) => data.subarray(4 * index));
    const count = (is) => pixels.filter(is).length;
    return count(([red, green, blue]) => blue > 150 && blue > green + 40 && green > red + 40) > 15 && count(([, , blue]) => blue < 110) > 4000;
  };
  await until(async () => page.evaluate(look, await page.screenshot({ encoding: 'base64' })));
}

const eats = (page) => waitFor(page, () => document.querySelector('#growth').value > 0.02);

test('WebGL2 draws the game, and Canvas 2D stands in while its context is lost', async (t) => {
  const usual = await launchPlayersBrowser();
  t.after(() => usual.close());
  const page = await playAlone(t, { on: usual });
  await showsPlanet(page, 'webgl2');
  const context = await page.evaluateHandle(() => document.querySelector('#lit').getContext('webgl2'));
  assert.equal(await context.evaluate((gl) => gl.getError()), 0);
  const switchboard = await context.evaluateHandle((gl) => gl.getExtension('WEBGL_lose_context'));
  await switchboard.evaluate((it) => it.loseContext());
  await showsPlanet(page, 'canvas');
  await switchboard.evaluate((it) => it.restoreContext());
  await showsPlanet(page, 'webgl2');
  assert.deepEqual(page.faults, []);
});

test('the game plays with WebGL2 turned off', async (t) => {
  const page = await playAlone(t);
  await showsPlanet(page, 'canvas');
  await roam(page);
  await eats(page);
  assert.deepEqual(page.faults, []);
});

test('a new player is sent to a star, and one who flies into it is told the way out', async (t) => {
  const page = await playAlone(t);
  await reads(page, '#hint', 'Follow the gold arrow');
  // The middle of the map always has a star.
  await page.evaluate(() =>
    setInterval(() => {
      const [x, y] = window.onMap ?? [0, 0];
      const at = { clientX: innerWidth / 2 - x * 100, clientY: innerHeight / 2 - y * 100 };
      document.querySelector('#space').dispatchEvent(new PointerEvent('pointermove', { ...at, pointerType: 'mouse' }));
    }, 50),
  );
  await reads(page, '#hint', 'You are burning');
});

test('the camera looks ahead of the planet, but not for a player who wants less motion', async (t) => {
  const lively = await playAlone(t);
  await roam(lively);
  await waitFor(lively, () => window.offCentre > 3);
  await lively.close();

  const calm = await playAlone(t, { before: (page) => page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]) });
  await calm.evaluate(() => setInterval(() => (window.farthest = Math.max(window.farthest ?? 0, window.offCentre ?? 0)), 10));
  await roam(calm);
  await eats(calm);
  assert.ok(await calm.evaluate(() => window.offCentre >= 0 && window.farthest < 0.01));
});

test('a saved mute silences meals until M is pressed, and a saved lesson is not given again', async (t) => {
  const save = () => ['muted', 'orbita.slingshot'].forEach((key) => localStorage.setItem(key, 'true'));
  const page = await playAlone(t, { before: (it) => it.evaluate(save) });
  await waitFor(page, () => window.onMap);
  assert.equal(await text(page, '#hint'), '');
  await roam(page);
  await eats(page);
  assert.equal(await page.evaluate(() => window.tones), 0);
  await page.keyboard.press('m');
  await waitFor(page, () => window.tones > 0);
  assert.equal(await page.evaluate(() => localStorage.getItem('muted')), 'false');
});

test('on a phone, upright or on its side, nothing over the game overlaps or leaves the screen', async (t) => {
  const page = await playAlone(t, { viewport: PHONE });
  await Promise.all([reads(page, '#hint', 'Follow the gold arrow'), reads(page, '#leaders', 'Ana')]);
  for (const [width, height] of [[320, 560], [568, 320]]) {
    await page.setViewport({ ...PHONE, width, height });
    const boxes = await page.$$eval('.vitals, #actions button, #leaders, #hint, #map, #say', (all) =>
      all.map((it) => ({ name: it.id || it.className, ...it.getBoundingClientRect().toJSON() })),
    );
    for (const [index, box] of boxes.entries()) {
      assert.ok(box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height, `${box.name} at ${width}`);
      const overlaps = (other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
      assert.deepEqual(boxes.slice(0, index).filter(overlaps).map(({ name }) => name), [], `${box.name} at ${width}`);
    }
  }
});
