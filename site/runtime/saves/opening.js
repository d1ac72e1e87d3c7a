// Chromium keeps a page that was left, for Back, even while the page is making a database, and then nobody can open
// that database. It drops a kept page that gets a message, so pages that are opening one send each other messages.
import { BOOKKEEPING } from './namespace.js';

const MESSAGE_EVERY_MS = 100;

/**
 * Safari before 15.4 has no channels.
 * @type {(name: string) => BroadcastChannel | undefined}
 */
export const openChannel = (name) => BroadcastChannel && new BroadcastChannel(BOOKKEEPING + name);

/** @type {(opening: IDBOpenDBRequest) => IDBOpenDBRequest} */
export function evictCachedPagesWhileOpening(opening) {
  const others = openChannel('opening');
  function sendMessage() {
    if (opening.readyState === 'done' && !opening.transaction) return others?.close();
    others?.postMessage(0);
    return setTimeout(sendMessage, MESSAGE_EVERY_MS);
  }
  sendMessage();
  return opening;
}
