// The addresses that the browser reports to a game, outside its elements.
import { origin } from '../origin.js';
import { wrapArgument, wrapGetter } from '../patch.js';

const REPORTED = {
  Document: ['URL', 'documentURI', 'referrer'],
  Node: ['baseURI'],
  Request: ['url', 'referrer'],
  Response: ['url'],
  XMLHttpRequest: ['responseURL'],
  EventSource: ['url'],
  StyleSheet: ['href'],
  HashChangeEvent: ['oldURL', 'newURL'],
  StorageEvent: ['url'],
  ErrorEvent: ['filename'],
  PerformanceEntry: ['name'],
  NavigationHistoryEntry: ['url'],
  NavigationDestination: ['url'],
  ServiceWorker: ['scriptURL'],
  ServiceWorkerRegistration: ['scope'],
  Client: ['url'],
};

/** @type {(scope: Scope, addresses: import('./addresses.js').Addresses) => void} */
export function reportSeenUrls(scope, { toSeen, toReal }) {
  for (const [kind, names] of Object.entries(REPORTED)) wrapGetter(scope[kind]?.prototype, names, toSeen);
  wrapArgument(scope.Performance?.prototype, 'getEntriesByName', (name) =>
    `${name}`.startsWith(`${origin}/`) ? toReal(name) : name,
  );
}
