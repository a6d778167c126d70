// The data that this look is given, and what its parts hand to each other. protocol/schemas/ring.json describes the keys.

/** @typedef {{name: string, type: string, cost: number, casting_cost: number, full: boolean, price: string, text: string}} Card */

/**
 * @typedef {object} Piece
 * @property {number} id
 * @property {number} seat
 * @property {string | null} card
 * @property {string} type
 * @property {string} zone
 * @property {string | null} beyond
 * @property {number | null} host
 * @property {boolean} face_down
 * @property {number} [mana]
 * @property {boolean} [flying]
 */

/**
 * @typedef {object} Player
 * @property {boolean} alive
 * @property {number} mana
 * @property {boolean} quickcast
 * @property {{id: number, caster: number, card: string | null}[]} plans
 */

/** @typedef {{seat: number, players: Player[], pieces: Piece[], cards: Record<string, Card>}} View That of a player. */
/** @typedef {{do: string, piece?: number, target?: number, plan?: number, card?: string | null, zone?: string}} Move */
/** @typedef {{id: number, topic: string, text: string, options: {move: Move}[]}} Ask */
/** @typedef {{cards: Record<string, {trigger?: string | null}>}} Ruleset */
/** @typedef {{view: View, ask: Ask | null, start: {ruleset: Ruleset}, orders?: {orders: {name: string, on: boolean}[]}}} State */

/**
 * @typedef {object} Pieces What pieces.js knows of one view.
 * @property {Map<number, Piece>} byId
 * @property {(piece: Piece) => string} title
 * @property {(piece: Piece) => string} name
 * @property {(piece: Piece) => string[]} facts
 * @property {(piece: Piece) => Piece[]} attached
 * @property {(zone: string) => Piece[]} inZone
 */

/**
 * @typedef {object} Aim What has been picked so far, from aiming.js.
 * @property {() => Piece | null} actor The piece that every option left is for.
 * @property {() => string | null} planned The card that is picked in the spellbook.
 * @property {() => void} plan
 * @property {() => Move[]} nextMoves Those that are one button away.
 * @property {() => number} depth
 * @property {() => Node} menu
 */

/** @typedef {{view: View, pieces: Pieces, aim: Aim}} Scene */

export {};
