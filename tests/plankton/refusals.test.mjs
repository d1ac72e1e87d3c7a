// What Plankton's page says when it cannot play.
import assert from 'node:assert/strict';
import test, { after } from 'node:test';
import { launchChromium, open } from '../support/browser.mjs';
import { buildOwnSite, serveOwnSite } from '../support/own-site.mjs';
import { staticHost } from '../support/static-host.mjs';
import { until } from '../support/until.mjs';
import { SMALL_WINDOW, blob, click, play, reach, shows, sitIn, visit } from './page.mjs';

const SITE = buildOwnSite();
const browser = await launchChromium();
after(() => browser.close());

test('on a static host the page says that there is no room server', async (t) => {
  const page = await visit(t, browser, `${(await staticHost(t, SITE)).url}plankton/`);
  await shows(page, '#fault', /needs a room server, and this site has none.*rooms_url/);
});

test("a page of another protocol version shows the server's refusal, and the right one still resumes", async (t) => {
  const page = await play(await visit(t, browser, `${(await serveOwnSite(t, { backends: true })).url}plankton/`), 'Ada');
  const own = await blob(page);
  const { identifier } = await page.evaluateOnNewDocument(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url.replace(/protocol=\d+/, 'protocol=0'));
      }
    };
  });
  await page.reload();
  await shows(page, '#fault', /This page is older than the game's server/);
  await page.removeScriptToEvaluateOnNewDocument(identifier);
  await page.reload();
  await reach(page, 'blob', own);
});

test('a full room and a bad code are explained, and another room is one press away', async (t) => {
  const { url } = await serveOwnSite(t, { backends: true });
  for (let seat = 0; seat < 32; seat++) await sitIn(t, url, 'FULL');
  const page = await visit(t, browser, `${url}plankton/#%3Cb%3E`);
  await shows(page, '#fault', /That link names no room/);
  await page.evaluate(() => (location.hash = 'full'));
  await shows(page, '#fault', /This room is full/);

  await page.locator('#room').fill('a/b');
  await click(page, 'Play');
  await shows(page, '#fault', /A room code has up to 32 letters/);
  await page.locator('#room').fill('my reef');
  await play(page, 'Ada');
  assert.equal(page.url(), `${url}plankton/#MYREEF`);
});

test('a copy of the tab takes the blob over, and a token that the room does not know leads to the card', async (t) => {
  const { url } = await serveOwnSite(t, { backends: true });
  const first = await play(await visit(t, browser, `${url}plankton/#REEF`), 'Ada');
  const [own, seat] = [await blob(first), await first.evaluate(() => sessionStorage['plankton.seat'])];
  await first.evaluate(() => (location.hash = 'reef'));
  const copy = await visit(t, browser, first.url());
  const reloadWith = async (kept) => (await copy.evaluate((it) => (sessionStorage['plankton.seat'] = it), kept), copy.reload());

  await reloadWith('REEF 1234');
  await shows(copy, '#fault', /away for too long/);
  await reloadWith(seat);
  await reach(copy, 'blob', own);
  await shows(first, '#fault', /playing in another tab/);
});

test('a hidden tab that is not playing lets its room sleep', async (t) => {
  const { url } = await serveOwnSite(t, { backends: true });
  const runs = (count) => until(async () => (await (await fetch(`${url}rooms/health`)).json()).rooms === count);
  const page = await visit(t, browser, `${url}plankton/`);
  await shows(page, '#status', /Nobody is playing/);
  await runs(1);
  await (await open(page.browserContext(), 'about:blank', SMALL_WINDOW)).bringToFront();
  await runs(0);
  await page.bringToFront();
  await runs(1);
});
