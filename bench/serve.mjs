// `serve` beside nginx under wrk, and its peak memory on a 2 GB site.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { startNginx } from '../tests/support/nginx.mjs';
import { Repository, writeFiles } from '../tests/support/repository.mjs';
import { serve } from '../tests/support/serve.mjs';

const ROUNDS = 7;
const SECONDS_A_ROUND = 2;
const MB = 1 << 20;

const cleanups = [];
const scope = { after: (cleanup) => cleanups.unshift(cleanup) };
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function wrk(url, connections, seconds, ...flags) {
  const { stdout } = await promisify(execFile)('wrk', ['-t1', `-c${connections}`, `-d${seconds}`, '--timeout=30', ...flags, url]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`requests failed:\n${stdout}`);
  return { rate: Number(stdout.match(/Requests\/sec:\s*(\S+)/)[1]), read: stdout.match(/(\S+) read/)[1] };
}

function buildSite(fill) {
  const repository = new Repository(scope);
  writeFiles(repository.root, { 'index.html': '<!doctype html><title>game</title>' });
  fill(repository.root);
  return repository.buildSite();
}

async function compareWithNginx() {
  const files = { '2KB.bin': randomBytes(2048), '1MB.bin': randomBytes(MB) };
  const site = buildSite((root) => writeFiles(root, files));
  // By default nginx closes a connection every 1,000 requests.
  const [ours, nginx] = [await serve(scope, ['--dir', site]), await startNginx(scope, site, 'keepalive_requests 1000000;')];
  for (const file of Object.keys(files)) {
    const rounds = [];
    while (rounds.length < ROUNDS) {
      const rate = async ({ url }) => (await wrk(url + file, 64, SECONDS_A_ROUND)).rate;
      rounds.push({ theirs: await rate(nginx), own: await rate(ours) });
    }
    const ratios = rounds.map(({ own, theirs }) => own / theirs);
    const [own, theirs] = ['own', 'theirs'].map((side) => Math.round(median(rounds.map((round) => round[side]))));
    const [middle, least, most] = [median(ratios), Math.min(...ratios), Math.max(...ratios)].map((ratio) => ratio.toFixed(2));
    console.log(`${file}: ${middle} times nginx (${least} to ${most}); ${own} against ${theirs} requests a second`);
  }
}

async function measureMemory() {
  const sizes = [[8, 64 * MB], [256, 3 * MB], [512, MB], [4096, MB / 16]].flatMap(([count, size]) => Array(count).fill(size));
  const site = buildSite((root) => {
    sizes.forEach((size, n) => {
      writeFiles(root, { [`${n}.ogg`]: `${n}` });
      fs.truncateSync(path.join(root, `${n}.ogg`), size);
    });
  });
  const script = path.join(path.dirname(site), 'any-file.lua');
  fs.writeFileSync(script, `request = function() return wrk.format(nil, "/" .. math.random(0, ${sizes.length - 1}) .. ".ogg") end`);
  const server = await serve(scope, ['--dir', site]);
  const { read } = await wrk(server.url, 800, 20, '-s', script);
  const peak = fs.readFileSync(`/proc/${server.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1024;
  const total = sizes.reduce((sum, size) => sum + size) / MB;
  console.log(`memory: ${Math.round(peak)} MB at the peak, sending ${read} of a ${total} MB site to 800 connections`);
}

try {
  await compareWithNginx();
  await measureMemory();
} finally {
  for (const cleanup of cleanups) await cleanup();
}
