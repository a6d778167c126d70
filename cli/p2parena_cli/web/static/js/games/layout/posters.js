// The start page's tiles for the classic games. Their tables are drawn from their layouts alone.

import { h } from "../../dom.js";
import { picture, plainCard } from "./items.js";

/** @param {string[]} faces */
function fan(faces) {
  const cards = faces.map((face, index) =>
    h("span", { vars: { turn: index - (faces.length - 1) / 2 } }, picture(plainCard(face, /[♥♦]/.test(face) ? "red" : "plain"))),
  );
  return h(".laid-poster", cards);
}

/** @param {string} colour */
const chip = (colour) => picture({ kind: "text", text: "$", colour, move: null });

export const heartsTile = {
  blurb: "Duck the hearts and the queen of spades, or take them all.",
  poster: () => fan(["10♥", "K♥", "Q♠", "A♥"]),
};

export const holdemTile = {
  blurb: "Poker with two cards of your own, and five to share.",
  poster: () => h(".laid-stakes", fan(["A♦", "A♠"]), h(".laid-chips", ["blue", "red", "yellow"].map(chip))),
};
