// What the board's parts need to know of the pieces in one view.

import { capital } from "../../dom.js";
import { columnOf } from "./layout.js";

export const stands = (piece) => "life" in piece && !piece.beyond;
export const lifeLeft = (piece) => Math.max(0, piece.life - piece.damage);
export const conditions = (piece) =>
  Object.entries(piece.conditions ?? {}).map(([name, count]) => capital(name) + (count > 1 ? ` ×${count}` : ""));

/** `eyes` is the seat for whom immune things are dimmed, or null. */
export function survey(view, eyes) {
  const byId = new Map(view.pieces.map((piece) => [piece.id, piece]));
  const watcher = view.players[eyes];
  const title = (piece) =>
    piece.type === "mage" ? view.players[piece.seat].name : (view.cards[piece.card]?.name ?? "Face-down card");
  const immune = (seat) => Boolean(watcher?.alive) && seat !== eyes && !watcher.neighbours.includes(seat);

  const isTwin = (piece) => view.pieces.some((other) => other !== piece && other.seat === piece.seat && other.card === piece.card);
  const inZone = (zone) => view.pieces.filter((piece) => piece.zone === zone && piece.host === null && !piece.beyond);
  const walls = view.pieces.filter((piece) => piece.beyond);

  function name(piece) {
    const owner = piece.seat === view.seat ? "your" : `${view.players[piece.seat].name}'s`;
    // Two players may share a name, so a mage is told apart by where it stands.
    if (piece.type === "mage") return `${owner} mage in ${piece.zone}`;
    return `${owner} ${title(piece)}${isTwin(piece) ? ` #${piece.id}` : ""}`;
  }

  function facts(piece) {
    return [
      "life" in piece && `${lifeLeft(piece)} of ${piece.life} life`,
      piece.armor > 0 && `armor ${piece.armor}`,
      piece.mana > 0 && `${piece.mana} mana`,
      piece.guarding && "guarding",
      piece.flying && "flying",
      piece.active && "yet to act",
      piece.face_down && "face down",
      piece.beyond && `between ${piece.zone} and ${piece.beyond}`,
      piece.blocks?.length > 0 && `blocks ${piece.blocks.join(" and ")}`,
      immune(piece.seat) && "immune",
      ...conditions(piece),
    ].filter(Boolean);
  }

  return {
    byId,
    title,
    name,
    facts,
    immune,
    words: (piece) => `${capital(name(piece))}: ${facts(piece).join(", ")}`,
    isTwin,
    inZone,
    withWalls: (zone, shown) => [
      ...inZone(zone),
      ...walls.filter((wall) => zone === (shown.includes(columnOf(wall.zone)) ? wall.zone : wall.beyond)),
    ],
    attached: (host) => view.pieces.filter((piece) => piece.host === host.id),
    walls,
  };
}
