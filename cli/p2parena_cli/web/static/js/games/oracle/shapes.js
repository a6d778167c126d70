// The data that this look is given. protocol/schemas/oracle.json describes each key.

/** @typedef {{handle: number, face: string | null}} Card */
/** @typedef {Record<string, {name: string, text: string}>} Spells */
/** @typedef {{face: string, name: string, text: string, price: "free" | "oink" | "unaffordable" | null}} Offer */
/** @typedef {{attacker: number, defender: number, kind: string, value: number, damage: number, cards: Card[]}} Attack */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} life
 * @property {Record<string, number>} oinks
 * @property {number} kills
 * @property {number} shield
 * @property {number} burn
 * @property {"killed" | "died" | "decked" | "left" | null} out
 * @property {Card[]} hand
 * @property {Card[]} bar
 * @property {number} deck
 * @property {string[]} bottom
 * @property {string[]} discard
 * @property {string[]} specials
 */

/**
 * @typedef {object} View
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {number} round
 * @property {number | null} opponent
 * @property {number} max_life
 * @property {number} bar_size
 * @property {number} deck_out_cost
 * @property {number} spell_deck
 * @property {Offer[]} oracle
 * @property {Spells} spells
 * @property {Attack | null} attack
 * @property {Player[]} players
 * @property {number | null} winner_if_left
 */

/** @typedef {{do: string, cards?: number[], card?: number, face?: string, kind?: string, value?: number, target?: number, price?: string}} Move */
/** @typedef {{index: number, text: string, steps: string[], move: Move}} Option */
/** @typedef {{id: number, topic: "turn" | "defend", text: string, options: Option[]}} Ask */
/** @typedef {{kind: string} & Record<string, any>} GameEvent Its other keys depend on its kind. */
/** @typedef {{events: {event: GameEvent, text: string}[]}} Story */
/** @typedef {{spells: Record<string, {attack: {pierce?: number}}>, oracle: {several_purchases: boolean}}} Ruleset */
/** @typedef {{seat: number | null, names: string[], ruleset: Ruleset}} Start */
/** @typedef {{status: string, winners: number[], details: {kills?: number[]}}} Result */
/** @typedef {{view: View, story: Story, start?: Start, ask?: Ask | null, result?: Result | null}} State */

/** @typedef {{chosen: boolean, onclick: (event: MouseEvent) => void}} Pick Given for whatever can be picked now. */

export {};
