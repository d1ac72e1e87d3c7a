// A stand-in for itch.io, by its page on HTML5 games: each upload has a path of its own on one origin, plays in a frame
// of another site, and is answered 403 for a folder and for a file that is not there.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { temporaryFolder } from './repository.mjs';
import { TYPES } from './static-host.mjs';

/** `upload` gives the address of a zip's page. `refused` lists the paths that got a 403. */
export async function portal(t) {
  const folder = temporaryFolder(t);
  const refused = [];
  const server = http.createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://host');
    const send = (type, body) => response.writeHead(200, { 'content-type': type }).end(body);
    if (searchParams.has('frame')) {
      const style = 'position:fixed;inset:0;width:100%;height:100%;border:0';
      const src = `http://127.0.0.1:${server.address().port}${encodeURI(searchParams.get('frame'))}`;
      return send('text/html', `<meta name="viewport" content="width=device-width"><iframe style="${style}" src="${src}"></iframe>`);
    }
    const file = path.join(folder, decodeURIComponent(pathname));
    if (fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return send(TYPES[path.extname(file).slice(1)] ?? 'application/octet-stream', fs.readFileSync(file));
    if (pathname !== '/favicon.ico') refused.push(pathname);
    return response.writeHead(403).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());

  let uploads = 0;
  function upload(zip, under = `html/${(uploads += 1)}`) {
    execFileSync('python3', ['-m', 'zipfile', '-e', zip, path.join(folder, under)]);
    return (page = 'index.html') => `http://localhost:${server.address().port}/?frame=${encodeURIComponent(`/${under}/${page}`)}`;
  }
  return { upload, refused };
}
