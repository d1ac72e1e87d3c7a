// What the runtime's modules expect of a page, for the tests that run them in Node.js. Import this before them.
import { setMaxListeners } from 'node:events';
import 'fake-indexeddb/auto';

export const ORIGIN = 'https://play.example.com';
const events = new EventTarget();
setMaxListeners(0, events);
Object.assign(globalThis, {
  IN_PAGE: false,
  location: new URL(ORIGIN),
  addEventListener: events.addEventListener.bind(events),
  removeEventListener: events.removeEventListener.bind(events),
});
