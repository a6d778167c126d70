// A card, at any size. A face is "fire-7", "fire-7*" for its spell, or null when it is hidden.

import { capital, h } from "../../dom.js";
import { pips, rosette, scene, sign } from "./art.js";

export const ELEMENTS = ["fire", "water", "air", "earth"];

const MAX_TEXT_ON_A_CARD = 70;

export const isWordy = (spell) => spell?.text.length > MAX_TEXT_ON_A_CARD;

export function parse(face) {
  const [element, rest] = face.split("-");
  return { element, value: parseInt(rest), special: face.endsWith("*") };
}

export function cardWords(face, spells) {
  if (!face) return "A hidden card";
  const title = capital(face.replace("-", " "));
  return spells[face] ? `${title}, ${spells[face].name}. ${spells[face].text}` : title;
}

export function card(face, spells, properties = {}) {
  const words = cardWords(face, spells);
  const common = { role: "img", "aria-label": words, title: words, ...properties };
  if (!face) return h("span.card.back", common, rosette());
  const { element, value, special } = parse(face);
  const index = (corner) => h(`span.index.${corner}`, h("b", value), sign(element));
  if (!special) return h(`span.card.${element}`, common, pips(element, value), index("top"), index("bottom"));
  const { name, text } = spells[face] ?? {};
  return h(
    `span.card.spell.${element}`,
    common,
    h("span.front", scene(element, value), h("span.name", name), !isWordy(spells[face]) && h("span.text", text)),
    index("top"),
  );
}

/** A card too small for a picture: its value and sign, or its back. */
export function chip(face, spells) {
  const common = { role: "img", "aria-label": cardWords(face, spells), title: cardWords(face, spells) };
  if (!face) return h("span.mini.back", common);
  const { element, value, special } = parse(face);
  return h(`span.mini.${element}`, { ...common, is: { special } }, value, sign(element));
}

export function sorted(cards) {
  const rank = ({ face }) => (face ? parse(face).value * 4 + ELEMENTS.indexOf(parse(face).element) : 99);
  return cards.toSorted((one, other) => rank(one) - rank(other));
}
