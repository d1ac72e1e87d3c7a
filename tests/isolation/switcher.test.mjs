// The switcher leads to the other versions, and keeps out of the game's way.
import assert from 'node:assert/strict';
import { page, scenario, until } from './scenario.mjs';

const toggle = (opened) => opened.waitForSelector('perennial-switcher >>> nav > a');
const arrives = (opened, path) => until(() => opened.evaluate((path) => location.pathname === path, path).catch(() => false));
const isShown = (opened) => opened.evaluate(() => getComputedStyle(document.querySelector('perennial-switcher').shadowRoot.firstChild).opacity === '1');
const LISTENING = `<script>window.felt = []; for (const type of ['keydown', 'pointerdown', 'click']) addEventListener(type, (event) => felt.push(event.key ?? type))</script>`;

scenario("a click leads to today's game, and neither the click nor the focus is taken", { old: { 'index.html': page(LISTENING) }, except: 'webkit' }, async ({ frozen }) => {
  const opened = await frozen();
  await (await toggle(opened)).click();
  await opened.waitForSelector('perennial-switcher >>> div a', { visible: true });
  assert.deepEqual(await opened.$$eval('perennial-switcher >>> div a', (links) => links.map((link) => [link.pathname, link.ariaCurrent])), [['/', null], ['/v1/', 'page'], ['/versions/', null], ['/versions/', null]]);
  await opened.keyboard.press(' ');
  assert.deepEqual(await opened.evaluate(() => [felt, document.activeElement.localName]), [[' '], 'body']);
  await (await toggle(opened)).click();
  await (await opened.waitForSelector('perennial-switcher >>> div a', { visible: true })).click();
  await arrives(opened, '/');
});

scenario('the keyboard reaches it, and any key of the game gives the focus back', { current: { 'index.html': page(`<button>fire</button>${LISTENING}`) }, only: 'chromium' }, async ({ today }) => {
  const opened = await today();
  await toggle(opened);
  await opened.focus('button');
  for (const key of ['Tab', 'ArrowLeft']) await opened.keyboard.press(key);
  assert.deepEqual(await opened.evaluate(() => [felt, document.activeElement.localName]), [['Tab', 'ArrowLeft'], 'button']);
  for (const key of ['Tab', 'Enter']) await opened.keyboard.press(key);
  await opened.waitForSelector('perennial-switcher >>> div a', { visible: true });
  for (const key of ['Tab', 'Tab', 'Enter']) await opened.keyboard.press(key);
  await arrives(opened, '/v1/');
});

scenario('it moves off each control that appears, and leaves when no place is free', { only: 'chromium' }, async ({ frozen }) => {
  const opened = await frozen('', { width: 360, height: 640 });
  const link = await toggle(opened);
  for (let covered = 0; await isShown(opened); covered += 1) {
    assert.ok(covered < 50);
    const box = await link.boundingBox();
    await opened.evaluate(({ x, y }) => {
      document.body.appendChild(document.createElement('div')).style.cssText = `position:fixed;left:${x}px;top:${y}px;width:40px;height:40px`;
    }, box);
    assert.ok(box.y < 200 || box.y > 410, 'never halfway down a side');
    await until(async () => JSON.stringify(await link.boundingBox()) !== JSON.stringify(box) || !(await isShown(opened)));
  }
  assert.ok(await opened.evaluate(() => document.body.children.length >= 8));
});

scenario('it keeps off text that shares its element with a picture', { old: { 'index.html': page('<h1 style="position:fixed;inset:45% 0;margin:0"><img>Title</h1>') }, only: 'chromium' }, async ({ frozen }) => {
  const opened = await frozen();
  const [link, heading] = [await (await toggle(opened)).boundingBox(), await (await opened.$('h1')).boundingBox()];
  assert.ok(link.y + link.height <= heading.y || link.y >= heading.y + heading.height);
});

scenario("it keeps off a control that has parts, such as a throttle", { old: { 'index.html': page('<div role=slider style="position:fixed;inset:0 0 auto;height:60px"><span></span></div>') }, only: 'chromium' }, async ({ frozen }) => {
  assert.ok((await (await toggle(await frozen())).boundingBox()).y >= 60);
});

scenario('over a canvas it stays in sight, and lets through the presses of a game that is being played', { old: { 'index.html': page('<canvas style="position:fixed;inset:0;width:100%;height:100%"></canvas>') }, only: 'chromium' }, async ({ frozen }) => {
  const opened = await frozen();
  const { x, y } = await (await toggle(opened)).boundingBox();
  const pressedThere = (before) => opened.evaluate((x, y, before) => {
    if (before) dispatchEvent(before === 'key' ? new KeyboardEvent('keydown', { key: 'a' }) : new PointerEvent('pointerdown'));
    return [document.elementFromPoint(x + 9, y + 9).localName, getComputedStyle(document.querySelector('perennial-switcher').shadowRoot.firstChild).opacity];
  }, x, y, before);
  assert.deepEqual(await pressedThere('key'), ['perennial-switcher', '1']);
  assert.deepEqual(await pressedThere('pointer'), ['canvas', '0.5']);
  await until(async () => (await pressedThere())[0] === 'perennial-switcher');
});

