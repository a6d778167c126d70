// Ties the menu of options to the board: each small step may have a spot there that can be clicked instead.

import { capital, h } from "../../dom.js";
import { newMenu, numbered } from "../../menu.js";
import { lifeLeft } from "./pieces.js";

const ACTIVATIONS = ["attack", "cast", "guard", "rest"];
const SPELLS = { cast: "Cast", quickcast: "Quickcast", deploy: "Deploy" };

const hitsOwn = (move, { view, pieces }) => move.do === "attack" && pieces.byId.get(move.target).seat === view.seat;

/** An option as [words, spot] steps. The rules' own last words are kept where they hold facts. */
function stepsOf({ move, steps }, { view, pieces }, severalCanAct) {
  const piece = (lead, id) => {
    const found = pieces.byId.get(id);
    const life = "life" in found ? ` (${lifeLeft(found)} life)` : "";
    return [capital(`${lead}${pieces.name(found)}${life}`), `piece ${id}`];
  };
  const zone = (lead, name) => [`${lead} ${name}`, `zone ${name}`];
  const activation = ACTIVATIONS.includes(move.do);
  if (!activation && !(move.do in SPELLS)) return steps.map((words) => [words]);
  const found = [(move.do === "deploy" || (activation && severalCanAct)) && piece("", move.piece)];
  found.push(...(move.path ?? []).map((name) => zone("Move to", name)));
  if (move.do === "attack") {
    // A click on one's own piece must never start an attack on it.
    const own = hitsOwn(move, { view, pieces });
    found.push(...(own ? [["Attack your own"], [piece("", move.target)[0]]] : [piece("Attack ", move.target)]), [
      steps.at(-1),
    ]);
  } else if (move.do in SPELLS) {
    const card = view.cards[view.players[view.seat].plans.find(({ id }) => id === move.plan).card];
    found.push(
      [`${SPELLS[move.do]} ${card.name} (${card.price})`],
      "target" in move && card.type !== "equipment" && piece("On ", move.target),
      "zone" in move && zone("beyond" in move ? "Beside" : "In", move.zone),
      "beyond" in move && zone("Facing", move.beyond),
      "to" in move && (move.to ? zone("To", move.to) : [steps.at(-1)]),
      card.type === "enchantment" && [steps.at(-1)],
    );
  } else {
    found.push([steps.at(-1)]);
  }
  return found.filter(Boolean);
}

export function newAim(table) {
  const menu = newMenu(table);
  let ask = null;
  let options = [];
  let planned = null;

  const plan = (card) => ask?.options.findIndex(({ move, sealed }) => move.do === "plan" && sealed[0] === card) ?? -1;
  const next = (spot) => menu.remaining().find(({ spots }) => spots[menu.depth()] === spot);

  function open(question, scene) {
    if (question?.id !== ask?.id) {
      planned = null;
      const all = question ? numbered(question).filter(({ move }) => move.do !== "plan") : [];
      const rank = ({ move }) =>
        hitsOwn(move, scene) ? 3 : move.path?.length ? 1 : ["attack", "cast"].includes(move.do) ? 0 : 2;
      all.sort((one, other) => rank(one) - rank(other));
      const actors = new Set(all.filter(({ move }) => ACTIVATIONS.includes(move.do)).map(({ move }) => move.piece));
      options = all.map((option) => {
        const steps = stepsOf(option, scene, actors.size > 1);
        const rash = hitsOwn(option.move, scene);
        return {
          index: option.index,
          text: "Confirm",
          rash,
          steps: steps.map(([words]) => words),
          spots: steps.map(([, spot]) => spot),
        };
      });
    }
    ask = question;
    menu.open(ask?.id, options);
  }

  /** Returns whether the spot meant anything. A click on the board narrows the menu, and never commits. */
  function touch(spot) {
    const option = next(spot);
    const other = options.find(({ spots }) => spots[0] === spot && spot.startsWith("piece"));
    if (option) menu.go(option.steps.slice(0, menu.depth() + 1));
    else if (other) menu.go(other.steps.slice(0, 1));
    return Boolean(option ?? other);
  }

  function panel(view) {
    const commit =
      planned &&
      h("button.primary", { onclick: () => table.choose(plan(planned)) }, `Plan ${view.cards[planned].name}`);
    const advice = ask.topic === "plan" && !planned && h("p.muted", "Pick a card from your spellbook.");
    return h("section.decision", { "aria-label": "Your move" }, h("h2", ask.text), advice, commit, menu.draw());
  }

  return {
    open,
    touch,
    panel,
    back: menu.back,
    lit: (spot) => Boolean(next(spot)),
    taken: (spot) => Boolean(menu.remaining()[0]?.spots.slice(0, menu.depth()).includes(spot)),
    card: (card) =>
      plan(card) >= 0 && {
        chosen: planned === card,
        onclick() {
          if (planned === card) return table.choose(plan(card));
          planned = card;
          table.redraw();
        },
      },
  };
}
