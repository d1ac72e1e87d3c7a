// Why a change to the saves failed, in a player's words.

/** @type {Record<string, string>} */
const CAUSES = {
  QuotaExceededError: 'this browser has no room for them',
  SecurityError: 'this browser blocks the site from storing anything',
  NoModificationAllowedError: 'the game is using them; close it in your other tabs',
  DataError: 'the file is damaged',
  ConstraintError: 'the file is damaged',
  SyntaxError: 'the file is damaged',
};

export const NO_BACKUP_WORDS = 'The saves that are here now cannot be backed up, so this could not be undone.';
export const BLOCKED_WORDS = 'Close the game in your other tabs to finish.';

/** @param {any} error */
export const causeOf = (error) =>
  (error?.name === 'Error' ? error.message : CAUSES[error?.name]) ??
  'the browser refused; reload the page and try again';
