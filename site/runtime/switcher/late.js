// The switcher as a file of its own, which today's page loads once the game has.
import { takeLoading } from '../offline/report.js';
import { showSwitcher } from './button.js';

const { version, frozen, base, site, installed } = /** @type {Scope} */ (globalThis).perennial;
showSwitcher(
  { version, frozen, home: base, site, switcher: PERENNIAL_CONFIG.switcher, portal: installed.game.portal },
  {
    loading: takeLoading(globalThis),
    matchInAnyCache: installed.matchInAnyCache,
    setHref: (link, href) => link.setAttribute('href', href),
  },
);
