// A card, a die, a counter or some text, as a picture and in words. A game's text only ever becomes a text node.

import { h, s } from "../../dom.js";

/** @import {Card, Die, Item} from "./shapes.js" */

const COLOURS = ["red", "green", "blue", "yellow", "purple", "grey"];
const SUITS = new Map([
  ["♠", "spades"],
  ["♥", "hearts"],
  ["♦", "diamonds"],
  ["♣", "clubs"],
]);
const RANKS = new Map([
  ["A", "ace"],
  ["K", "king"],
  ["Q", "queen"],
  ["J", "jack"],
]);
/** For each value, the places of its pips on a square of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SIGN_LENGTH = 2;

/** @param {Item} item */
const colourOf = ({ colour }) => (COLOURS.includes(colour) ? colour : "plain");

/** @param {string} face */
const rankAndSuit = (face) => /^(\w{1,2})([♠♥♦♣])$/.exec(face)?.slice(1);

/** @param {string} text */
const isSign = (text) => [...text].length <= SIGN_LENGTH;

/** @param {Card} item */
function card({ face }) {
  if (face === null) return h("span.laid-card.face-down");
  const [rank, suit] = rankAndSuit(face) ?? [];
  if (!suit) return h("span.laid-card", { is: { wordy: !isSign(face) } }, h("b", face));
  // Without this mark, a phone draws a suit as an emoji in colours of its own.
  const sign = `${suit}\ufe0e`;
  return h("span.laid-card.suited", h("b", rank), h("i", sign));
}

/** @param {Die} item */
function die({ value }) {
  if (value === null) return h("span.laid-die.face-down", "?");
  if (!PIPS[value]?.length) return h("span.laid-die", { is: { wordy: !isSign(String(value)) } }, String(value));
  const pip = (/** @type {number} */ place) => s("circle", { cx: 5 + 5 * (place % 3), cy: 5 + 5 * Math.floor(place / 3), r: 1.9 });
  return h("span.laid-die", s("svg", { viewBox: "0 0 20 20" }, PIPS[value].map(pip)));
}

/** @param {Item} item */
function body(item) {
  switch (item.kind) {
    case "card":
      return card(item);
    case "die":
      return die(item);
    case "counter":
      return h("span.laid-counter", item.label && h("span", item.label), h("b", String(item.value)));
    case "text": {
      const isDisc = item.text !== "" && isSign(item.text) && colourOf(item) !== "plain";
      return h(isDisc ? "span.laid-disc" : "span.laid-text", { is: { brief: isSign(item.text) } }, item.text);
    }
    default:
      return h("span.laid-text");
  }
}

/** @param {Item} item @returns {HTMLElement} */
export function picture(item) {
  const node = body(item);
  node.dataset.colour = colourOf(item);
  node.setAttribute("aria-hidden", "true");
  return node;
}

/** @param {Card} item */
function cardWords({ face }) {
  if (face === null) return "face-down card";
  const [rank, suit] = rankAndSuit(face) ?? [];
  return suit ? `${RANKS.get(rank) ?? rank} of ${SUITS.get(suit)}` : face;
}

/** What a screen reader says. It has the colour wherever that may be all that tells two items apart. @param {Item} item */
export function inWords(item) {
  const colour = colourOf(item) === "plain" ? "" : `${colourOf(item)} `;
  switch (item.kind) {
    case "card":
      return [`${rankAndSuit(item.face ?? "") ? "" : colour}${cardWords(item)}`, item.note].filter(Boolean).join(", ") || "blank card";
    case "die":
      return item.value === null ? `hidden ${colour}die` : `${colour}die showing ${item.value}`;
    case "counter":
      return `${item.label} ${item.value}`;
    case "text":
      return item.text ? `${isSign(item.text) ? colour : ""}${item.text}` : "empty";
    default:
      return "empty";
  }
}

/** @param {string | null} face @param {string} [colour] @returns {Card} */
export const plainCard = (face, colour = "plain") => ({ kind: "card", face, note: "", colour, move: null });
