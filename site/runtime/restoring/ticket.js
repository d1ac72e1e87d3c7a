// What a game's page leaves in its own tab for the page that restores. A link can carry no such thing.
import { BOOKKEEPING } from '../saves/namespace.js';

/** @typedef {{ game: SavingGame, id: string }} Ticket */

export const TICKET_KEY = `${BOOKKEEPING}restore`;
