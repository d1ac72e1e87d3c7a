// A slow line to a server on this machine.
import { once } from 'node:events';
import net from 'node:net';

/** Carries connections to `url` until the test `t` ends, holding every byte back for `ms` each way. */
export async function delayProxy(t, url, ms) {
  const [target, sockets] = [new URL(url), new Set()];
  const carry = (from, to) => {
    sockets.add(from.setNoDelay(true));
    // Timers of one length fire in the order in which they were set.
    from.on('data', (bytes) => setTimeout(() => to.write(bytes), ms));
    from.on('error', () => {}).on('close', () => setTimeout(() => to.end(), ms));
  };
  const server = net.createServer((near) => {
    const far = net.connect(Number(target.port), target.hostname);
    carry(near, far);
    carry(far, near);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.forEach((socket) => socket.destroy());
  t.after(() => (server.close(), cut()));
  return { url: `http://127.0.0.1:${server.address().port}${target.pathname}`, cut };
}
