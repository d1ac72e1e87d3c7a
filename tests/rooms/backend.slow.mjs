import assert from 'node:assert/strict';
import test from 'node:test';
import { buildOwnSite } from '../support/own-site.mjs';
import { CHECKOUT, temporaryFolder } from '../support/repository.mjs';
import { serve } from '../support/serve.mjs';
import { until } from '../support/until.mjs';
import { enter } from './client.mjs';

test("serve builds and starts the room server by this repository's own settings", async (t) => {
  const { url } = await serve(t, ['--dir', buildOwnSite()], { cwd: CHECKOUT, env: { ROOMS_DATA: temporaryFolder(t) } });
  await until(async () => (await fetch(`${url}rooms/health`)).ok, 20 * 60_000);
  assert.ok((await enter(t, `${url}rooms`, 'REEF')).seat);
});
