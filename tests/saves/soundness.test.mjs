// A frozen version's storage keeps the promises that the browser's own does.
import assert from 'node:assert/strict';
import { playsAsOriginal, probing } from '../address/compare.mjs';
import { page, result, scenario, script, until } from '../isolation/scenario.mjs';

scenario('a write is stored before the game goes on, so a hang cannot lose it', {}, async ({ frozen }) => {
  const tab = await frozen();
  const journal = await tab.evaluate(async () => {
    // The gallery has no runtime, so it sees what the browser has.
    const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { src: '/versions/' }));
    await new Promise((resolve) => (frame.onload = resolve));
    localStorage.gold = 'last words';
    return Object.values(frame.contentWindow.localStorage);
  });
  assert.ok(journal.some((text) => text.endsWith(' last words')), `${journal}`);
});

const EVENTS = {
  'index.html': script(probing({
    init: `const event = document.createEvent('StorageEvent');
      event.initStorageEvent('storage', false, false, 'gold', null, '7', '', sessionStorage);
      return [event.key, event.storageArea === sessionStorage]`,
    made: `return [new StorageEvent('storage', { storageArea: localStorage }).storageArea === localStorage, new StorageEvent('storage').storageArea]`,
    loop: `localStorage.clear();
      for (let key = 0; key < 200; key += 1) localStorage.setItem((key % 4 ? 'keep ' : 'drop ') + key, key);
      for (let at = localStorage.length - 1; at >= 0; at -= 1) if (localStorage.key(at).startsWith('drop')) localStorage.removeItem(localStorage.key(at));
      return Object.keys(localStorage).filter((key) => key.startsWith('keep')).length`,
    frames: `const frame = add('iframe', { src: 'frame.html' }); await heard(frame, 'load');
      const events = []; frame.contentWindow.addEventListener('storage', (event) => event.storageArea === frame.contentWindow.sessionStorage && events.push([event.key, event.oldValue, event.newValue]));
      sessionStorage.a = 1; delete sessionStorage.a; sessionStorage.b = 2; sessionStorage.clear(); sessionStorage.end = 1;
      while (events.at(-1)?.[0] !== 'end') await new Promise((resolve) => setTimeout(resolve, 10));
      return [events, Object.keys(frame.contentWindow.sessionStorage)]`,
  })),
  'frame.html': script(''),
};
playsAsOriginal('events and loops over the keys are as in the original', { old: EVENTS, current: EVENTS, places: ['v1/', ''] });

// A WebKit that is driven opens no pop-up.
scenario('a pop-up and its opener read what the other has just saved', {
  except: 'webkit',
  old: {
    'index.html': page(`<button onclick="window.open('shop.html')">shop</button><script>
      localStorage.gold = 10;
      function pay() { localStorage.gold -= 1; return [localStorage.gold, document.cookie] }</script>`),
    'shop.html': script(`localStorage.gold -= 3; document.cookie = 'hat=red'; opener.result = [...opener.pay(), localStorage.gold]`),
  },
}, async ({ frozen }) => {
  const [other, tab] = [await frozen(), await frozen()];
  await tab.click('button');
  assert.deepEqual(await result(tab), ['6', 'hat=red', '6']);
  await until(() => other.evaluate(() => document.cookie === 'hat=red'));
});

const set = (...cookies) => `for (const cookie of ${JSON.stringify(cookies)}) document.cookie = cookie; return document.cookie.split('; ').sort()`;
playsAsOriginal("cookies follow the browser's rules", {
  // WebKitGTK's own cookies have no limit on size, and rank `expires` above `max-age`.
  except: 'webkit',
  // The original's cookies are the site's too, since a port does not keep them apart.
  settings: '[versions.v1]\ninherit = false',
  old: {
    'index.html': script(probing({
      forms: set('a=1', ' b = two words ', 'c=x=y; Path=/', 'd="q"; samesite=lax', 'a=2; path=/'),
      paths: set('e=1; path=/play', 'f=1; path=relative'),
      refused: set('g=1; httponly', 'h=1; domain=example.com', `i=${'x'.repeat(4200)}`),
      expired: set('a=; max-age=0', 'b=; expires=Thu, 01 Jan 1970 00:00:00 GMT', 'c=; expires=Thu, 01-Jan-70 00:00:01 GMT', 'j=1; expires=nonsense', 'k=1; max-age=99; expires=Thu, 01 Jan 1970 00:00:00 GMT'),
      dated: 'document.cookie = "l=1; expires=" + new Date(Date.now() + 1e8).toUTCString(); document.cookie = "d=; expires=" + new Date(1e11); return document.cookie.split("; ").sort()',
      largest: `document.cookie = 'm=' + 'x'.repeat(4094); return document.cookie.length`,
    })),
  },
});

const FLAGS = (letter) => ({
  'index.html': script(`if (location.search) for (let n = 0; n < 110; n += 1) document.cookie = '${letter}' + n + '=1; path=/; max-age=9999';
    window.result = document.cookie.split('; ').filter((flag) => flag.startsWith('${letter}')).length`),
});
scenario("a version's many cookies push out none of today's", { old: FLAGS('old'), current: FLAGS('new') }, async ({ host, today }) => {
  const tab = await today('?play');
  for (const place of ['v1/?play', '', 'v1/']) {
    await tab.goto(host.url + place);
    assert.equal(await result(tab), 110, place);
  }
});

scenario("a cookie with no expiry ends with the browser's session", { only: 'chromium' }, async ({ context, frozen }) => {
  const tab = await frozen();
  await tab.evaluate(() => ['signedIn=1', 'theme=dark; max-age=999'].forEach((cookie) => (document.cookie = cookie)));
  await tab.reload();
  assert.equal(await tab.evaluate(() => document.cookie), 'signedIn=1; theme=dark');
  await context.deleteCookie(...(await context.cookies()).filter(({ session }) => session));
  await tab.reload();
  await until(async () => (await tab.evaluate(() => document.cookie)) === 'theme=dark');
});
