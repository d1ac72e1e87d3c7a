// The room server, as `cargo build --workspace` leaves it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import { CHECKOUT, temporaryFolder } from './repository.mjs';

export const ROOMS = path.join(CHECKOUT, 'target/debug/rooms');

/**
 * Runs a room server until the test `t` ends. `stop(signal)` resolves once it has gone, and `start()` brings it back
 * with the same port and folder.
 */
export async function startRooms(t, flags = [], program = ROOMS) {
  const server = { port: 0, log: '' };
  t.after(() => server.stop?.('SIGKILL'));
  const data = temporaryFolder(t);
  server.start = async () => {
    const child = spawn(program, ['--port', server.port, '--data', data, ...flags], { env: {} });
    const closed = once(child, 'close');
    child.stderr.setEncoding('utf8').on('data', (text) => (server.log += text));
    server.stop = (signal = 'SIGTERM') => (child.kill(signal), closed);
    const [url] = await Promise.race([once(readline.createInterface(child.stdout), 'line'), closed.then(() => [])]);
    if (!url) throw new Error(`the room server stopped:\n${server.log}`);
    return Object.assign(server, { url, port: Number(new URL(url).port), pid: child.pid });
  };
  server.health = async () => (await fetch(`http://127.0.0.1:${server.port}/rooms/health`)).json();
  return server.start();
}
