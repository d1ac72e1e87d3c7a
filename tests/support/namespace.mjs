// A Linux network namespace of a test file's own, where WebRTC works and nothing can get out.
import { execFileSync, spawnSync } from 'node:child_process';

/** The namespace's address, from a range that is kept for documentation. */
export const ADDRESS = '198.51.100.2';

/**
 * Call this before the file's first test. It runs the whole file again inside a new namespace,
 * and returns only there, so every server and browser that the file starts is inside too.
 */
export function enterNetworkNamespace() {
  if (!process.env.PERENNIAL_TEST_NAMESPACE) {
    const asRoot = process.getuid() === 0 ? [] : ['--map-root-user'];
    const { status, error } = spawnSync('unshare', [...asRoot, '--net', process.execPath, ...process.execArgv, ...process.argv.slice(1)], {
      stdio: 'inherit',
      env: { ...process.env, PERENNIAL_TEST_NAMESPACE: '1', PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
    });
    if (error) throw error;
    process.exit(status ?? 1);
  }
  // Chromium gathers no candidates without a default route, so there is one, to a dead end.
  const commands = [
    'link set lo up',
    'link add near type veth peer name far',
    `address add ${ADDRESS}/24 dev near`,
    'link set near up',
    'link set far up',
    'route add default via 198.51.100.1',
  ];
  execFileSync('ip', ['-batch', '-'], { input: commands.join('\n') });
}
