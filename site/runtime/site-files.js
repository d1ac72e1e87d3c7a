// The names of Perennial's own files. `site/src/layout/reserved.rs` has the same ones. Browsers keep pages that
// name them, so none may change.

// In a game's folder. The gallery's and the site's have a worker of that name too.
export const RUNTIME_FILE = 'perennial-runtime.js';
export const WORKER_FILE = 'perennial-worker.js';

// From the site's folder.
export const TODAY_FILE = 'versions/today.js';
export const PREPARE_FILE = 'versions/prepare.js';
export const WAIT_FILE = 'versions/wait.js';
export const FILE_WRITER_FILE = 'versions/file-writer.js';
export const SWITCHER_BUTTON_FILE = 'versions/switcher-button.js';
export const SWITCHER_LIST_FILE = 'versions/switcher.js';
export const ONLINE_FILE = 'versions/online.js';
export const BACKUPS_FILE = 'versions/backups.js';
export const RESTORE_PAGE = 'versions/restore.html';
export const CATALOG_FILE = 'versions/catalog.json';
