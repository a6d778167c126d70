// A few columns of the ring, straightened and close up. They lie as on the near table: clockwise is leftward.

import { h, seatColour } from "../../dom.js";
import { icon } from "./art.js";
import { sum } from "./fit.js";
import { columnOf, isNext, ROWS } from "./layout.js";
import { conditions, lifeLeft } from "./pieces.js";
import { silhouette } from "./silhouettes.js";

const NAME_PX = 15;

function figure(scene, piece) {
  const { pieces, aim, view } = scene;
  const spot = `piece ${piece.id}`;
  const is = {
    immune: pieces.immune(piece.seat),
    lit: aim.lit(spot),
    foe: piece.seat !== view.seat,
    chosen: aim.taken(spot) || aim.actor() === piece,
    mage: piece.type === "mage",
    hidden: piece.face_down,
    ready: piece.active,
  };
  const marks = [
    piece.flying && icon("flying"),
    piece.guarding && icon("guard"),
    conditions(piece).length > 0 && icon("ailment"),
    pieces.attached(piece).length > 0 && icon("enchantment"),
  ];
  const words = pieces.words(piece);
  const vars = { seat: seatColour(piece.seat), life: "life" in piece ? lifeLeft(piece) / piece.life : 0 };
  return h(
    "button.piece",
    { key: piece.id, is, vars, "data-piece": piece.id, title: words, onclick: () => scene.touch(piece) },
    h("span.unseen", words),
    h(
      "span",
      { "aria-hidden": true },
      h("span.crest", silhouette(piece.card, piece.type)),
      h("span.called", pieces.title(piece)),
      pieces.isTwin(piece) && h("span.twin", `#${piece.id}`),
      h("span.marks-on", marks),
      "life" in piece && h("b.life-left", lifeLeft(piece)),
    ),
  );
}

function zoneCell(scene, zone, width, height) {
  const { tile } = scene.fit;
  const occupants = scene.pieces.withWalls(zone, scene.shown);
  const lines = Math.ceil(occupants.length / Math.max(1, Math.floor((width - 2) / (tile.width + 2))));
  // A name that is half covered reads as another, and the zones round it tell it anyway.
  const isNamed = height - lines * (tile.height + 2) >= NAME_PX;
  const [lit, trodden] = [scene.aim.lit(`zone ${zone}`), scene.aim.taken(`zone ${zone}`)];
  return h(
    ".zone",
    { key: zone, is: { lit, trodden }, "data-zone": zone, role: "group", "aria-label": zone },
    lit && h("button.go", { "aria-label": `Choose ${zone}`, onclick: () => scene.touchZone(zone) }),
    isNamed && h("small", { "aria-hidden": true }, zone),
    h(
      ".occupants",
      occupants.map((piece) => figure(scene, piece)),
    ),
  );
}

function wall(scene, piece, xs, ys) {
  const { shown, view } = scene;
  const [near, far] = shown.includes(columnOf(piece.zone)) ? [piece.zone, piece.beyond] : [piece.beyond, piece.zone];
  const [place, row] = [shown.indexOf(columnOf(near)), ROWS.indexOf(near[0])];
  if (place < 0) return null;
  const [x, y] = [xs[place], ys[row]];
  const upright = columnOf(near) !== columnOf(far);
  const vars = upright
    ? { x: x.from + (isNext(view.columns, near, far) ? 0 : x.size), y: y.from + y.size / 2, long: y.size }
    : { x: x.from + x.size / 2, y: y.from + (far > near ? y.size : 0), long: x.size };
  const is = { immune: scene.pieces.immune(piece.seat), open: !piece.blocks.includes("passage") };
  return h(`span.barrier.${upright ? "upright" : "level"}`, { key: piece.id, is, vars: { seat: seatColour(piece.seat), ...vars } });
}

/** Each gets what it needs, and the spare room goes to the smallest first. Gives where each begins, and its size. */
function shares(needs, whole) {
  let floor = whole / needs.length;
  while (floor > 0 && sum(needs.map((need) => Math.max(need, floor))) > whole) floor--;
  const weights = needs.map((need) => Math.max(need, floor));
  const total = sum(weights);
  let end = 0;
  return weights.map((weight) => ({ from: (end += weight / total) - weight / total, size: weight / total }));
}

/** Crowded columns and rows take room from empty ones, so that no piece is out of sight. */
export function stretch(scene) {
  const { fit, room } = scene;
  const [xs, ys] = [shares(fit.widths, room.width), shares(fit.heights, room.height)];
  const column = (number, x) =>
    h(
      ".column",
      { key: number, vars: { x: xs[x].from, wide: xs[x].size } },
      ROWS.map((row, y) => zoneCell(scene, `${row}${number}`, xs[x].size * room.width, ys[y].size * room.height)),
    );
  const rows = ys.map(({ size }) => `${size * 100}%`).join(" ");
  return h(
    ".stretch",
    { is: { named: fit.tile.named }, vars: { rows, "tile-width": `${fit.tile.width}px`, "tile-height": `${fit.tile.height}px` } },
    scene.shown.map(column),
    scene.pieces.walls.map((piece) => wall(scene, piece, xs, ys)),
  );
}
