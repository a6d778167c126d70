// The types of the socket's messages, as far as the room uses them. docs/browser.md describes them all.

/**
 * @typedef {object} Game One of the installed games.
 * @property {string} id
 * @property {string} title
 * @property {[number, number]} players The fewest and the most.
 * @property {string[]} rulesets
 * @property {string[]} bots
 * @property {boolean} decks
 */

/** @typedef {{name: string, fingerprint: string, bot: boolean, run_by: number | null}} Participant */
/** @typedef {Participant & {deck: string, ready: boolean, away: boolean}} Player */

/**
 * @typedef {object} Roster
 * @property {string} game
 * @property {number} seats
 * @property {Player[]} players
 * @property {number} grace
 * @property {number | null} turn_limit
 * @property {"friendly" | "strict"} mode
 * @property {string[]} changes
 * @property {string} terms
 * @property {"when-full" | "when-ready" | "when-told"} starts
 * @property {string[]} expected
 * @property {string | null} code
 * @property {number | null} seat Null outside a room.
 * @property {string} text
 * @property {string | null} opponents Null for a guest.
 */

/** @typedef {{code: string, addresses: string[]}} Invitation */
/** @typedef {{game: string, seat: number | null, names: string[], players: Participant[]}} Start */
/** @typedef {{seat: number, agreed: number[], waiting: number[], seconds: number | null, at: number}} Absent */
/** @typedef {{name: string, fingerprint: string, bot: boolean, games: number, wins: number}} Standing */
/** @typedef {{games: number, standings: Standing[]}} Score */
/** @typedef {{code: string | null, text: string}} Alert */
/** @typedef {{table: string, game: string, names: string[], saved_at: number}} ListedGame */
/** @typedef {ListedGame & {seat: number, running: boolean}} SavedGame */
/** @typedef {ListedGame & {seat: number | null, text: string}} FinishedGame */

/** @typedef {{owner: string, name: string, watching: boolean}} Phone What a phone's page knows of itself. */

/**
 * @typedef {object} KnownPhone What the owner's page knows of a phone.
 * @property {number} id
 * @property {string} name
 * @property {"asking" | "here" | "away"} state
 * @property {boolean} watching
 * @property {boolean} returning
 * @property {boolean} holds_up
 */

/** @typedef {{url: string | null, phones: KnownPhone[], problem: string | null}} Phones */

export {};
