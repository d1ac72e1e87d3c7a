// Which build has last run on the root's saves. The vault has that too, but only `localStorage` can be asked at once.
import { attempt } from '../patch.js';
import { BOOKKEEPING } from './namespace.js';

/**
 * The code that wrote some saves. Saves from before Perennial have an empty label.
 * @typedef {Partial<Release> & { version?: string | null }} Label
 */

/** @typedef {{ writer?: Label, snapshots: (Label & { isPartial?: boolean })[] }} Root */
/** @typedef {import('./area.js').Area} Area */

/** @param {string} site */
export const noteKey = (site) => `${BOOKKEEPING}writer ${site}`;

/** @type {(local: Area, site: string) => Label | undefined} */
export const readNote = (local, site) => attempt(() => JSON.parse(local.get(noteKey(site)) ?? ''));

/**
 * Leaves no note if there is no room for this one.
 * @type {(local: Area, site: string, label: Label) => void}
 */
export function writeNote(local, site, label) {
  local.remove(noteKey(site));
  attempt(() => local.set(noteKey(site), JSON.stringify(label)));
}

/**
 * A build may get its tag after it went live, which is news too.
 * @type {(noted: Label | undefined, label: Label) => boolean}
 */
export const isUpToDate = (noted, label) =>
  noted?.build === label.build && (!label.tagged || JSON.stringify(noted) === JSON.stringify(label));

/**
 * Changes the vault's record of the root, in one transaction with whatever else `change` stores.
 * @type {(vault: import('./vault.js').Vault, site: string, change: (root: Root, store: IDBObjectStore) => Root)
 *   => Promise<void>}
 */
export const changeRoot = (vault, site, change) =>
  vault('readwrite', (store) => {
    const request = store.get(['root', site]);
    request.onsuccess = () => store.put(change(request.result ?? { snapshots: [] }, store), ['root', site]);
  });

/** @type {(vault: import('./vault.js').Vault, site: string, label: Label) => Promise<void>} */
export const storeWriter = (vault, site, label) =>
  changeRoot(vault, site, (root) => {
    const knowsItsTag = root.writer?.tagged && root.writer.build === label.build && !label.tagged;
    return knowsItsTag ? root : { ...root, writer: label };
  });
