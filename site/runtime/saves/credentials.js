// Credentials are not saves. They are told by the names that sign-in libraries give them, and by their shape.
import { kindOf } from '../language/brands.js';
import { matcherOf } from './namespace.js';

/** Keys, cookies and databases of Firebase, Supabase, Cognito, Auth0, OIDC clients, MSAL, Okta, Parse and others. */
const LIBRARY_NAMES = [
  'firebase:authUser:*',
  'firebaseLocalStorageDb',
  'firebase-installations-database',
  'sb-*-auth-token*',
  'supabase.auth.*',
  'CognitoIdentityServiceProvider.*',
  '@@auth0spajs@@*',
  'auth0.*',
  'oidc.*',
  'msal.*',
  'okta-*',
  'Parse/*/currentUser',
  'pocketbase_auth',
  'cookieFallback',
  'kc-callback-*',
  '__clerk*',
  '__session*',
  'gotrue.user',
  '*.session-token',
];

/** A field, or the end of a key, that holds a token whatever its text. A plain `token` may be a game's coin. */
const TOKEN_NAME = /((access|refresh|auth|session|bearer|csrf|xsrf|(^|[^a-z])id)[-_.]?token|session[-_]?ticket|jwt)$/i;
/** These hold one if their text is a long word. */
const LIKELY_TOKEN_NAME = /(^|[-_.:/])(token|api[-_]?key)$/i;
const LONG_WORD = /^"?[\w.~+/=|-]{20,}"?$/;
const SESSION_COOKIE = /(^|[-_.])(sid|sess|session|sess(ion)?[-_]?id|auth|token)$|^(php|j|asp)sess/i;
/** A JWT, or an OAuth token of GitHub's or Google's. */
const TOKEN =
  /(Bearer )?\b(eyJ[\w-]{8,400}\.e[wy][\w-]+\.[\w-]*|gh[opusr]_\w{30,}|github_pat_\w{30,}|ya29\.[\w.-]{20,})/g;
/** A text without this needs no closer look. */
const HINT = /token\\*"|ticket\\*"|jwt\\*"|\.e[wy]|gh[opusr]_|github_pat_|ya29\./i;
/** What comes with a token, and means nothing without it. */
const COMPANION = /^(token_?type|expir|issued|scope|state$|provider|user$|profile$|session_state)/i;

/** @type {(name: unknown, value: unknown) => boolean} */
const isNamedToken = (name, value) =>
  typeof name === 'string' &&
  typeof value === 'string' &&
  (TOKEN_NAME.test(name) || (LIKELY_TOKEN_NAME.test(name) && LONG_WORD.test(value)));

/** Stands for a value of which nothing is left. */
const GONE = {};

/** @type {(text: string) => unknown} */
function cleanText(text) {
  if (!HINT.test(text)) return text;
  let parsed;
  try {
    parsed = JSON.parse(text);
  } catch {
    return text.replace(TOKEN, '') || GONE;
  }
  const cleaned = clean(parsed, new Set());
  return cleaned === parsed ? text : cleaned === GONE ? GONE : JSON.stringify(cleaned);
}

/**
 * Gives the very same value if it holds no credential. A save that has a token among its fields loses only that.
 * @type {(value: any, seen: Set<unknown>) => unknown}
 */
function clean(value, seen) {
  if (typeof value === 'string') return cleanText(value);
  const kind = kindOf(value);
  if ((kind !== 'Object' && kind !== 'Array') || seen.has(value)) return value;
  seen.add(value);
  /** @type {any} */
  let copy;
  for (const name of kind === 'Array' ? value.keys() : Object.keys(value)) {
    const field = value[name];
    const cleaned = isNamedToken(name, field) ? GONE : clean(field, seen);
    if (Object.is(cleaned, field)) continue;
    copy ??= kind === 'Array' ? value.slice() : { ...value };
    if (cleaned === GONE) delete copy[name];
    else copy[name] = cleaned;
  }
  if (!copy) return value;
  return Object.keys(copy).every((name) => COMPANION.test(name)) ? GONE : copy;
}

/** @param {Pick<Config, 'credentials'>} settings */
export function credentialRules({ credentials = [] }) {
  const isListed = matcherOf([...LIBRARY_NAMES, ...credentials]);
  /**
   * What of a key or a record is a save: itself, a copy without its credentials, or nothing.
   * @type {<T extends { key: unknown, value: unknown }>(entry: T) => T | undefined}
   */
  function savedPart(entry) {
    const { key, value } = entry;
    if (isNamedToken(key, value) || (typeof key === 'string' && isListed(key))) return undefined;
    const cleaned = clean(value, new Set());
    return Object.is(cleaned, value) ? entry : cleaned === GONE ? undefined : { ...entry, value: cleaned };
  }
  return {
    savedPart,
    /** Tells of a database's or a file's name. */
    isListed,
    /** @param {{ name: string, value: string }} cookie */
    isSavedCookie({ name, value }) {
      const entry = { key: name, value };
      return !SESSION_COOKIE.test(name) && savedPart(entry) === entry;
    },
  };
}

/** @typedef {ReturnType<typeof credentialRules>} CredentialRules */
