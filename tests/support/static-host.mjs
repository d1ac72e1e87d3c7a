// A static host with no rules of its own, such as the cheapest place that a site may be put.
import { once } from 'node:events';
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';

export const TYPES = {
  css: 'text/css',
  htm: 'text/html',
  html: 'text/html',
  js: 'text/javascript',
  json: 'application/json',
  mjs: 'text/javascript',
  svg: 'image/svg+xml',
  txt: 'text/plain',
  wasm: 'application/wasm',
  xhtml: 'application/xhtml+xml',
};

/**
 * Serves `folder` under `base` until the test `t` ends. `requests` lists each path asked for;
 * assign to `folder` to deploy another site, set `headers` to send more, `down` to drop every connection,
 * `stalls` to answer none, `before` to a function that each answer waits for, and
 * `sendsNotFoundPage` to answer a missing file with `404.html`.
 */
export async function staticHost(t, folder, base = '/') {
  const host = { folder, requests: [], down: false, sendsNotFoundPage: false };
  /** A version's offline worker copies its files whenever it gets to them, also while another version plays. */
  const isOwnCopy = new Map();
  const server = http.createServer(async (request, response) => {
    if (host.down) return request.destroy();
    if (host.stalls) return undefined;
    const wanted = decodeURIComponent(new URL(request.url, 'http://host').pathname);
    host.requests.push(wanted);
    await host.before?.(wanted);
    const worker = [wanted, new URL(request.headers.referer ?? '', 'http://host').pathname].find((asker) => asker.endsWith('/perennial-worker.js'));
    isOwnCopy.set(wanted, !!worker && wanted.startsWith(worker.replace(/[^/]+$/, '')));
    if (!wanted.startsWith(base)) return response.writeHead(404).end();
    const file = path.join(host.folder, wanted.slice(base.length).replace(/(^|\/)$/, '/index.html'));
    try {
      const body = await fs.readFile(file);
      const type = TYPES[path.extname(file).slice(1).toLowerCase()] ?? 'application/octet-stream';
      return response.writeHead(200, { 'content-type': type, 'cache-control': 'no-cache', ...host.headers }).end(body);
    } catch ({ code }) {
      if (code === 'EISDIR') return response.writeHead(301, { location: `${wanted}/` }).end();
      if (!host.sendsNotFoundPage) return response.writeHead(404).end();
      return response.writeHead(404, { 'content-type': 'text/html' }).end(await fs.readFile(path.join(host.folder, '404.html')));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  /** What was asked for outside the game at `home`, but for the gallery's files, which the switcher uses. */
  host.outside = (home) => host.requests.filter((asked) => !asked.startsWith(home) && !asked.startsWith(`${base}versions/`) && asked !== '/favicon.ico' && !isOwnCopy.get(asked));
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}${base}` });
}
