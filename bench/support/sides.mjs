// One small game three ways: untouched, as today's game, and frozen.
import path from 'node:path';
import { Repository, writeFiles } from '../../tests/support/repository.mjs';
import { staticHost } from '../../tests/support/static-host.mjs';

/** `game(title)` gives the files of one release. Each side has an origin of its own. */
export async function hostSides(scope, game) {
  const repository = new Repository(scope);
  const untouched = path.join(repository.outside, 'untouched');
  writeFiles(untouched, game('new'));
  repository.release('v1.0.0', game('old'));
  repository.release('v2.0.0', game('new'));
  repository.tool('archive', 'v1.0.0');
  const site = repository.buildSite();
  const [plain, today, frozen] = await Promise.all([untouched, site, site].map((folder) => staticHost(scope, folder)));
  return { repository, site, urls: { untouched: plain.url, "today's game": today.url, 'a frozen version': `${frozen.url}v1/` } };
}
