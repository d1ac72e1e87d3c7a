import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { temporaryFolder } from '../support/repository.mjs';
import { ROOMS, startRooms } from '../support/rooms.mjs';
import { until } from '../support/until.mjs';
import { enter, resuming } from './client.mjs';

test('a room goes on while the disk takes no writes, and is saved once it does', async (t) => {
  // With the signal ignored, a write past the limit on file size fails as one to a full disk does.
  const program = path.join(temporaryFolder(t), 'rooms');
  fs.writeFileSync(program, `#!/bin/sh\ntrap '' XFSZ\nexec '${ROOMS}' "$@"`, { mode: 0o755 });
  const server = await startRooms(t, [], program);
  const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:unlimited`]);
  const first = await enter(t, server.url, 'REEF');

  limitFiles(0);
  await until(() => server.log.includes('cannot save'));
  const second = await enter(t, server.url, 'REEF');
  assert.equal(second.seat[0], first.seat[0] + 1);

  limitFiles('unlimited');
  await server.stop();
  await server.start();
  for (const player of [first, second]) assert.deepEqual(await enter(t, server.url, 'REEF', resuming(player.seat)), player);
});
