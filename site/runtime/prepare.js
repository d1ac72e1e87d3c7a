// Loaded by `today.js` when another build has written the saves. It holds the page until they are backed up.
//
// Browsers keep pages for longer than this file, so what it takes from `perennial.installed` is permanent.
import { takeBrowser } from './start/browser.js';
import { prepareTodaysSaves } from './start/todays-saves.js';

const scope = /** @type {Scope} */ (globalThis);
prepareTodaysSaves(takeBrowser(scope), scope.perennial.installed.game);
