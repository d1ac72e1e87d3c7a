// Plankton's room server: a tick's cost, traffic, and many full rooms, awake and asleep.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CHECKOUT } from '../tests/support/repository.mjs';
import { startRooms } from '../tests/support/rooms.mjs';
import { until } from '../tests/support/until.mjs';
import { scoped } from './support/measure.mjs';

const [SERVER, CLIENTS] = ['rooms', 'examples/plankton_bench'].map((name) => path.join(CHECKOUT, 'target/release', name));
const ASLEEP_SECONDS = 10;

async function measure(...args) {
  const [code] = await once(spawn(CLIENTS, args, { stdio: 'inherit' }), 'close');
  if (code !== 0) throw new Error(`the ${args[0]} benchmark failed`);
}

/** The seconds that all of a process's threads have run. */
function cpuSeconds(pid) {
  const nanoseconds = (thread) => parseInt(fs.readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'));
  return fs.readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + nanoseconds(thread), 0) / 1e9;
}

/** The share of one core that the process uses while `job` runs, in percent. */
async function cpuDuring(pid, job) {
  const [used, started] = [cpuSeconds(pid), performance.now()];
  await job();
  return (1e5 * (cpuSeconds(pid) - used)) / (performance.now() - started);
}

execFileSync('cargo', ['build', '--locked', '--release', '-p', 'rooms', '--bins', '--examples'], { cwd: CHECKOUT, stdio: 'inherit' });
await measure('tick');
await scoped(async (scope) => measure('traffic', (await startRooms(scope, [], SERVER)).url));
await scoped(async (scope) => {
  const server = await startRooms(scope, ['--max-per-address', '4096'], SERVER);
  const busy = await cpuDuring(server.pid, () => measure('load', server.url));
  const peak = fs.readFileSync(`/proc/${server.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1024;
  console.log(`load, the server: ${busy.toFixed(0)}% of one core, and ${peak.toFixed(0)} MB at the peak`);
  await until(async () => (await server.health()).rooms === 0);
  // The last request's own connection has to close first.
  await sleep(12_000);
  const asleep = await cpuDuring(server.pid, () => sleep(ASLEEP_SECONDS * 1000));
  console.log(`the same rooms asleep: ${asleep.toFixed(4)}% of one core`);
});
