// Ties the menu of options to the board: each small step may have a spot there that can be clicked instead.

import { capital } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { newMenu, numbered } from "../../menu.js";
import { lifeLeft } from "./pieces.js";

const ACTIVATIONS = ["attack", "cast", "guard", "rest"];
const SPELLS = { cast: "Cast", quickcast: "Quickcast", deploy: "Deploy" };

const spellOf = (move, view) => view.cards[view.players[view.seat].plans.find(({ id }) => id === move.plan).card];

function hitsOwn(move, { view, pieces }) {
  if (move.do !== "attack" && !(move.do in SPELLS && spellOf(move, view).type === "attack")) return false;
  const struck = "target" in move ? [pieces.byId.get(move.target)] : pieces.inZone(move.zone);
  return struck.some((piece) => piece.seat === view.seat && "life" in piece);
}

const isFaceDown = (move) => move.do in SPELLS && move.card === null;

/** An option as [words, spot] steps. The rules' own last words are kept where they hold facts. */
function stepsOf({ move, steps }, { view, pieces }, severalCanAct, onlyHitsOwn) {
  const piece = (lead, id) => {
    const found = pieces.byId.get(id);
    const life = "life" in found ? ` (${lifeLeft(found)} life)` : "";
    return [capital(`${lead}${pieces.name(found)}${life}`), `piece ${id}`];
  };
  const zone = (lead, name) => [`${lead} ${name}`, `zone ${name}`];
  const activation = ACTIVATIONS.includes(move.do);
  if (!activation && !(move.do in SPELLS)) return steps.map((words) => [words]);
  const [who, spot] = piece("", move.piece);
  const found = [(move.do === "deploy" || (activation && severalCanAct)) && [capital(who.replace(/^Your /, "")), spot]];
  found.push(...(move.path ?? []).map((name) => zone("Move to", name)));
  // A click on one's own piece must never start an attack on it.
  const own = hitsOwn(move, { view, pieces }) && [
    ["Attack your own"],
    ["target" in move ? piece("", move.target)[0] : `Everything in ${move.zone}`],
  ];
  const card = move.do in SPELLS && spellOf(move, view);
  if (card) found.push([`${SPELLS[move.do]} ${card.name} (${card.price})${onlyHitsOwn ? ": you would hit your own" : ""}`]);
  if (move.do === "attack") {
    found.push(...(own || [piece("Attack ", move.target)]), [steps.at(-1)]);
  } else if (own) {
    found.push(...own);
  } else if (card) {
    found.push(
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
  let byId = null;

  const planned = () => (ask && recall("ring-planned")) ?? null;
  const taken = (spot) => Boolean(menu.remaining()[0]?.spots.slice(0, menu.depth()).includes(spot));
  const plan = (card) => ask?.options.findIndex(({ move, sealed }) => move.do === "plan" && sealed[0] === card) ?? -1;
  const next = (spot) => menu.remaining().find(({ spots }) => spots[menu.depth()] === spot);

  function open(question, scene) {
    byId = scene.pieces.byId;
    if (question?.id !== ask?.id) {
      const all = question ? numbered(question).filter(({ move }) => move.do !== "plan") : [];
      const rank = ({ move }) =>
        hitsOwn(move, scene) ? 3 : move.path?.length ? 1 : ["attack", "cast"].includes(move.do) ? 0 : 2;
      all.sort((one, other) => rank(one) - rank(other));
      const actors = new Set(all.filter(({ move }) => ACTIVATIONS.includes(move.do)).map(({ move }) => move.piece));
      const castOf = ({ move }) => JSON.stringify([move.do, move.plan, move.path]);
      const withFoes = new Set(all.filter(({ move }) => !hitsOwn(move, scene)).map(castOf));
      options = all.map((option) => {
        const steps = stepsOf(option, scene, actors.size > 1, !withFoes.has(castOf(option)));
        const rash = hitsOwn(option.move, scene) || isFaceDown(option.move);
        return {
          index: option.index,
          move: option.move,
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
    const other = !taken(spot) && options.find(({ spots }) => spots[0] === spot && spot.startsWith("piece"));
    if (option) menu.go(option.steps.slice(0, menu.depth() + 1));
    else if (other) menu.go(other.steps.slice(0, 1));
    return Boolean(option || other);
  }

  function pick(card) {
    remember("ring-planned", card);
    table.redraw();
  }

  function suggest(index) {
    const { move, sealed } = ask.options[index];
    menu.suggest(index);
    pick(move.do === "plan" ? sealed[0] : null);
  }

  function actor() {
    const moves = menu.remaining().map(({ move }) => move);
    const actors = new Set(moves.filter((move) => !["pass", "quickcast", "reveal"].includes(move.do)).map((move) => move.piece));
    if (ask?.topic === "reveal") moves.forEach((move) => "piece" in move && actors.add(byId.get(move.piece).host ?? move.piece));
    return actors.size === 1 ? byId.get([...actors][0]) : null;
  }

  return {
    open,
    touch,
    suggest,
    actor,
    taken,
    planned,
    plan: () => table.choose(plan(planned())),
    menu: menu.draw,
    depth: menu.depth,
    nextMoves: () => menu.remaining().flatMap(({ steps, move }) => (steps.length <= menu.depth() + 1 ? [move] : [])),
    back: () => (planned() ? pick(null) : menu.back()),
    lit: (spot) => Boolean(next(spot)),
    card: (card) => plan(card) >= 0 && { chosen: planned() === card, onclick: () => pick(card) },
  };
}
