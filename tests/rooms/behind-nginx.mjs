// Two room servers behind a real nginx, with the configuration in `ops/`.
import fs from 'node:fs';
import path from 'node:path';
import { startNginx } from '../support/nginx.mjs';
import { CHECKOUT } from '../support/repository.mjs';
import { startRooms } from '../support/rooms.mjs';

const shipped = (name) => fs.readFileSync(path.join(CHECKOUT, 'ops', name), 'utf8');

/** `directives` go beside the room servers' own, in the `server` block. */
export async function behindNginx(t, { root = '/nonexistent', directives = '', flags = [] } = {}) {
  const servers = [await startRooms(t, flags), await startRooms(t, flags)];
  const upstream = shipped('rooms-http.conf').replace(/:900([12]) /g, (_, n) => `:${servers[n - 1].port} `);
  return { servers, nginx: await startNginx(t, root, directives + shipped('rooms-server.conf'), upstream) };
}
