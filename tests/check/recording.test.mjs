// `check --record`, in a real window, with this test for the developer.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { startDisplay } from '../support/display.mjs';
import { temporaryFolder, TOOL } from '../support/repository.mjs';
import { until } from '../support/until.mjs';
import { page, project, verdicts } from './checked.mjs';

const GAME = page(`<input id=word><input id=pin type=password><button onclick="door.hidden = word.value !== 'open'">Unlock</button>
  <canvas id=door hidden style="position: absolute; left: 300px; top: 200px; background: tan" onclick="window.onkeydown = ({ key }) => key === 'q' && fetch('vault.json')"></canvas>`);

test('what the developer presses becomes steps that lead there again, and the other settings stay', async (t) => {
  const settings = '# Ours\r\n[versions.v1]\r\ntitle = "Dawn" # the first\r\n';
  const repository = project(t, { v1: GAME }, { ...page('today'), 'perennial.toml': settings });
  const TMPDIR = temporaryFolder(t);
  const tool = spawn(TOOL, ['check', '--record', 'v1'], { cwd: repository.root, stdio: 'ignore', env: { ...process.env, TMPDIR, DISPLAY: await startDisplay(t) } });
  t.after(() => tool.kill());
  const ended = once(tool, 'close');

  const logs = () => fs.readdirSync(TMPDIR).map((folder) => path.join(TMPDIR, folder, 'log')).filter((log) => fs.existsSync(log));
  const browserWSEndpoint = await until(() => logs().map((log) => fs.readFileSync(log, 'utf8').match(/(ws:\S+)\n/)?.[1]).find(Boolean));
  const browser = await puppeteer.connect({ browserWSEndpoint, defaultViewport: null });
  const tab = await (await browser.waitForTarget((target) => target.url().endsWith('/v1/'))).page();
  await tab.waitForSelector('canvas');
  for (const [field, text] of [['#pin', '1234'], ['#word', 'open']]) {
    await tab.click(field);
    await tab.keyboard.type(text);
  }
  await tab.click('button');
  await tab.mouse.click(350, 250);
  await tab.keyboard.press('q');
  await tab.close();
  assert.deepEqual(await ended, [0, null]);

  const written = fs.readFileSync(path.join(repository.root, 'perennial.toml'), 'utf8');
  assert.ok(written.startsWith(`${settings}\r\n[versions.v1.check]\r\n`), written);
  const steps = written.match(/\{.*\}/g).filter((step) => !step.includes('wait'));
  assert.deepEqual(steps, ['{ click = "#pin" }', '{ click = "#word" }', '{ type = "open" }', '{ click = "Unlock" }', '{ click_at = [350, 250] }', '{ press = "q" }']);
  const { v1 } = await verdicts(repository, 'v1');
  assert.deepEqual([v1.reached, v1.faults.map(({ message }) => message)], ['end_of_steps', ['/v1/vault.json answered 404']]);
});
