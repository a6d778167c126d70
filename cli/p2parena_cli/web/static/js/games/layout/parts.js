// Rows, piles and grids. An item that matches an option is a button, and any other is a picture.

import { h } from "../../dom.js";
import { inWords, picture, plainCard } from "./items.js";
import { itemsOf, tieOf } from "./picks.js";

/** @import {Picks} from "./picks.js" */
/** @import {Grid, Item, Part, Pile, Row} from "./shapes.js" */

/**
 * @typedef {object} Picker
 * @property {Picks} picks
 * @property {(item: Item, click: MouseEvent) => void} onPick
 * @property {Set<string>} stops The ties that have a stop for Tab so far. One is enough for a whole column.
 */

const MAX_BACKS_APART = 3;
const MAX_BESIDE_A_NAME = 3;
const MAX_IN_A_PHONES_LINE = 8;

/** @param {number} index */
const letter = (index) => String.fromCharCode(97 + index);

/** @param {Item} item @param {Picker} picker @param {string} [words] */
function piece(item, { picks, onPick, stops }, words = inWords(item)) {
  if (!picks.isOpen(item)) return h("span.laid-piece", { role: "img", "aria-label": words }, picture(item));
  const properties = {
    "aria-pressed": picks.isPicked(item),
    tabindex: stops.has(tieOf(item)) ? -1 : 0,
    "data-first": stops.size === 0,
    onclick: (/** @type {MouseEvent} */ click) => onPick(item, click),
  };
  stops.add(tieOf(item));
  return h("button.laid-piece", properties, picture(item), h("span.unseen", words));
}

/** Its key is what it shows, so a card that stays is not drawn as if it had just come. @param {Item} item @param {Picker} picker */
function slot(item, picker) {
  const note = item.kind === "card" && item.note;
  const key = item.kind === "counter" ? item.label : inWords(item);
  return h(".laid-slot", { key }, piece(item, picker), note && h("small", { "aria-hidden": true }, note));
}

/** @param {Row} part @param {Picker} picker */
function row({ items }, picker) {
  const hasButtons = items.some(picker.picks.isOpen);
  const areBacks = items.every((item) => item.kind === "card" && item.face === null && !item.note);
  const is = { choosing: hasButtons, long: items.length > MAX_IN_A_PHONES_LINE, fanned: areBacks && !hasButtons && items.length > MAX_BACKS_APART };
  // A hand that has to wrap on a phone wraps into lines of about one length.
  const lines = Math.ceil(items.length / MAX_IN_A_PHONES_LINE);
  const vars = { count: items.length, even: Math.ceil(items.length / lines), widest: lines > 1 ? MAX_IN_A_PHONES_LINE - 1 : 1 };
  return h(
    ".laid-row",
    { is, vars, ...(is.fanned && { role: "img", "aria-label": `${items.length} face-down cards` }) },
    items.map((item) => slot(item, picker)),
  );
}

/** @param {Pile} part @param {Picker} picker */
function pile({ count, top }, picker) {
  const words = count === 1 ? "1 card" : `${count} cards`;
  const shown = top ? slot(top, picker) : h("span.laid-piece", count ? picture(plainCard(null)) : h("span.laid-card.missing"));
  return h(".laid-pile", { is: { deep: count > 1 } }, shown, h("b.laid-count", { role: "img", "aria-label": words }, String(count)));
}

/** @param {Grid} part @param {Picker} picker */
function grid({ rows }, picker) {
  const columns = rows[0]?.length ?? 0;
  /** @param {string} text */
  const edge = (text) => h("small", { "aria-hidden": true }, text);
  /** @param {Item[]} items @param {number} y */
  const squares = (items, y) =>
    items.map((item, x) =>
      h(".laid-square", { key: `${x} ${y}` }, piece(item, picker, `${letter(x)}${y + 1}: ${inWords(item)}`)),
    );
  return h(
    ".laid-grid",
    { vars: { columns, rows: rows.length } },
    h("span"),
    rows[0]?.map((_, x) => edge(letter(x))),
    rows.map((items, y) => [edge(String(y + 1)), squares(items, y)]),
  );
}

/** @param {Part} part @param {Picker} picker */
function contents(part, picker) {
  if (part.kind === "grid") return grid(part, picker);
  if (part.kind === "pile") return pile(part, picker);
  return part.kind === "row" && part.items.length > 0 && row(part, picker);
}

/** @param {Part} part */
export const isOfWords = (part) => part.kind === "row" && part.items.every(({ kind }) => kind === "counter" || kind === "text");

/** @param {Part} part @param {Picker} picker */
export function drawPart(part, picker) {
  const drawn = contents(part, picker);
  const hasCards = part.kind === "row" && part.items.some(({ kind }) => kind === "card");
  const is = { "of-words": isOfWords(part), "of-cards": hasCards, "of-few": hasCards && itemsOf(part).length <= MAX_BESIDE_A_NAME };
  const named = part.title ? { role: "group", "aria-label": part.title } : {};
  const title = part.title && h("span.laid-title", { "aria-hidden": true }, part.title);
  return drawn && h(".laid-part", { key: `${part.kind} ${part.title}`, is, ...named }, title, drawn);
}
