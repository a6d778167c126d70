// The types of the `league` message. docs/browser.md describes it.

/** @typedef {{game: string, name: string, fingerprint: string, games: number, wins: number, rating: number}} Standing */
/** @typedef {{table: string, seat: number | null, game: string, names: string[]}} OwnGame */
/** @typedef {OwnGame & {date: string | null, winners: number[], ratings: Record<string, number>}} Counted */
/** @typedef {OwnGame & {saved_at: number, why: string, text: string}} LeftOut */
/** @typedef {{standings: Standing[], games: Counted[], skipped: LeftOut[]}} Result */
/** @typedef {"house_rules" | "run_seats"} Switch */
/** @typedef {Record<Switch, boolean> & {done: number, files: number, result: Result | null}} League */

/**
 * @typedef {object} Reader Who is looking, and what the parts of the screen can do for them.
 * @property {string | null} you Their fingerprint.
 * @property {(game: string) => string} titleOf
 * @property {(game: OwnGame) => void} replay
 * @property {() => void} redraw
 */

export {};
