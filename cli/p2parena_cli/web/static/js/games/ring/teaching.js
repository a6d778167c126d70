// What a newcomer is told: a sentence on each kind of decision, and a key to the signs.

import { h, seatColour } from "../../dom.js";
import { d12, die, icon } from "./art.js";
import { silhouette } from "./silhouettes.js";

/** @import {Ask, State} from "./shapes.js" */

const LESSONS = {
  mage: "Each mage comes with a book of spells. You fight only your two neighbours on the ring.",
  plan: "You draw no cards: each round you secretly plan two spells. A creature is a good start.",
  "plan-second": "Your mage can cast one full spell a round, and one quick spell as well.",
  deploy: "A spawnpoint summons the creature that you planned for it, before anyone acts.",
  quickcast: "Once a round, your mage may cast a quick spell without using up its action.",
  activate: "A creature takes one full action, or moves to a green zone and takes a quick one.",
  several: "Each of your creatures acts once a round. Pick one of those that are lit.",
  attack: "You can attack a piece that is lit in red. Each die does about 1 damage.",
  reveal: "A face-down card does nothing until you pay to reveal it. You may do so now.",
  defend: "A defense rolls the twelve-sided die once a round, to avoid an attack.",
  counterstrike: "A guard that is attacked in melee may strike back at once.",
  upkeep: "Some cards cost mana every round. Pay, or the card leaves the game.",
};

/** @param {Ask} ask @param {State["view"]} view */
function kindOf({ topic, options }, view) {
  if (topic === "plan") return view.players[view.seat].plans.length ? "plan-second" : "plan";
  if (topic !== "activate") return topic;
  const moves = options.map(({ move }) => move);
  if (new Set(moves.filter((move) => move.do === "rest").map((move) => move.piece)).size > 1) return "several";
  const foes = view.pieces.filter(({ seat }) => seat !== view.seat).map(({ id }) => id);
  return moves.some((move) => move.do === "attack" && foes.includes(move.target ?? -1)) ? "attack" : "activate";
}

/** @param {State} state */
export function lesson({ ask, view }) {
  const id = ask && kindOf(ask, view);
  const text = Object.entries(LESSONS).find(([kind]) => kind === id)?.[1];
  return text ? { id, text } : null;
}

/** @param {string} classes @param {string | null} card @param {string} type @param {...unknown} marks */
const sample = (classes, card, type, ...marks) =>
  h(`span.piece${classes}`, { vars: { seat: seatColour(0), life: 1 } }, h("span.crest", silhouette(card, type)), marks);

/** @param {string} classes @param {...unknown} marks */
const boar = (classes, ...marks) => sample(classes, "tusked-boar", "creature", marks);

/** @returns {[unknown, string][]} */
export const key = () => [
  [sample(".mage.ready", "cinder-witch", "mage"), "A mage is round. Every piece has its player's colour. A tap opens its card."],
  [boar(".ready", h("b.life-left", 9)), "A filled piece has yet to act this round. The number is its life."],
  [boar(""), "A dark piece has acted, or cannot act."],
  [boar(".ready.immune"), "A dimmed piece or player is not your neighbour. You cannot affect each other."],
  [boar("", h("span.twin", "#7")), "A player's pieces of one kind are told apart by number."],
  [sample(".hidden", null, "enchantment"), "A face-down card. It does nothing until it is revealed."],
  [[boar(".lit"), boar(".lit.foe")], "You can choose a lit piece now: green for your own, and red for an enemy's."],
  [h("span.zone.lit.sample", "B2"), "You can choose a green zone now. A gold one is on the way that you have chosen."],
  [[h("span.barrier.sample"), h("span.barrier.sample.open")], "A wall. A dashed one can be walked through. Its piece stands beside it."],
  [h("b.foes-beyond", "‹ ›"), "A red arrow leads to enemies that are out of sight."],
  [icon("flying"), "It flies, over walls and out of reach of most melee attacks."],
  [icon("guard"), "It guards: an enemy's melee attack in its zone must pick a guard."],
  [icon("ailment"), "It has a condition, such as a burn or a daze."],
  [icon("enchantment"), "It bears enchantments or equipment."],
  [icon("initiative"), "This player has the initiative, and acts before those who do not."],
  [[icon("life"), icon("mana")], "A mage's life, and the mana that pays for spells."],
  [icon("equipment"), "Beside a name, the mages that this player has killed."],
  [[die([2, 0]), die([0, 1])], "An attack die's damage. Armor does not stop the red, critical kind."],
  [d12(9), "The twelve-sided die, for conditions and defenses."],
];
