// An edited script behaves as the original did: inside `with`, as text, as data, and in a frame with no origin.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { PICTURE, playsAsOriginal, probing } from '../address/compare.mjs';
import { page, scenario, script } from '../isolation/scenario.mjs';

const SCOPE = 'const scope = new Proxy({ hero: { location: "harbour" }, window, eval }, { has: () => true });';
/** As a packer's output, so that the tool cannot read it. */
const packed = (code) => `eval(${JSON.stringify(code.replaceAll('location', '§'))}.replaceAll('\\xa7', 'loc' + 'ation'))`.replaceAll('§', '\\xa7');

playsAsOriginal('scopes, function texts and packed code are as they were', {
  old: {
    'index.html': page('<button onclick="return location.hash">a</button><script src="game.js"></script>'),
    'game.js': probing({
      within: `${SCOPE} with (scope) { return [hero.location, window.location.pathname, (() => hero.location)()] }`,
      evalWithin: `${SCOPE} with (scope) { return eval('[hero.location, window.location.pathname]') }`,
      madeWithin: `${SCOPE} return new Function('scope', 'with (scope) { return hero.location }')(scope)`,
      text: `function f(a, b) { a.location += b / location.port; location = a; return[{ location }, a?.location.x, a?.location[0], import(b)] }
        return [String(f), class { go() { return this.location } } + '', String((hero) => hero.location), String(() => location = /a/)]`,
      madeText: 'return [String(eval("(() => top.location.href + location)")), String(document.querySelector("button").onclick)]',
      textInWorker: 'const step = (unit) => (unit.location += 2); return heard(new Worker(`data:text/javascript,postMessage((${step})({ location: 5 }))`))',
      compared: `return ${packed('[top.location != location, location === self.location, location == document.location, [top][0].location == location, window["location"] === location, (top).location == location]')}`,
      passed: `return ${packed('[Object.is(location, top.location), [location, 1][0].pathname, ({ at: location }).at.pathname, (1 ? location : 0).pathname, (0 || location).pathname, frames.valueOf().location.pathname]')}`,
      bound: `return ${packed(`[((a, location, b) => location)(1, 2), (function ([location], { x: y }) { return location })([3], {}),
        (() => { const { a: location } = { a: 4 }; return location })(), (() => { let a, location; [a, location] = [0, 5]; return location })(),
        (() => { let location; ({ a: [location] } = { a: [6] }); return location })(), ({ location: 7, f(location) { return location } }).location,
        (() => { for (var location in { k: 1 }); try { throw 8 } catch (location) { return location } })(), (location => location)(9)]`)}`,
    }),
  },
});

const ENGINE = '\ufeffwindow.engine = ["é", (0 || window)?.location.pathname];\n//# sourceMappingURL=engine.js.map\n';
const LOADING = {
  'index.html': page('<script src="loader.js"></script>'),
  'loader.js': probing({
    bytes: `const replies = [await (await fetch('engine.js')).arrayBuffer(), (await xhr('engine.js', 'arraybuffer')).response,
        await (await xhr('engine.js', 'blob')).response.arrayBuffer(), await (await (await fetch('engine.js')).blob()).arrayBuffer(),
        await new Response((await fetch('engine.js')).body).arrayBuffer()];
      return replies.map((bytes) => [...new Uint8Array(bytes)].join())`,
    texts: 'return [await text("engine.js"), (await xhr("engine.js")).responseText, (await xhr("engine.js", "blob")).responseType]',
    hash: `const digest = await crypto.subtle.digest('SHA-256', await (await fetch('engine.js')).arrayBuffer());
      return 'sha256-' + btoa(String.fromCharCode(...new Uint8Array(digest))) === await text('engine.txt')`,
    runAsText: 'add("script", { text: await text("engine.js") + "\\n//# sourceURL=engine.js" }); return engine',
    runAsBytes: 'engine = 0; await heard(add("script", { src: blobUrl(await (await fetch("engine.js")).arrayBuffer()) }), "load"); return engine',
    runAsBlob: 'engine = 0; await heard(add("script", { src: URL.createObjectURL((await xhr("engine.js", "blob")).response) }), "load"); return engine',
  }),
  'engine.js': ENGINE,
  'engine.txt': `sha256-${createHash('sha256').update(ENGINE).digest('base64')}`,
};
playsAsOriginal('a loader gets a script as it was built, and can run it', { old: LOADING, current: LOADING, places: ['v1/', ''] });

scenario('a game in a frame with no origin loads its own files', {
  old: {
    'index.html': script(`const ship = Object.assign(new Image(), { src: location.origin + '/ship.svg' });
      let cookie; try { cookie = document.cookie } catch (error) { cookie = error.name }
      Promise.all([ship.decode(), fetch('/level.txt').then((reply) => reply.text())])
        .then(([, level]) => [ship.naturalWidth, level, location.pathname, cookie], String).then((found) => parent.postMessage(found, '*'))`),
    'ship.svg': PICTURE,
    'level.txt': 'old',
  },
}, async ({ host, today }) => {
  host.headers = { 'access-control-allow-origin': '*' };
  const found = await (await today()).evaluate(() => {
    document.body.innerHTML = '<iframe sandbox="allow-scripts" src="/v1/"></iframe>';
    return new Promise((resolve) => (onmessage = ({ data }) => resolve(data)));
  });
  assert.deepEqual(found, [3, 'old', '/', 'SecurityError']);
});
