// A game that is open while its saves are changed would write over them, if only as it leaves. So it is told first. It
// then stores nothing more, and waits on the site's own page until the change is done.
import { openChannel } from './opening.js';
import { realSite } from '../portal.js';
import { RESTORE_PAGE } from '../site-files.js';

/** @param {string} home */
const channelOf = (home) => openChannel(`changing ${home}`);

/** @param {SavingGame} game */
export const stepAside = (game) => location.replace(`${realSite(game)}${RESTORE_PAGE}?${game.site}#${location.href}`);

/** @type {(game: SavingGame, stopStoring: () => void) => void} */
export function hearOfChanges(game, stopStoring) {
  const channel = channelOf(game.home);
  if (!channel) return;
  channel.onmessage = ({ data }) => {
    if (data === performance.timeOrigin) return;
    stopStoring();
    stepAside(game);
  };
}

/** @param {string} home */
export function tellOtherTabs(home) {
  const channel = channelOf(home);
  channel?.postMessage(performance.timeOrigin);
  channel?.close();
}
