// Routes and shared links keep the real address, while the game sees its own.
import assert from 'node:assert/strict';
import { page, result, scenario, script, setOff, until } from '../isolation/scenario.mjs';

const router = (name) => ({
  'index.html': page('<main></main><script src="/app.js"></script>'),
  'about.html': page('<main>about</main>'),
  'app.js': `const draw = () => (document.querySelector('main').textContent = ['${name}', location.pathname + location.search + location.hash, history.state ?? ''].join(' ').trim());
    window.go = (route) => { history.pushState('kept', '', route); draw(); }; onpopstate = draw; draw();`,
});
const shows = (tab, words) => until(() => tab.evaluate((words) => document.querySelector('main')?.textContent === words, words).catch(() => false));
const addressOf = (tab) => tab.evaluate(() => location.href);

scenario('a route survives a reload, Back and a deep link on a host with no rules', { old: router('old'), current: router('new') }, async ({ context, host, frozen }) => {
  host.sendsNotFoundPage = true;
  const tab = await frozen();
  await tab.evaluate(() => window.go('/level/2?fast#top'));
  await setOff(tab, 'document.body.remove(); location.reload()');
  await until(() => host.requests.includes('/versions/not-found.js'));
  await until(() => tab.evaluate(() => document.querySelector('main')?.textContent.startsWith('old /level/2?fast#top')).catch(() => false));
  assert.equal(await addressOf(tab), `${host.url}v1/level/2?fast#top`);
  await setOff(tab, 'history.back()');
  await shows(tab, 'old /');
  for (const [path, words] of [['v1/play', 'old /play'], ['v1/about', 'about'], ['lobby', 'new /lobby']]) {
    const tab = await context.newPage();
    await setOff(tab, `location.href = '${host.url}${path}'`);
    await shows(tab, words);
  }
});

scenario('a wrong address under a game with no routes gets the page for a wrong address', { current: router('new'), only: 'chromium' }, async ({ host, today }) => {
  host.sendsNotFoundPage = true;
  for (const path of ['v1/play', 'v9/']) assert.match(await (await today(path)).evaluate(() => document.body.innerText), /Nothing to play here/);
});

const relativeRouter = (name) => ({ ...router(name), 'index.html': page('<main></main><script src="app.js"></script>') });

scenario('a page that loads its code by a relative URL answers only the routes at which it works', { old: relativeRouter('old'), current: relativeRouter('new'), only: 'chromium' }, async ({ context, host, today }) => {
  host.sendsNotFoundPage = true;
  for (const [path, words] of [['v1/play', 'old /play'], ['lobby', 'new /lobby']]) {
    const tab = await context.newPage();
    await setOff(tab, `location.href = '${host.url}${path}'`);
    await shows(tab, words);
  }
  for (const path of ['v1/typo/', 'verisons/', 'a/b']) assert.match(await (await today(path)).evaluate(() => document.body.innerText), /Nothing to play here/);
});

scenario('assigning to `location` stays in the version without the Navigation API', {
  old: {
    'index.html': script(`window.ways = [() => (location = '/next.html'), () => (window.location = '/next.html'), () => (document.location.href = '/next.html'),
      () => (location.pathname = '/next.html'), () => top.location.replace(origin + '/next.html'), () => eval('location = "/next.html"')];`),
    'next.html': page('<main>next</main>'),
  },
}, async ({ context, host }) => {
  for (let way = 0; way < 6; way += 1) {
    const tab = await context.newPage();
    // WebKit, whose driver lacks this, has none anyway.
    await tab.evaluateOnNewDocument?.(() => delete window.navigation);
    await tab.goto(`${host.url}v1/`);
    await setOff(tab, `ways[${way}]()`);
    await shows(tab, 'next');
    await tab.close();
  }
});

scenario('a link that leaves the page leads to the same version', {
  except: 'webkit',
  old: {
    'index.html': page(`<input id="field" readonly><p id="words"></p><a id="post"></a><textarea id="pasted"></textarea><script>
      const link = location.origin + '/?room=AB';
      field.value = link; words.textContent = 'Join ' + link + ' now'; post.href = 'https://example.com/share?url=' + encodeURIComponent(link);
      window.copies = {
        field: () => { field.focus(); field.setSelectionRange(0, field.value.length); document.execCommand('copy'); },
        selection: () => { document.activeElement.blur(); getSelection().selectAllChildren(words); document.execCommand('copy'); },
        event: () => { addEventListener('copy', (event) => { event.clipboardData.setData('text/plain', location.href); event.preventDefault(); }, { once: true }); document.execCommand('copy'); },
        text: () => navigator.clipboard.writeText(location.host + '/#AB'),
        item: () => navigator.clipboard.write([new ClipboardItem({ 'text/plain': new Blob([link], { type: 'text/plain' }) })]),
      };
      navigator.share({ url: '/?room=AB', text: 'Play ' + location.href });
      window.result = field.value === link;</script>`),
  },
}, async ({ context, host }) => {
  const tab = await context.newPage();
  await tab.evaluateOnNewDocument(() => (Navigator.prototype.share = (data) => (window.shared = data)));
  await tab.goto(`${host.url}v1/`);
  const [home, link] = [`${host.url}v1/`, `${host.url}v1/?room=AB`];
  assert.equal(await result(tab), true);
  assert.deepEqual(await tab.evaluate(() => window.shared), { url: link, text: `Play ${home}` });
  assert.equal(await tab.evaluate(() => document.querySelector('a[href*="%2Fv1%2F%3Froom"]')?.id), 'post');
  const expected = { field: link, selection: `Join ${link} now`, event: home, text: `${new URL(home).host}/v1/#AB`, item: link };
  const pasted = {};
  for (const way of Object.keys(expected)) {
    await tab.click('#pasted');
    await tab.evaluate((way) => ((document.getElementById('pasted').value = ''), window.copies[way]()), way);
    await tab.focus('#pasted');
    await tab.keyboard.down('Control');
    await tab.keyboard.press('v');
    await tab.keyboard.up('Control');
    pasted[way] = await until(() => tab.$eval('#pasted', (area) => area.value));
  }
  assert.deepEqual(pasted, expected);
});
