// `versions/restore.html`. A game saves as it leaves, so a backup is restored here, between two of its visits. A game's
// other tabs wait here too. The query has the path that the site's saves are stored under, and the hash the address
// to go back to.
import { readLedgers } from './backups/ledger.js';
import { withBackups } from './backups/store.js';
import { NO_BACKUP, carryOut } from './restoring/changes.js';
import { backupsFor } from './restoring/choices.js';
import { BLOCKED_WORDS, NO_BACKUP_WORDS, causeOf } from './restoring/failures.js';
import { restoringStep } from './restoring/steps.js';
import { TICKET_KEY } from './restoring/ticket.js';
import { takeStorage } from './saves/browser.js';

const browser = takeStorage(/** @type {Scope} */ (globalThis));
const site = new URL('..', location.href);
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

function goBack() {
  const back = location.hash.slice(1);
  location.replace(back.startsWith(site.href) ? back : site);
}

/** @type {(ticket: import('./restoring/ticket.js').Ticket, withoutBackup: boolean) => Promise<void>} */
async function restore({ game, id }, withoutBackup) {
  part('choices').hidden = true;
  part('status').textContent = 'Restoring your saves…';
  try {
    const backup = backupsFor(await readLedgers(browser.vault, game.site), game).find((it) => it.id === id);
    if (!backup) throw new Error('that backup is gone');
    const onBlocked = () => (part('status').textContent = BLOCKED_WORDS);
    await carryOut(browser, [await restoringStep(browser, game, backup)], {
      reason: 'restore',
      withoutBackup,
      onBlocked,
    });
    goBack();
  } catch (/** @type {any} */ error) {
    const needsLeave = error?.name === NO_BACKUP;
    part('status').textContent = needsLeave ? NO_BACKUP_WORDS : `The saves were not changed: ${causeOf(error)}.`;
    part('anyway').hidden = !needsLeave;
    part('anyway').onclick = () => restore({ game, id }, true);
    part('choices').hidden = false;
  }
}

const ticket = browser.session.get(TICKET_KEY);
browser.session.remove(TICKET_KEY);
part('back').onclick = goBack;
if (ticket) void restore(JSON.parse(ticket), false);
else void withBackups(browser, location.search.slice(1), async () => {}).finally(goBack);
