// What lies in front of a player: their mana and planned spells, and the open question.

import { capital, h } from "../../dom.js";
import { icon } from "./art.js";
import { cautionFor } from "./cautions.js";
import { showSpell } from "./closer.js";
import { spellCard } from "./spells.js";

/** @import {Ask, Scene, State, View} from "./shapes.js" */

/** @param {Ask} ask */
export const canOnlyPass = ({ options }) => options.length === 1 && options[0].move.do === "pass";

/** @param {View} view */
function plans(view) {
  const me = view.players[view.seat];
  if (!me?.alive) return null;
  const cards = me.plans.flatMap(({ id, card }) =>
    card ? [spellCard("button", card, view.cards[card], { key: id, onclick: () => showSpell(card, view) })] : [],
  );
  return h(
    ".plans",
    { role: "group", "aria-label": "Your mana and planned spells" },
    h("p", h("b", icon("mana"), ` ${me.mana} mana`), h("small", me.quickcast ? "Quickcast ready" : "Quickcast spent")),
    cards.length ? cards : h("span.unplanned", "No spell is planned"),
  );
}

/** @param {Ask} ask @param {Scene} scene */
function heading(ask, { pieces, aim }) {
  const actor = ask.topic === "activate" && aim.actor();
  if (!actor) return ask.text;
  const name = capital(pieces.name(actor));
  return actor.type === "mage" ? `${name} acts.` : `${name} in ${actor.zone} acts.`;
}

/** @param {Ask} ask @param {State} state @param {Scene} scene */
function decision(ask, state, scene) {
  const { view, aim } = scene;
  const planned = aim.planned();
  return h(
    "section.decision",
    { key: ask.id, "aria-label": "Your move" },
    h("h2", heading(ask, scene)),
    h(
      ".choices",
      { key: aim.depth() },
      canOnlyPass(ask) && h("p.muted", "You can only pass. You are asked so that nobody learns what you hold."),
      ask.topic === "plan" && !planned && !canOnlyPass(ask) && h("p.muted", `Pick one of the ${ask.options.length - 1} cards in your spellbook, which scrolls.`),
      cautionFor(ask, state, scene),
      planned && h("button.primary", { key: planned, onclick: aim.plan }, `Plan ${view.cards[planned].name}`),
      aim.menu(),
    ),
  );
}

/** @param {State} state @param {Scene} scene */
export const desk = (state, scene) =>
  h(".desk", plans(scene.view), state.ask ? decision(state.ask, state, scene) : h("p.advice", "Choose a piece or a player to read its card."));
