// The shapes of a layout, as protocol/schemas/layout.json gives them, and of what the table hands to its board.

/** @typedef {Record<string, unknown>} Move */
/** @typedef {{colour: string, move: Move | null}} Common */
/** @typedef {Common & {kind: "card", face: string | null, note: string}} Card */
/** @typedef {Common & {kind: "die", value: number | null}} Die */
/** @typedef {Common & {kind: "counter", label: string, value: number}} Counter */
/** @typedef {Common & {kind: "text", text: string}} Words */
/** @typedef {Card | Die | Counter | Words} Item */

/** @typedef {{kind: "row", title: string, items: Item[]}} Row */
/** @typedef {{kind: "pile", title: string, count: number, top: Item | null}} Pile */
/** @typedef {{kind: "grid", title: string, rows: Item[][]}} Grid */
/** @typedef {Row | Pile | Grid} Part */
/** @typedef {{seat: number | null, title: string, active: boolean, parts: Part[]}} Area */

/** @typedef {{text: string, steps: string[], move: Move}} Option */
/** @typedef {{id: number, text: string, options: Option[]}} Ask */
/** @typedef {Record<"behind" | "phase" | "replaying" | "result" | "start" | "story" | "waiting", unknown>} ForPresence */
/** @typedef {ForPresence & {layout: Area[], ask?: Ask | null}} State */
/** @typedef {{start: {names: string[], seat: number | null}, choose: (option: number) => void, redraw: () => void}} Table */

export {};
