import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test, { after } from 'node:test';
import { launchChromium } from '../support/browser.mjs';
import { buildOwnSite } from '../support/own-site.mjs';
import { CHECKOUT, Repository, writeFiles } from '../support/repository.mjs';
import { ROOMS, startRooms } from '../support/rooms.mjs';
import { serve } from '../support/serve.mjs';
import { staticHost } from '../support/static-host.mjs';
import { play, reach, visit } from './page.mjs';

const browser = await launchChromium();
after(() => browser.close());

/** A site at `/games/` that has Plankton today, and frozen as v1. */
function siteWithPlankton(t) {
  const repository = new Repository(t);
  const pages = path.join(repository.root, 'pages');
  for (const name of ['plankton', 'base.css']) {
    fs.cpSync(path.join(CHECKOUT, 'game/web/pages', name), path.join(pages, name), { recursive: true });
  }
  fs.cpSync(path.join(buildOwnSite(), 'plankton/pkg'), path.join(pages, 'plankton/pkg'), { recursive: true });
  const settle = (more) => writeFiles(repository.root, { 'perennial.toml': `base = "/games/"\n[build]\nrecipe = "static"\ndist = "pages"\n${more}` });
  writeFiles(pages, { 'index.html': '<!doctype html><title>games</title>' });
  settle('');
  repository.tool('archive', 'v1.0.0', '--from', 'pages');
  return { repository, build: (more) => (settle(more), repository.buildSite()) };
}

test("today's Plankton and a frozen one meet on the room server that today's settings name", async (t) => {
  const { repository, build } = siteWithPlankton(t);
  async function meet(url) {
    const pages = [];
    for (const folder of ['', 'v1/']) pages.push(await play(await visit(t, browser, `${url}${folder}plankton/#REEF`), 'Ada'));
    await Promise.all(pages.map((page) => reach(page, 'players', 2)));
    await Promise.all(pages.map((page) => page.close()));
  }

  const rooms = await startRooms(t);
  await meet((await staticHost(t, build(`[site]\nrooms_url = "${rooms.url}"`), '/games/')).url);
  const site = build(`[[serve.backend]]\npath = "/rooms"\ncommand = "exec '${ROOMS}'"`);
  const { url } = await serve(t, ['--dir', site], { cwd: repository.root });
  await meet(url);

  const frozen = await visit(t, browser, `${url}v1/plankton/`);
  await Promise.all([frozen.waitForNavigation(), frozen.locator('nav.games ::-p-text(All versions)').click()]);
  assert.equal(frozen.url(), `${url}versions/`);
});
