// A game that is open while its saves are changed would write over them, if only as it leaves. So it is told first. It
// then stores nothing more, and waits on the site's own page until the change is done.
import { openChannel } from './opening.js';
import { RESTORE_PAGE } from '../site-files.js';

/** @param {string} home */
const channelOf = (home) => openChannel(`changing ${home}`);

/** @param {string} site */
export const stepAside = (site) => location.replace(`${site}${RESTORE_PAGE}#${location.href}`);

/** @type {(game: Pick<Config, 'home' | 'site'>, stopStoring: () => void) => void} */
export function hearOfChanges({ home, site }, stopStoring) {
  const channel = channelOf(home);
  if (!channel) return;
  channel.onmessage = ({ data }) => {
    if (data === performance.timeOrigin) return;
    stopStoring();
    stepAside(site);
  };
}

/** @param {string} home */
export function tellOtherTabs(home) {
  const channel = channelOf(home);
  channel?.postMessage(performance.timeOrigin);
  channel?.close();
}
