// What a newcomer is told: a sentence on each kind of decision, and a key to the signs.

import { h } from "../../dom.js";
import { sign } from "./art.js";
import { chip, ELEMENTS } from "./cards.js";
import { priceTag } from "./offers.js";
import { glyph, tally } from "./signs.js";

/** @import {Ask, State, View} from "./shapes.js" */

/** None gives a number or a limit, because a ruleset can change those. */
const LESSONS = {
  attack: "Pick one card or a combination, then a rival to attack: bringing one to 0 life scores a KILL.",
  acquire: "Instead of attacking, you can take a spell into your deck: it is free if you hold its plain card.",
  fetch: "Your new spell is under your deck: move it to your bar, and you can attack with it at once.",
  "acquire-more": "You cannot attack in a turn in which you acquire, so take another spell or end your turn.",
  "attack-again": "You can attack the same rival again, since you draw new cards only when your turn ends.",
  charge: "You can end your turn by charging a card: your bar saves it for a later attack, never for a block.",
  block: "Block with the same kind of combination, as high or higher, or keep your cards and take the damage.",
  throw: "With no block you take the damage, but you can throw away poor cards to draw new ones.",
  "deck-out": "When your deck runs out you must pay Oinks of each element for a new one, or you are out.",
};

/** @param {Ask} ask @param {View} view @returns {keyof typeof LESSONS} */
function kindOf(ask, view) {
  /** @param {string} kind */
  const can = (kind) => ask.options.some(({ move }) => move.do === kind);
  if (ask.topic === "defend") return can("block") ? "block" : "throw";
  if (can("fetch")) return "fetch";
  if (view.opponent !== null) return can("charge") && (view.round > 1 || !can("attack")) ? "charge" : "attack-again";
  if (can("end")) return "acquire-more";
  if (view.round <= 1) return "attack";
  const me = view.players[view.seat ?? 0];
  if (me.deck < me.hand.length) return "deck-out";
  return can("acquire") ? "acquire" : "attack";
}

/** @param {State} state */
export function lesson({ ask, view }) {
  if (!ask) return null;
  const kind = kindOf(ask, view);
  return { id: `oracle-${kind}`, text: LESSONS[kind] };
}

/** @returns {[Node, string][]} */
export const key = () => [
  [tally("life", 20, "Life"), "Life. A player with none is out."],
  [tally("shield", 2, "Shield"), "A shield takes this much damage in the player's place."],
  [tally("burn", 3, "Burn"), "A burn costs 1 life at the start of this many more turns."],
  [tally("kills", 1, "KILLs"), "KILLs. The most wins, even for a player who is out."],
  [h("span.oinks", ELEMENTS.map(sign)), "Fire, water, air and earth. Beside a number they are Oinks, which pay for spells and new decks."],
  [tally("deck", 31, "Deck"), "Cards left in the deck."],
  [tally("spells", 2, "Spells"), "Spells that the player owns."],
  [chip("water-7", {}), "A plain card, with its value and element."],
  [chip("fire-7*", {}), "Gold marks a spell. It plays as its plain card, and also does what it says."],
  [chip(null, {}), "A face-down card on a bar, saved for a later attack."],
  [h("span.mini.slot"), "A free place on a bar."],
  [priceTag({ face: "air-1*", price: "free" }), "You hold this spell's plain card, and can swap them."],
  [priceTag({ face: "air-1*", price: "oink" }), "This spell costs an Oink of its element."],
  [priceTag({ face: "air-1*", price: "unaffordable" }), "You have no Oink of this spell's element."],
  [h("span.outline.active"), "It is this player's turn."],
  [h("span.outline.wanted"), "You can aim the picked cards at this rival. With none picked, a tap shows a player's details."],
  [h("span.outline.attacked"), "This player is aimed at, or under attack."],
  [glyph("look"), "Shows the cards beside it large. So does a tap on any card that you cannot pick."],
  [h("kbd", "A"), "Keys: A picks the next attack or block, R the next rival, O the next spell, and 1 to 9 a card. Enter plays, and Escape takes back."],
];
