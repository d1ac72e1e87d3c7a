// A change to the saves of one game or several: said before it is made, made whole or not at all, and open to undoing.
import { fromStoredSaves, toStoredSaves } from '../saves/contents.js';
import { fetchFrom } from '../saves/vault.js';
import { NOTHING, applyChange, browser, savesOf, tryDatabases } from './saves.js';
import { encode } from './values.js';

const MOST_NAMES = 5;

/**
 * @typedef {import('./saves.js').Game} Game
 * @typedef {import('./saves.js').Saves} Saves
 * @typedef {{ game: Game, put: Saves, dropsRest?: boolean, clears?: boolean }} Step
 */

/**
 * Each save as text, by a name for the player.
 * @type {(saves: Saves) => Promise<Map<string, string>>}
 */
async function listOf({ items, databases, files }) {
  const list = new Map(items.map(({ key, value }) => [`“${key}”`, value]));
  const asText = (/** @type {unknown} */ value) => encode(value).then(JSON.stringify, () => `${Math.random()}`);
  for (const { name, contents } of databases) list.set(`the database “${name}”`, await asText(contents));
  for (const { path, bytes } of files) if (bytes) list.set(`the file “${path.join('/')}”`, await asText(bytes));
  return list;
}

/**
 * What the step would do, in a sentence.
 * @param {Step} step
 */
export async function describe({ game, put, dropsRest }) {
  const [now, next] = [await listOf(await savesOf(game)), await listOf(put)];
  const groups = {
    adds: [...next.keys()].filter((name) => !now.has(name)),
    replaces: [...next.keys()].filter((name) => now.has(name) && now.get(name) !== next.get(name)),
    [dropsRest ? 'removes' : 'keeps']: [...now.keys()].filter((name) => !next.has(name)),
  };
  const some = (/** @type {string[]} */ names) =>
    names.slice(0, MOST_NAMES).join(', ') + (names.length > MOST_NAMES ? ` and ${names.length - MOST_NAMES} more` : '');
  const parts = Object.entries(groups).flatMap(([verb, names]) => (names.length ? [`${verb} ${some(names)}`] : []));
  return parts.join('; ') || 'changes nothing';
}

/**
 * What the last change replaced, as the vault has it.
 * @typedef {[home: string, saves: import('../saves/contents.js').StoredSaves][]} StoredUndo
 */

/** @type {(steps: Step[], onBlocked: () => void) => Promise<void>} */
export async function carryOut(steps, onBlocked) {
  for (const { put } of steps) await tryDatabases(put);
  const planned = [];
  for (const step of steps) planned.push({ ...step, before: await savesOf(step.game) });
  const key = ['undo', steps[0].game.site];
  const earlierUndo = await fetchFrom(browser().vault, key);
  /** @type {StoredUndo} */
  const undo = planned.map(({ game, before }) => [game.home, toStoredSaves(before)]);
  // Stored first, so that it is there even if the tab closes halfway.
  await browser().vault('readwrite', (store) => store.put(undo, key));
  const begun = [];
  try {
    for (const step of planned) {
      const { game, put, dropsRest, clears, before } = step;
      begun.push(step);
      await applyChange(game, { put, drop: dropsRest ? before : NOTHING, clears }, onBlocked);
    }
  } catch (error) {
    for (const { game, before } of begun)
      await applyChange(game, { put: before, drop: await savesOf(game) }, onBlocked);
    await browser().vault('readwrite', (store) => store.put(earlierUndo, key));
    throw error;
  }
}

/**
 * The steps that bring back what `games` held before the last change.
 * @type {(games: Game[]) => Promise<Step[]>}
 */
export async function undoSteps(games) {
  /** @type {StoredUndo | undefined} */
  const undo = await fetchFrom(browser().vault, ['undo', games[0].site]);
  const byHome = new Map(undo);
  return games.flatMap((game) => {
    const stored = byHome.get(game.home);
    return stored ? [{ game, put: fromStoredSaves(stored), dropsRest: true }] : [];
  });
}
