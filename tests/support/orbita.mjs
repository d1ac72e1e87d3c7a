// Players of Órbita in Chromium. This works on every release from v2, so it may use only what all their pages have.
import assert from 'node:assert/strict';
import { launchChromium, open } from './browser.mjs';

/** Drawing is done in software, so windows are small. */
export const SMALL = { width: 360, height: 300 };
export const TINY = { width: 240, height: 200 };
export const PHONE = { width: 320, height: 560, isMobile: true, hasTouch: true };
const WAIT = { polling: 100, timeout: 90_000 };

/** Puppeteer keeps hidden tabs at full speed unless it is told not to, as no player's browser does. */
export const launchPlayersBrowser = (args = []) =>
  launchChromium(args, {
    ignoreDefaultArgs: ['--disable-background-timer-throttling', '--disable-backgrounding-occluded-windows', '--disable-renderer-backgrounding'],
  });

/** WebGL in software costs several times as much as Canvas 2D, so tests that do not look at the screen go without. */
export const launchPlainBrowser = () => launchPlayersBrowser(['--disable-webgl2']);

/** In a page: keeps each connection, and counts what arrives on each kind of channel. */
function tapChannels() {
  if (!window.RTCPeerConnection) return;
  const create = RTCPeerConnection.prototype.createDataChannel;
  Object.assign(window, { connections: new Set(), heard: {} });
  RTCPeerConnection.prototype.createDataChannel = function (label, options) {
    const channel = create.call(this, label, options);
    const tally = (window.heard[label] ??= { messages: 0, bytes: 0 });
    channel.addEventListener('message', ({ data }) => (tally.messages++, (tally.bytes += data.byteLength)));
    window.connections.add(this);
    return channel;
  };
}

/** Opens the game in a profile of its own, or in `context`. `prepare` runs in the page before the game does. */
export async function visit(t, browser, url, { viewport = SMALL, prepare = () => {}, context } = {}) {
  if (!context) {
    context = await browser.createBrowserContext();
    t.after(() => context.close().catch(() => {}));
  }
  const page = await open(context, 'about:blank', viewport);
  await page.evaluateOnNewDocument(tapChannels);
  await page.evaluateOnNewDocument(prepare);
  await page.goto(url);
  await reach(page, '[data-screen="start"]');
  return page;
}

export async function play(page, name) {
  if (name) await page.type('#name', name);
  await press(page, 'Play');
  return page;
}

export async function press(page, name) {
  const button = await page.waitForSelector(`::-p-aria([name="${name}"][role="button"])`, WAIT);
  await (page.viewport().hasTouch ? button.tap() : button.click());
}

/** Polls on a timer, because a hidden page has no frames. */
export const waitFor = (page, condition, ...args) => page.waitForFunction(condition, WAIT, ...args);
export const reach = (page, marks) => waitFor(page, (selector) => document.body?.matches(selector), marks);
export const reads = (page, selector, words) =>
  waitFor(page, (where, what) => document.querySelector(where).textContent.includes(what), selector, words);
export const text = (page, selector) => page.$eval(selector, (element) => element.textContent);
export const saves = (page) => page.evaluate(() => ['name', 'level'].map((key) => localStorage.getItem(`orbita.${key}`)));

/** A room with a player of each name, of whom the first is the host and the rest succeed it in order. */
export async function gather(t, browser, url, names, options) {
  const pages = [];
  for (const name of names) {
    pages.push(await play(await visit(t, browser, pages[0]?.url() ?? url, options), name));
    await Promise.all(pages.map((page, index) => reach(page, `[data-players="${pages.length}"][data-role="${index ? 'guest' : 'host'}"]`)));
  }
  return pages;
}

export async function hearSnapshots(page, count) {
  const before = await page.evaluate(() => window.heard.game.messages);
  await waitFor(page, (total) => window.heard.game.messages >= total, before + count);
}

/**
 * Flies in wide curves from now on, as a mouse would have it. It turns by the clock, since a hidden tab's timers are
 * slow, and a planet that hardly turns ends at the rim, where it finds little to eat.
 */
export const roam = (page) =>
  page.evaluate(() => {
    const start = Math.random() * 7;
    clearInterval(window.roaming);
    window.roaming = setInterval(() => {
      const angle = start + performance.now() / 2000;
      const at = { clientX: innerWidth / 2 + 100 * Math.cos(angle), clientY: innerHeight / 2 + 100 * Math.sin(angle) };
      document.querySelector('#space').dispatchEvent(new PointerEvent('pointermove', { ...at, pointerType: 'mouse' }));
    }, 200);
  });

/** Ends the page's process, so that it says no goodbye and closes no connection. */
export async function crash(page) {
  const crashed = new Promise((resolve) => page.once('error', resolve));
  (await page.createCDPSession()).send('Page.crash').catch(() => {});
  await crashed;
}

/** In a page: notes the mass that it first shows, and in the tab the one that it last showed. */
function noteMasses() {
  const mass = () => Number(document.getElementById('mass')?.textContent);
  const isSwallowed = () => /Swallowed|black hole/.test(document.getElementById('banner').textContent);
  new MutationObserver(() => (window.firstMass ||= mass())).observe(document, { childList: true, subtree: true });
  addEventListener('pagehide', () => (sessionStorage.lastMass = isSwallowed() ? 0 : mass()), true);
}

/** Today's game only. A planet may be eaten at any moment, so this goes on until one that had grown was reloaded. */
export async function assertReloadKeepsPlanet(page, marks) {
  await page.evaluateOnNewDocument(noteMasses);
  await page.evaluate(noteMasses);
  for (let before = 0; before < 25; ) {
    await roam(page);
    await waitFor(page, () => Number(document.getElementById('mass').textContent) >= 26);
    await page.reload();
    await reach(page, '[data-screen="start"]');
    // A tab that has been frozen stays hidden, and has no frames in which to find a button.
    await page.$eval('#play', (button) => button.click());
    await reach(page, `[data-screen="playing"]${marks}`);
    const after = await (await waitFor(page, () => window.firstMass)).jsonValue();
    before = await page.evaluate(() => Number(sessionStorage.lastMass));
    assert.ok(after >= 0.9 * before, `the mass went from ${before} to ${after}`);
  }
}
