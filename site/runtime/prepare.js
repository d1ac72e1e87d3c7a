// Loaded by `today.js` when another build has written the saves. It holds the page until they are put away.
// A browser that cannot list its databases loads it at every visit.
//
// Browsers keep pages for longer than this file, so what a page tells it is permanent.
import { takeBrowser } from './start/browser.js';
import { prepareTodaysSaves } from './start/todays-saves.js';
import { noteDatabaseNames } from './storage/database-names.js';

const scope = /** @type {Scope} */ (globalThis);
const { site, label } = JSON.parse(document.currentScript?.getAttribute('data-perennial-prepare') ?? '');
const browser = takeBrowser(scope);
prepareTodaysSaves(browser, site, label);
if (browser.storage) noteDatabaseNames(scope, browser.storage.local);
