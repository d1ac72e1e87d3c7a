// A real nginx, with Debian's defaults but for the access log.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import os from 'node:os';
import { temporaryFolder, writeFiles } from './repository.mjs';
import { until } from './until.mjs';

/**
 * Serves `root` until the test `t` ends, with `directives` in its `server` block and `outer` in its `http` block.
 * `log` grows with its complaints.
 */
export async function startNginx(t, root, directives, outer = '') {
  const [prefix, probe] = [temporaryFolder(t), net.createServer().listen(0, '127.0.0.1')];
  await once(probe, 'listening');
  const address = `127.0.0.1:${probe.address().port}`;
  await once(probe.close(), 'close');
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  writeFiles(prefix, {
    'nginx.conf': `daemon off; pid nginx.pid; worker_processes auto; error_log stderr warn; events {}
      ${process.getuid() === 0 ? `user ${os.userInfo().username};` : ''}
      http { sendfile on; tcp_nopush on; access_log off; ${temporary.join(' ')} ${outer}
             server { listen ${address}; root "${root}"; ${directives} } }`,
  });
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn('nginx', ['-p', prefix, '-c', 'nginx.conf', '-e', 'stderr'], { env });
  const [nginx, closed] = [{ url: `http://${address}/`, log: '' }, once(child, 'close')];
  child.stderr.setEncoding('utf8').on('data', (text) => (nginx.log += text));
  t.after(() => (child.kill(), closed));
  const stopped = closed.then(() => Promise.reject(new Error(`nginx stopped:\n${nginx.log}`)));
  await Promise.race([stopped, until(() => child.exitCode !== null || fetch(nginx.url, { method: 'HEAD' }).catch(() => false))]);
  if (child.exitCode !== null) await stopped;
  return nginx;
}