scenario('a shortcut opens it in a game that keeps Tab for itself', { old: { 'index.html': page('<script>onkeydown = (event) => event.preventDefault()</script>') }, only: 'chromium' }, async ({ frozen }) => {
  const opened = await frozen();
  await toggle(opened);
  for (const key of ['Alt', 'Shift', 'V']) await opened.keyboard.down(key);
  for (const key of ['Alt', 'Shift', 'V']) await opened.keyboard.up(key);
  await opened.waitForSelector('perennial-switcher >>> div a', { visible: true });
  for (const key of ['Tab', 'Enter']) await opened.keyboard.press(key);
  await arrives(opened, '/');
});

scenario('it can be turned off for one version', { settings: '[versions.v1]\nswitcher = false', only: 'chromium' }, async ({ frozen, today }) => {
  const opened = await frozen();
  await toggle(await today());
  assert.equal(await opened.$('perennial-switcher'), null);
});

scenario("under a policy that forbids its list, it leads to the gallery", { old: { 'index.html': page('', `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`) }, except: 'webkit' }, async ({ frozen }) => {
  const opened = await frozen();
  await (await toggle(opened)).click();
  await arrives(opened, '/versions/');
});

scenario('on a phone it is large enough to tap, also where the page is shrunk to fit', { only: 'chromium' }, async ({ frozen }) => {
  const opened = await frozen('', { width: 360, height: 640, isMobile: true, hasTouch: true });
  await (await toggle(opened)).tap();
  const link = await opened.waitForSelector('perennial-switcher >>> div a', { visible: true });
  const [left, right, height] = await link.evaluate((it) => ['left', 'right', 'height'].map((side) => it.getBoundingClientRect()[side] * visualViewport.scale));
  assert.ok(left >= 0 && right <= 360 && height >= 43, `${[left, right, height]}`);
});

const PHONE = { width: 360, height: 640, isMobile: true, hasTouch: true };
const FOR_PHONES = '<meta name="viewport" content="width=device-width">';
/** The corner that it is in, if any. */
const cornerOf = async (opened) => (await toggle(opened)).evaluate((link) => {
  const { top, left, bottom, right } = link.getBoundingClientRect();
  return `${top < 9 ? 'top' : bottom > innerHeight - 9 ? 'bottom' : ''}-${left < 9 ? 'left' : right > document.documentElement.clientWidth - 9 ? 'right' : ''}`;
});

const SHORT_LINES = { 'index.html': page('<h1>A cave</h1><p>It is dark.</p>'.repeat(9), FOR_PHONES) };
const LONG_STORY = { 'index.html': page(`<p style="text-align:justify">${'You go north. '.repeat(900)}`, FOR_PHONES) };
scenario('on a page of text it takes a corner', { old: SHORT_LINES, current: LONG_STORY, only: 'chromium' }, async ({ frozen, today }) => {
  assert.deepEqual([await cornerOf(await frozen('', PHONE)), await cornerOf(await today('', PHONE))], ['top-right', 'bottom-right']);
});

scenario('the settings can name its corner, for the site and for one version', { settings: 'switcher = "bottom-left"\n[versions.v1]\nswitcher = "top-left"', old: SHORT_LINES, only: 'chromium' }, async ({ frozen, today }) => {
  assert.deepEqual([await cornerOf(await today()), await cornerOf(await frozen())], ['bottom-left', 'top-left']);
});

const FITTED = { 'index.html': page('', FOR_PHONES) };
scenario('the links to the gallery and to the saves stay in view, also when the phone is turned', { old: FITTED, current: FITTED, settings: 'switcher = "bottom-right"', only: 'chromium' }, async ({ frozen, today }) => {
  for (const [visit, hash] of [[today, '#saves'], [frozen, '#saves-v1']]) {
    const opened = await visit('', PHONE);
    await (await toggle(opened)).tap();
    await opened.waitForSelector('perennial-switcher >>> footer a', { visible: true });
    const inView = () => opened.$$eval('perennial-switcher >>> footer a', (links) => links.filter((link) => {
      const { x, y, width, height } = link.getBoundingClientRect();
      return link.getRootNode().elementFromPoint(x + width / 2, y + height - 2) === link;
    }).map((link) => [link.text, link.href.slice(origin.length)]));
    const expected = [['All versions', '/versions/'], ['Saves and backups', `/versions/${hash}`]];
    assert.deepEqual(await inView(), expected);
    // Too low for the whole list.
    await opened.setViewport({ ...PHONE, width: 400, height: 150 });
    await until(async () => (await cornerOf(opened)) === 'bottom-right');
    assert.deepEqual(await inView(), expected);
  }
});
