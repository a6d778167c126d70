// Cards and players, opened large.

import { showCloseUp } from "../../close-up.js";
import { counted, h } from "../../dom.js";
import { sign } from "./art.js";
import { card, cardWords, ELEMENTS, isWordy, sorted } from "./cards.js";
import { glyph } from "./signs.js";

/** @import {Card, Player, Spells, View} from "./shapes.js" */

export const FATES = { killed: "Killed", died: "Died", decked: "Decked out", left: "Left" };

/** @param {(string | null)[]} faces @param {Spells} spells */
function largeCards(faces, spells) {
  /** @param {string | null} face */
  const large = (face) => h("li", card(face, spells), face && isWordy(spells[face]) && h("p", spells[face].text));
  return h("ul.large-cards", faces.map(large));
}

/** @param {string} title @param {(string | null)[]} faces @param {Spells} spells */
export const showCards = (title, faces, spells) => showCloseUp(title, largeCards(faces, spells));

/** @param {string | null} face @param {Spells} spells */
export const showCard = (face, spells) => showCards(cardWords(face, {}), [face], spells);

/**
 * A tap on a card may pick it, so each row of cards has this button too.
 * @param {string} title @param {(string | null)[]} faces @param {Spells} spells @param {string} [caption]
 */
export function magnifier(title, faces, spells, caption) {
  const words = `Look closer: ${title}`;
  const onclick = () => showCards(title, faces, spells);
  return h("button.look", { "aria-label": words, title: words, onclick }, glyph("look"), caption && h("span", caption));
}

/** @param {Card[]} cards */
export const facesOf = (cards) => sorted(cards).map((/** @type {Card} */ { face }) => face);

/** @param {Player} player @param {View} view */
function facts(player, view) {
  /** @param {string} element */
  const coin = (element) => h("span", sign(element), ` ${player.oinks[element]} ${element}`);
  const canPay = ELEMENTS.every((element) => player.oinks[element] >= view.deck_out_cost);
  const rows = [
    ["Life", player.out ? FATES[player.out] : `${player.life} of ${view.max_life}`],
    ["KILLs", player.kills],
    player.shield > 0 && ["Shield", `Stops the next ${player.shield} damage`],
    player.burn > 0 && ["Burn", `1 life a turn, for ${counted(player.burn, "turn")}`],
    !player.out && ["Oinks", ELEMENTS.map(coin)],
    !player.out && ["Deck", `${counted(player.deck, "card")}. ${canPay ? "Can" : "Cannot"} pay for a new one`],
    !player.out && ["Hand", counted(player.hand.length, "card")],
  ];
  return h(
    "dl.facts",
    rows.map((row) => row && [h("dt", row[0]), h("dd", row[1])]),
  );
}

/** @param {number} seat @param {View} view */
export function showPlayer(seat, view) {
  const player = view.players[seat];
  /** @param {string} title @param {(string | null)[]} faces */
  const large = (title, faces) => faces.length > 0 && [h("h3", title), largeCards(faces, view.spells)];
  /** @param {string} face */
  const discarded = (face) => h("button", { onclick: () => showCard(face, view.spells) }, card(face, view.spells));
  const seen = seat === view.seat ? [] : facesOf(player.hand).filter(Boolean);
  showCloseUp(
    player.name,
    h(
      ".dossier",
      facts(player, view),
      !player.out && [large("On the bar", facesOf(player.bar)), large("Seen in the hand", seen)],
      large("Under the deck", player.bottom),
      large("Spells", player.specials),
      player.discard.length > 0 && [h("h3", "Discard pile"), h(".discards", player.discard.map(discarded))],
    ),
  );
}
