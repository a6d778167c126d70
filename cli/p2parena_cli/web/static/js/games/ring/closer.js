// Pieces and spells, opened large.

import { showCloseUp } from "../../close-up.js";
import { capital, h } from "../../dom.js";
import { spellCard } from "./spells.js";

/** @import {Piece, Pieces, View} from "./shapes.js" */

/** @param {string} id @param {View} view */
const largeCard = (id, view) => spellCard("div.large", id, view.cards[id], {});

/** @param {string} id @param {View} view */
export const showSpell = (id, view) => showCloseUp(view.cards[id].name, largeCard(id, view));

/** @param {Piece} piece @param {{view: View, pieces: Pieces}} scene */
export function showPiece(piece, { view, pieces }) {
  /** @param {Piece} each */
  const attached = (each) =>
    h("li", h("b", capital(pieces.name(each))), each.face_down && " (face down)", " ", each.card && view.cards[each.card].text);
  const borne = pieces.attached(piece);
  showCloseUp(
    capital(pieces.name(piece)),
    h(
      ".inspector",
      h("p", capital(pieces.facts(piece).join(", "))),
      piece.card && largeCard(piece.card, view),
      borne.length > 0 && h("ul", borne.map(attached)),
    ),
  );
}
