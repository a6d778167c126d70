// What a newcomer is told about a table that is drawn from a layout.

import { h } from "../../dom.js";
import { generic } from "../generic.js";
import { picture, plainCard } from "./items.js";
import { readPicks } from "./picks.js";

/** @import {State} from "./shapes.js" */

const PICKING = "Pick what has a gold edge. Only a button by the question makes the move.";

/** @param {State} state */
export const lesson = ({ layout, ask }) => (readPicks(layout, ask).hasItems ? { id: "picking", text: PICKING } : generic.lesson());

/** @param {string} state */
const sample = (state) => h(`span.laid-sample.${state}`, picture(plainCard("7♣")));

/** @returns {[Node, string][]} */
export const key = () => [
  [sample("open"), "A gold edge marks what you can pick. Picking narrows your options, and makes no move."],
  [sample("picked"), "You have picked this. Pick it again to put it back."],
  [sample("barred"), "No move uses this just now."],
  [picture(plainCard(null)), "A card that you cannot see. A number beside it counts the cards in its pile."],
  [picture({ kind: "die", value: null, colour: "plain", move: null }), "A die that you cannot see."],
  [h("span.outline.active"), "It is this player's turn."],
  [h("b", "›"), "This button leads to more choices, and makes no move yet."],
  [h("kbd", "Tab"), "Keys: Tab and the arrows move between items, Space or Enter picks one, and Escape takes your picks back."],
];
