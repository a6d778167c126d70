// What a player should know before they press the button that is in front of them.

import { h } from "../../dom.js";
import { send } from "../../socket.js";

/** @import {Ask, Move, Scene, State} from "./shapes.js" */

/** @param {...unknown} nodes */
const caution = (...nodes) => h("p.caution", nodes);

/** @param {Ask} ask @param {Scene} scene */
function aboutThePlan(ask, { view, pieces, aim }) {
  const id = aim.planned();
  const caster = pieces.byId.get(ask.options[0].move.piece ?? -1);
  if (id === null || caster?.type !== "mage") return null;
  const me = view.players[view.seat];
  const first = me.plans.flatMap((plan) => (plan.caster === caster.id && plan.card ? [view.cards[plan.card]] : []))[0];
  const card = view.cards[id];
  if (first?.full && card.full) return caution(`You can cast only one full spell a round, and ${first.name} is one too.`);
  if (card.casting_cost > me.mana) return caution(`It costs ${card.casting_cost} mana, and you have ${me.mana}.`);
  if (first && first.casting_cost + card.casting_cost > me.mana) return caution(`You lack the mana to cast ${first.name} too.`);
  return null;
}

/** A card with a trigger is turned up when that happens. Any other waits for its owner. @param {State} state @param {Scene} scene */
function aboutFaceDown({ start, orders }, { view, aim }) {
  /** @param {Move} move */
  const lingers = (move) => {
    const card = view.players[view.seat].plans.find(({ id }) => id === move.plan)?.card;
    return move.card === null && card && !start.ruleset.cards[card].trigger;
  };
  if (!aim.nextMoves().some(lingers)) return null;
  const passes = orders?.orders.some(({ name, on }) => name === "reveal" && on);
  if (!passes) return caution("Face down, it does nothing until you reveal it. You will be asked when its bearer is attacked.");
  return caution(
    h("span", "Face down, it does nothing until you reveal it. If its bearer is attacked, a standing order passes for you."),
    h("button", { onclick: () => send("order", { name: "reveal", on: false }) }, "Ask me then"),
  );
}

/** @param {Ask} ask @param {State} state @param {Scene} scene @returns {Node | null} */
export const cautionFor = (ask, state, scene) => (ask.topic === "plan" ? aboutThePlan(ask, scene) : aboutFaceDown(state, scene));
