// A slow line to a server on this machine.
import { once } from 'node:events';
import net from 'node:net';

/**
 * Carries connections to `url` until the test `t` ends, holding every byte back for `ms` each way.
 * `cut()` ends those that are open, and while `isDown` is set no other gets through.
 */
export async function delayProxy(t, url, ms) {
  const [target, sockets, line] = [new URL(url), new Set(), { isDown: false }];
  const carry = (from, to) => {
    sockets.add(from.setNoDelay(true));
    // Timers of one length fire in the order in which they were set.
    from.on('data', (bytes) => setTimeout(() => to.write(bytes), ms));
    from.on('error', () => {}).on('close', () => setTimeout(() => to.end(), ms));
  };
  const server = net.createServer((near) => {
    if (line.isDown) return void near.destroy();
    const far = net.connect(Number(target.port), target.hostname);
    carry(near, far);
    carry(far, near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.forEach((socket) => socket.destroy());
  t.after(() => (server.close(), cut()));
  return Object.assign(line, { url: `http://127.0.0.1:${server.address().port}${target.pathname}`, cut });
}
