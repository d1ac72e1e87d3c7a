// The site's configuration, read by each host's own code, with no way out of the machine.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import test from 'node:test';
import { ask } from '../serve/http.mjs';
import { enterNetworkNamespace } from '../support/namespace.mjs';
import { CHECKOUT, temporaryFolder } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { fromCondaForge, fromNpm } from '../support/tools.mjs';
import { until } from '../support/until.mjs';
import { OTHER_URLS, PREVIEW_URLS, assertAgrees, gameUrls, sampleRepository } from './sample.mjs';

const load = (name, version, file = '') => import(createRequire(`${fromNpm(`${name}@${version}`)}/`).resolve(name + file));
const WRANGLER = path.join(fromNpm('wrangler@4.86.0'), '.bin/wrangler');
const ACTIONLINT = fromCondaForge('actionlint');
const vercel = await load('@vercel/routing-utils', '6.6.1');
const { getVercelIgnore } = await load('@vercel/client', '18.4.2');
const { detectBuilders } = await load('@vercel/fs-detectors', '7.7.3');
const { parseAllHeaders } = await load('@netlify/headers-parser', '9.0.3');
const { parseAllRedirects } = await load('@netlify/redirect-parser', '15.0.4');
const { default: redirector } = await load('netlify-redirector', '0.5.0');
enterNetworkNamespace();

const WORKFLOWS = ['github-pages.yml', 'github-previews.yml'].map((name) => path.join(CHECKOUT, 'ops', name));
/** Today's game as a plain one, and as one whose rules would reach every version if they could. */
const TODAYS = { plain: '', 'threaded single-page': 'fallback = "index.html"\ncross_origin_isolated = true' };

/** The site as it is built for `host`, and our server on it. */
async function sample(t, today, host) {
  const repository = sampleRepository(t, { today, host });
  const folder = path.join(repository.outside, 'www');
  for (const flags of [[], ['--preview', 'pr-1']]) repository.tool('deploy', '--to', folder, ...flags);
  const file = (url) => [url, `${url}/index.html`].map((it) => path.join(folder, decodeURIComponent(it))).find((it) => fs.statSync(it, { throwIfNoEntry: false })?.isFile());
  return { folder, file, server: await serve(t, ['--dir', folder]) };
}

const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).filter((it) => !it.startsWith('.') && fs.statSync(path.join(folder, it)).isFile());

for (const [kind, today] of Object.entries(TODAYS)) {
  test(`Cloudflare's own server answers as ours does, for a ${kind} game`, async (t) => {
    // Hooks run in order, and the folders can be removed only once it has stopped using them.
    t.after(() => (process.kill(-wrangler.pid, 'SIGKILL'), once(wrangler, 'close')));
    const { folder, server } = await sample(t, today, 'cloudflare');
    const home = temporaryFolder(t);
    const env = { PATH: process.env.PATH, HOME: home, WRANGLER_SEND_METRICS: 'false', CLOUDFLARE_CF_FETCH_ENABLED: 'false' };
    const wrangler = spawn(WRANGLER, ['pages', 'dev', folder, '--ip=127.0.0.1', '--port=0', '--compatibility-date=2026-05-01'], { cwd: home, env, detached: true });
    let log = '';
    for (const stream of [wrangler.stdout, wrangler.stderr]) stream.on('data', (text) => (log += text));
    const [, url] = await until(() => log.match(/Ready on \S*?(http:[\d/.:]+)/), 120_000);
    assert.doesNotMatch(log, /invalid/i);

    // It shows a page without its `.html`, and packs an engine's files a second time, as `deploy` warns.
    const answer = (asked) => ask({ url }, asked.replace(/^(?!\/classic)(.*)\.html$/, '$1'), { 'accept-encoding': 'identity' });
    await assertAgrees(server, gameUrls().filter((it) => !it.includes('Build/')), answer, ['type']);
    await assertAgrees(server, [...OTHER_URLS, 'versions/'], answer, today ? ['isolation'] : []);
    await assertAgrees(server, PREVIEW_URLS, answer, ['type', 'isolation', 'lasting']);
  });

  test(`Netlify's parsers take the rules, and its matcher leads where our server does, for a ${kind} game`, async (t) => {
    const { folder, file, server } = await sample(t, today, 'netlify');
    const headers = await parseAllHeaders({ headersFiles: [`${folder}/_headers`], minimal: true });
    const { errors } = await parseAllRedirects({ redirectsFiles: [`${folder}/_redirects`], minimal: true });
    assert.deepEqual([headers.errors, errors], [[], []]);
    assert.equal(headers.headers.find((rule) => rule.for === '/v1/*').values['Cross-Origin-Embedder-Policy'], 'require-corp');
    const matcher = await redirector.parsePlain(fs.readFileSync(`${folder}/_redirects`, 'utf8'), {});
    const answer = (url) => {
      if (file(`${url}.html`)) return answer(`${url}.html`);
      const rule = !file(url) && matcher.match({ scheme: 'https', host: 'site', path: url, query: '', getHeader: () => '', getCookie: () => '' });
      if (rule?.status > 200) return { status: rule.status, headers: { location: rule.to } };
      const found = file(rule ? rule.to : url);
      return found ? { status: 200, headers: {}, bytes: fs.readFileSync(found) } : { status: 404 };
    };
    const urls = [...gameUrls(), 'classic/about.html', ...OTHER_URLS.filter((url) => !file(url)), ...PREVIEW_URLS];
    await assertAgrees(server, urls, answer, ['type', 'encoding', 'lasting', 'isolation']);
  });

  test(`the routes that Vercel compiles lead where our server does, for a ${kind} game`, async (t) => {
    const { folder, file, server } = await sample(t, today, 'vercel');
    const { routes, error } = vercel.getTransformedRoutes(JSON.parse(fs.readFileSync(`${folder}/vercel.json`)));
    assert.equal(error, null);
    const answer = (url) => {
      let [headers, target] = [{}, url];
      for (const route of routes) {
        if (route.handle === 'filesystem' && file(url)) break;
        if (!route.src || !new RegExp(route.src).test(url)) continue;
        if (route.status) return { status: route.status, headers: { location: url.replace(new RegExp(route.src), route.headers.Location) } };
        for (const [name, value] of Object.entries(route.headers ?? {})) headers[name.toLowerCase()] = value;
        if (route.dest && target === url) target = url.replace(new RegExp(route.src), route.dest);
      }
      return file(target) ? { status: 200, headers, bytes: fs.readFileSync(file(target)) } : { status: 404 };
    };
    await assertAgrees(server, [...gameUrls(), ...OTHER_URLS], answer, ['type']);
    await assertAgrees(server, PREVIEW_URLS, answer, ['type', 'lasting']);
    await assertAgrees(server, gameUrls().filter((url) => url.includes('Build/game')), answer);
  });
}

test('Vercel uploads every file, builds nothing, and serves the whole site though it has a public folder', async (t) => {
  const folder = sampleRepository(t, { host: 'vercel' }).buildSite();
  const [files, { ig }] = [filesIn(folder), await getVercelIgnore(folder)];
  assert.deepEqual(files.filter((file) => ig.ignores(file)), []);
  const projectSettings = JSON.parse(fs.readFileSync(`${folder}/vercel.json`));
  const { builders, errors } = await detectBuilders([...files, 'package.json'], { scripts: { build: 'vite build' } }, { projectSettings });
  assert.deepEqual([builders, errors], [null, null]);
});

test('the workflows for GitHub Pages pass actionlint', () => {
  assert.equal(execFileSync(ACTIONLINT, WORKFLOWS, { encoding: 'utf8' }), '');
});
