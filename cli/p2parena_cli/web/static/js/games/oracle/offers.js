// The oracle: the spells on offer, and what each would cost me.

import { h } from "../../dom.js";
import { sign } from "./art.js";
import { card, parse } from "./cards.js";
import { magnifier, showCard } from "./closer.js";

/** @import {Offer, Pick, State, View} from "./shapes.js" */

/** @param {Pick | false} pick What a tap does. With none, it opens the card. @param {string | null} face @param {View} view */
export const pickOrOpen = (pick, face, view) =>
  pick ? { "aria-pressed": pick.chosen, onclick: pick.onclick } : { onclick: () => showCard(face, view.spells) };

/** @param {{face: string, price: Offer["price"]}} offer */
export function priceTag({ face, price }) {
  const { element } = parse(face);
  if (price === "free") return h("span.price.free", "Free");
  const coin = [sign(element), h("span.unseen", `${element} `), "Oink"];
  return price === "oink" ? h("span.price", "1 ", coin) : h("span.price.unaffordable", "No ", coin);
}

/** @param {View} view */
const hasAttacked = ({ seat, turn, opponent }) => seat !== null && turn === seat && opponent !== null;

/** @param {State} state @param {(face: string) => Pick | false} pickOf */
export function oracleRow({ view, result }, pickOf) {
  const shut = !result && hasAttacked(view);
  const priced = !shut && !result && view.seat !== null && !view.players[view.seat].out;
  /** @param {Offer} each */
  const offer = (each) =>
    h(
      "button.offer",
      { key: each.face, ...pickOrOpen(pickOf(each.face), each.face, view) },
      card(each.face, view.spells),
      h("span.blurb", { "aria-hidden": true }, h("b", each.name), h("span", each.text)),
      priced && (each.price ? priceTag(each) : h("span.price.unaffordable", "Owned")),
    );
  const faces = view.oracle.map(({ face }) => face);
  return (
    faces.length > 0 &&
    h(
      "section.oracle",
      { is: { shut } },
      h("h2", "The oracle ", h("small", `${view.spell_deck} to come · round ${view.round || 1}`)),
      h(".offers", view.oracle.map(offer)),
      magnifier("The oracle", faces, view.spells, "Oracle"),
      shut && h("p.why-shut", "You attacked, so you cannot acquire this turn."),
    )
  );
}
