// The scenarios of isolation, addresses, saves and the language, in Safari's engine.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { startDisplay } from '../support/display.mjs';
import { enterNetworkNamespace } from '../support/namespace.mjs';
import { CHECKOUT } from '../support/repository.mjs';

// WebKit has no switch that keeps it to this machine.
enterNetworkNamespace();

const suites = ['isolation', 'address', 'saves', 'language']
  .flatMap((folder) => fs.readdirSync(path.join(CHECKOUT, 'tests', folder)).map((name) => path.join('tests', folder, name)))
  .filter((file) => file.endsWith('.test.mjs') && /scenario\.mjs|compare\.mjs/.test(fs.readFileSync(path.join(CHECKOUT, file), 'utf8')));

for (const suite of suites) {
  test(`${suite} passes in WebKit`, async (t) => {
    const env = { ...process.env, DISPLAY: await startDisplay(t), PERENNIAL_TEST_WEBKIT: '1', NODE_TEST_CONTEXT: undefined };
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--test-reporter=spec', suite], { cwd: CHECKOUT, env, encoding: 'utf8' });
    assert.equal(status, 0, stdout + stderr);
  });
}
