// A server whose certificate is from a private authority, as behind a company's proxy.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import https from 'node:https';
import path from 'node:path';
import test from 'node:test';
import { Repository, TOOL } from '../support/repository.mjs';

/** Serves a script over HTTPS. Returns its address, the paths that it was asked for, and its authority's file. */
async function privateHost(t, repository) {
  const file = (name) => path.join(repository.outside, name);
  const make = (name, ...flags) =>
    repository.run('openssl', 'req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-subj', `/CN=${name}`, '-keyout', file(`${name}.key`), '-out', file(`${name}.pem`), ...flags);
  make('authority');
  make('host', '-CA', file('authority.pem'), '-CAkey', file('authority.key'), '-addext', 'subjectAltName=IP:127.0.0.1', '-addext', 'basicConstraints=CA:FALSE');
  const asked = [];
  const server = https.createServer({ key: fs.readFileSync(file('host.key')), cert: fs.readFileSync(file('host.pem')) }, (request, response) => {
    asked.push(request.url);
    response.writeHead(request.url === '/engine.js' ? 200 : 403, { 'content-type': 'text/javascript' }).end();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  t.after(() => server.close().closeAllConnections());
  return { url: `https://127.0.0.1:${server.address().port}`, asked, authority: file('authority.pem') };
}

test('SSL_CERT_FILE lets copies, Node.js and a bucket come from a private host, and nothing else does', async (t) => {
  const repository = new Repository(t);
  const { url, asked, authority } = await privateHost(t, repository);
  repository.release('v1.0.0', { 'index.html': `<script src="${url}/engine.js"></script>`, '.nvmrc': '9' });
  const run = (env, ...args) =>
    new Promise((ended) => execFile(TOOL, args, { cwd: repository.root, env: { PATH: process.env.PATH, HOME: repository.outside, NODEJS_ORG_MIRROR: url, ...env } }, ended));
  const archive = ['archive', 'v1.0.0', '--replace', '--vendor', '--command', 'true', '--dist', '.'];
  await run({}, ...archive);
  assert.deepEqual(asked, []);

  await run({ SSL_CERT_FILE: authority }, ...archive);
  assert.deepEqual(asked, ['/latest-v9.x/SHASUMS256.txt', '/engine.js']);
  const store = { AWS_ENDPOINT_URL: url, AWS_REGION: 'test', AWS_ACCESS_KEY_ID: 'test', AWS_SECRET_ACCESS_KEY: 'test' };
  await run({ SSL_CERT_FILE: authority, ...store }, 'deploy', '--to', 's3://games');
  assert.match(asked.at(-1), /^\/games/);
});
