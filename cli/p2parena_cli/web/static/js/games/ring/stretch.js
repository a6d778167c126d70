// A few columns of the ring, straightened and close up. They lie as on the near table: clockwise is leftward.

import { h, seatColour } from "../../dom.js";
import { icon } from "./art.js";
import { columnOf, isNext, ROWS } from "./layout.js";
import { conditions, lifeLeft, stands } from "./pieces.js";

const PIECES_IN_A_LANE = 3;
const EMPTY_WIDTH = 0.55;
const ROW_PADDING = 0.7;

function button(scene, selector, piece, vars, ...contents) {
  const { pieces, aim, view } = scene;
  const spot = `piece ${piece.id}`;
  const is = {
    immune: pieces.immune(piece.seat),
    lit: aim.lit(spot),
    foe: piece.seat !== view.seat,
    chosen: aim.taken(spot),
    mage: piece.type === "mage",
    hidden: piece.face_down,
    open: piece.beyond && !piece.blocks.includes("passage"),
  };
  const words = pieces.words(piece);
  const properties = {
    key: piece.id,
    is,
    "data-piece": piece.id,
    title: words,
    "aria-label": words,
    onclick: () => scene.touch(piece),
  };
  return h(selector, { ...properties, vars: { seat: seatColour(piece.seat), ...vars } }, contents);
}

function figure(scene, piece) {
  const { pieces, view } = scene;
  const mark = (each) =>
    h("span.charm", { is: { hidden: each.face_down }, vars: { seat: seatColour(each.seat) } }, icon(each.type));
  const marks = [
    piece.type === "mage" && view.players[piece.seat].initiative && icon("initiative"),
    piece.guarding && h("span.tag.guard", icon("guard"), "Guard"),
    conditions(piece).map((words) => h("span.tag.ailment", words)),
    pieces.attached(piece).map(mark),
  ];
  return button(
    scene,
    "button.piece",
    piece,
    { life: stands(piece) ? lifeLeft(piece) / piece.life : 0 },
    h("span.crest", { is: { ready: piece.active } }, icon(piece.type)),
    h("span.called", pieces.title(piece)),
    h("span.marks-on", marks, stands(piece) && h("b", lifeLeft(piece))),
  );
}

function zoneCell(scene, zone) {
  const [lit, trodden] = [scene.aim.lit(`zone ${zone}`), scene.aim.taken(`zone ${zone}`)];
  return h(
    ".zone",
    { key: zone, is: { lit, trodden }, "data-zone": zone, role: "group", "aria-label": zone },
    lit && h("button.go", { "aria-label": `Choose ${zone}`, onclick: () => scene.touchZone(zone) }),
    h("small", { "aria-hidden": true }, zone),
    h(
      ".occupants",
      scene.pieces.inZone(zone).map((piece) => figure(scene, piece)),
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
  return button(scene, `button.barrier.${upright ? "upright" : "level"}`, piece, vars, h("b", lifeLeft(piece)));
}

/** Weights as parts of a whole: where each begins, and its size. */
function shares(weights) {
  const whole = weights.reduce((sum, weight) => sum + weight);
  let end = 0;
  return weights.map((weight) => ({ from: (end += weight / whole) - weight / whole, size: weight / whole }));
}

/** Crowded columns and rows take room from empty ones, so that no piece is out of sight. */
export function stretch(scene) {
  const crowds = scene.shown.map((number) => ROWS.map((row) => scene.pieces.inZone(`${row}${number}`).length));
  const lanes = crowds.map((counts) => Math.ceil(Math.max(...counts) / PIECES_IN_A_LANE));
  const xs = shares(lanes.map((count) => count || EMPTY_WIDTH));
  const depth = (row) => Math.max(...crowds.map((counts, x) => Math.ceil(counts[row] / (lanes[x] || 1))));
  const ys = shares(ROWS.map((_, row) => Math.max(depth(row), 1) + ROW_PADDING));
  const column = (number, x) =>
    h(
      ".column",
      { key: number, vars: { x: xs[x].from, wide: xs[x].size, lanes: lanes[x] || 1 } },
      ROWS.map((row) => zoneCell(scene, `${row}${number}`)),
    );
  const rows = ys.map(({ size }) => `${size * 100}%`).join(" ");
  return h(
    ".stretch",
    { vars: { rows } },
    scene.shown.map(column),
    scene.pieces.walls.map((piece) => wall(scene, piece, xs, ys)),
  );
}
