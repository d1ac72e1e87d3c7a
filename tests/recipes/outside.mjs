// The world outside, for `archive --vendor`: hosts, a proxy and a registry of the test's own.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import { TOOL, temporaryFolder, writeFiles } from '../support/repository.mjs';

/**
 * Serves `routes`, each `[content type, body]`, a redirect, or a function that answers.
 * As a proxy it stands for every plain HTTP host, and finds no other.
 */
export async function host(t, routes) {
  const [asked, tunnels] = [[], []];
  const server = http.createServer((request, response) => {
    asked.push(request.url);
    const route = routes[request.url];
    if (typeof route === 'function') route(response);
    else if (typeof route === 'string') response.writeHead(302, { location: route }).end();
    else response.writeHead(route ? 200 : 404, { 'content-type': route?.[0] ?? 'text/plain' }).end(route?.[1]);
  });
  server.on('connect', ({ url }, socket) => {
    tunnels.push(url);
    if (url.endsWith(':443')) return socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    return server.emit('connection', socket);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  t.after(() => server.close().closeAllConnections());
  return { asked, tunnels, routes, url: `http://127.0.0.1:${server.address().port}` };
}

/** Puts a package with `files` on the registry `outside`. */
export function publish(t, outside, name, version, files) {
  const folder = temporaryFolder(t);
  writeFiles(path.join(folder, 'package'), { 'package.json': JSON.stringify({ name, version }), ...files });
  outside.routes[`/${name}.tgz`] = ['application/gzip', execFileSync('tar', ['-czC', folder, 'package'])];
  const versions = { [version]: { name, version, dist: { tarball: `${outside.url}/${name}.tgz` } } };
  const listing = { name, versions, 'dist-tags': { latest: version } };
  outside.routes[`/${name}`] = ['application/json', JSON.stringify(listing)];
}

/** The environment in which every address but loopback goes to `outside`, which is also the registry. */
export function environment(repository, outside) {
  const cache = path.join(repository.outside, 'npm');
  const env = { ...process.env, NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1', NPM_CONFIG_CACHE: cache };
  for (const name of ['ALL_PROXY', 'HTTPS_PROXY', 'HTTP_PROXY', 'NPM_CONFIG_REGISTRY']) {
    env[name] = env[name.toLowerCase()] = outside.url;
  }
  return env;
}

export function archive(repository, outside, ...flags) {
  const options = { cwd: repository.root, env: environment(repository, outside) };
  return promisify(execFile)(TOOL, ['archive', 'v1.0.0', ...flags], options);
}

/** The text of each copy that v1 has, in order. */
export function copies(repository) {
  const folder = path.join(repository.root, 'archive/_copies/v1');
  const files = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [];
  const paths = files.map((name) => path.join(folder, name)).filter((file) => fs.statSync(file).isFile());
  return paths.map((file) => fs.readFileSync(file, 'utf8')).sort();
}
