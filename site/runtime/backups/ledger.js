// A site's one record of its backups, and of the builds that have run on today's saves. Its fields are permanent.

/** @typedef {import('../saves/writer.js').Label} Label */
/** @typedef {import('../saves/vault.js').Vault} Vault */

/**
 * A database or a top file or folder by its name, or else all keys or all cookies.
 * @typedef {{ kind: 'keys' | 'cookies' | 'database' | 'file', name: string }} PartName
 * @typedef {{ id: string, bytes: number }} Piece
 * @typedef {PartName & { pieces: Piece[], shape?: import('../saves/database.js').Shape }} Part
 */

/**
 * One game's saves at one moment. Nothing is ever added to it, or changed in it.
 * @typedef {object} Backup
 * @property {string} id
 * @property {string} site
 * @property {string} home Whose saves they are.
 * @property {Label} label The build that they count as written by.
 * @property {Label} [next] The build that was about to run.
 * @property {number | null} date In milliseconds since 1970. Format 2 noted none.
 * @property {'update' | 'import' | 'clear' | 'restore' | 'hand-over'} reason What it was made before.
 * @property {Part[]} parts
 * @property {PartName[]} leftOut
 * @property {boolean} [isPartial] Some databases or files are left out, whose names are not known.
 * @property {boolean} [inherits] The version still had today's value of any other key.
 * @property {number} [played] The game's play time by then.
 * @property {{ id: string, bytes?: number }} [snapshot] Format 2 kept it as one value, which is read where it is.
 */

/**
 * @typedef {object} Ledger
 * @property {string} site
 * @property {string} [app]
 * @property {Label} owner The latest build that has run on today's saves since they were last restored.
 * @property {string} [last] The build that ran last.
 * @property {string[]} builds Those that have run at the root, earliest first.
 * @property {string[]} frozenBuilds
 * @property {Backup[]} backups Oldest first.
 * @property {{ home: string, id: string }[]} offers Backups that their game's page is still to offer.
 * @property {string[]} offeredBuilds Those that were taken back, and whose players have had the offer.
 * @property {number} [tightUntil] Until then a game needs the room, and backups take little.
 */

/** @typedef {{ writer?: Label, snapshots: (Label & { isPartial?: boolean })[] }} FormatTwoRoot */

/** @param {Label} label */
export const idOf = ({ build, version }) => build ?? version ?? '';

/** @param {Backup} backup */
export const piecesOf = ({ parts, snapshot }) =>
  snapshot ? [{ id: snapshot.id, bytes: snapshot.bytes ?? 0 }] : parts.flatMap(({ pieces }) => pieces);

/**
 * A piece that several of them have counts once.
 * @param {Backup[]} backups
 */
export function bytesOf(backups) {
  const sizes = new Map(backups.flatMap(piecesOf).map(({ id, bytes }) => [id, bytes]));
  return [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
}

/** @type {(site: string, stored: Ledger | undefined, earlier: FormatTwoRoot | undefined) => Ledger} */
function ledgerFrom(site, stored, earlier) {
  const { writer, snapshots = [] } = earlier ?? {};
  /** @type {Backup[]} */
  const adopted = snapshots.map(({ isPartial, ...label }, at) => ({
    id: `${site} ${idOf(label)}`,
    site,
    home: site,
    label,
    next: snapshots[at + 1] ?? writer,
    date: null,
    reason: 'update',
    parts: [],
    leftOut: [],
    isPartial,
    snapshot: { id: idOf(label) },
  }));
  const builds = [...snapshots, writer].flatMap((label) => label?.build ?? []);
  const blank = { site, frozenBuilds: [], backups: [], offers: [], offeredBuilds: [] };
  /** @type {Ledger} */
  const ledger = stored ?? { ...blank, owner: writer ?? {}, last: writer?.build, builds };
  const isNew = (/** @type {Backup} */ { id }) => !ledger.backups.some((other) => other.id === id);
  return { ...ledger, backups: [...ledger.backups, ...adopted.filter(isNew)] };
}

/** @param {string} kind */
const allOf = (kind) => IDBKeyRange.bound([kind], [kind, []]);

/**
 * That of `site` first, and then those of the origin's other sites.
 * @type {(vault: Vault, site: string) => Promise<Ledger[]>}
 */
export async function readLedgers(vault, site) {
  const found = await vault('readonly', (store) => ({
    ledgers: store.getAll(allOf('ledger')),
    rootKeys: store.getAllKeys(allOf('root')),
    roots: store.getAll(allOf('root')),
  }));
  /** @type {Map<string, Ledger>} */
  const stored = new Map(found?.ledgers.result.map((ledger) => [ledger.site, ledger]));
  /** @type {Map<string, FormatTwoRoot>} */
  const earlier = new Map(found?.rootKeys.result.map((/** @type {any} */ key, at) => [key[1], found.roots.result[at]]));
  const sites = new Set([site, ...stored.keys(), ...earlier.keys()]);
  return [...sites].map((it) => ledgerFrom(it, stored.get(it), earlier.get(it)));
}

/** @type {(vault: Vault, site: string) => Promise<Ledger>} */
export const readLedger = async (vault, site) => (await readLedgers(vault, site))[0];

/**
 * Stores the fields that `change` gives, in one transaction with whatever else it does to the vault.
 * @type {(vault: Vault, site: string, change: (ledger: Ledger, store: IDBObjectStore) => Partial<Ledger>)
 *   => Promise<void>}
 */
export const changeLedger = (vault, site, change) =>
  vault('readwrite', (store) => {
    const earlier = store.get(['root', site]);
    const stored = store.get(['ledger', site]);
    stored.onsuccess = () => {
      const ledger = ledgerFrom(site, stored.result, earlier.result);
      store.put({ ...ledger, ...change(ledger, store) }, ['ledger', site]);
      store.delete(['root', site]);
    };
  });

/**
 * By this a site knows its own saves again under another `base`.
 * @type {(vault: Vault, game: SavingGame) => Promise<void>}
 */
export const noteFrozenBuild = (vault, { site, app, release }) =>
  changeLedger(vault, site, ({ frozenBuilds }) => ({
    app,
    frozenBuilds: [...new Set([...frozenBuilds, release.build])],
  }));

/**
 * The ledgers that the same game left under another `base`. A title alone may be two projects', so without an `app_id`
 * they must have a build in common.
 * @type {(ledgers: Ledger[], games: SavingGame[]) => Ledger[]}
 */
export function formerLedgers([own, ...others], games) {
  const [{ app, hasAppId }] = games;
  const builds = [...own.builds, ...own.frozenBuilds, ...games.map(({ release }) => release.build)];
  const sharesBuild = (/** @type {Ledger} */ other) =>
    [...other.builds, ...other.frozenBuilds].some((build) => builds.includes(build));
  return others.filter(
    (other) => (other.app === app && hasAppId) || ((other.app ?? app) === app && sharesBuild(other)),
  );
}
