// Spell cards: the spellbook, and the mages to choose from.

import { capital, h } from "../../dom.js";
import { silhouette } from "./silhouettes.js";

const TYPES = ["creature", "attack", "incantation", "enchantment", "equipment", "conjuration"];

export function spellCard(selector, id, card, properties, ...extras) {
  const cost = card.type !== "mage" && h("span.cost", { title: card.price }, card.price.split(" ")[0]);
  const kind = card.type === "mage" ? "Mage" : `${capital(card.type)} · ${card.full ? "full" : "quick"}`;
  return h(
    `${selector}.spell-card.type-${card.type}`,
    properties,
    h("span.head", silhouette(id, card.type), h("strong", card.name), cost),
    h("span.kind", kind, extras),
    h("span.rule", card.text),
  );
}

/** `pick(id)` gives {chosen, onclick} for a card that can be planned now. Any other click goes to `show(id)`. */
export function spellbook({ view, pieces }, ask, pick, show) {
  const caster = ask?.topic === "plan" && pieces.byId.get(ask.options[0].move.piece);
  const mana = view.players[view.seat].mana + (caster && caster.type !== "mage" ? caster.mana : 0);
  const rank = (id) => TYPES.indexOf(view.cards[id].type) * 1000 + view.cards[id].cost;
  const page = (id) => {
    const { chosen = false, onclick } = pick(id) || {};
    const dear = view.cards[id].casting_cost > mana;
    const properties = {
      key: id,
      is: { dear },
      onclick: onclick && !chosen ? onclick : () => show(id),
      "aria-pressed": onclick ? chosen : null,
      "data-first": Boolean(onclick),
    };
    return spellCard("button", id, view.cards[id], properties, h("b", dear && "Too dear · ", `×${view.book[id]}`));
  };
  return h(
    ".book",
    { role: "group", "aria-label": "Your spellbook" },
    Object.keys(view.book)
      .sort((a, b) => rank(a) - rank(b))
      .map(page),
  );
}

export function mageChoice(ask, choose, suggested) {
  const mage = ({ move, text }, index) =>
    spellCard(
      "button.choose",
      move.mage,
      { ...ask.view.cards[move.mage], name: text },
      { key: index, is: { suggested: index === suggested }, "data-first": index === 0, onclick: () => choose(index) },
    );
  return h("section.mages", h("h2", ask.text), h(".mage-cards", ask.options.map(mage)));
}
