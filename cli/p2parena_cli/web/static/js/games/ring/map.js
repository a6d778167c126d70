// The whole ring, as four tables in a square. The keyboard reaches all of it through the stretch and the menu.

import { range, s, seatColour } from "../../dom.js";
import { shape } from "./art.js";
import { columnOf, layOut, ROWS } from "./layout.js";
import { conditions, lifeLeft, stands } from "./pieces.js";
import { outline } from "./silhouettes.js";

const MARGIN_PX = 20;
const NUMBER_PX = 12.5;
const LEAST_TARGET_PX = 40;

function token(scene, piece, { at: [x, y], room }) {
  const { view, pieces, aim } = scene;
  const mage = piece.type === "mage";
  const size = room * (mage ? 0.94 : stands(piece) ? 0.8 : 0.55);
  const body =
    mage ? s("circle.body", { r: 48 }) : s("rect.body", { x: -45, y: -45, width: 90, height: 90, rx: 20 });
  const is = { immune: pieces.immune(piece.seat), lit: aim.lit(`piece ${piece.id}`), hidden: piece.face_down };
  const vars = { seat: seatColour(piece.seat), x: `${x}px`, y: `${y}px`, size: size / 100 };
  return s(
    "g.token",
    { key: piece.id, is, vars, "data-token": piece.id, "data-place": piece.zone },
    s("title", pieces.words(piece)),
    body,
    s("g", { transform: "translate(-36 -36) scale(1.5)" }, outline(piece.card, piece.type)),
    stands(piece) &&
      piece.damage > 0 &&
      s("circle.wounds", {
        r: 48,
        pathLength: piece.life,
        "stroke-dasharray": `${piece.life - lifeLeft(piece)} ${piece.life}`,
      }),
    piece.guarding && s("g.badge.guard", shape("guard", "translate(12 10) scale(2)")),
    conditions(piece).length > 0 && s("circle.ailing", { cx: -36, cy: 36, r: 15 }),
    mage &&
      view.players[piece.seat].initiative &&
      s("g.badge.flag", shape("initiative", "translate(20 -70) scale(2.2)")),
  );
}

/** The edges are walls. The seams between the tables are not, so they are drawn lightly. */
function woodwork({ inner }) {
  const outer = inner + ROWS.length;
  const square = (half) => s("path.rim", { d: `M${-half} ${-half}H${half}V${half}H${-half}Z` });
  const seam = (turn) =>
    s("path.seam", { d: `M${inner} ${inner}L${outer} ${outer}`, transform: `rotate(${turn * 90})` });
  return s("g.tables", range(4).map(seam), square(inner), square(outer));
}

/** `room` is in pixels. Where a zone is too small for a finger, a click only brings that part close up. */
export function ringMap(scene, room) {
  const { view, pieces, aim, shown } = scene;
  const plan = layOut(view.columns, scene.home);
  const half = Math.max(3 * MARGIN_PX, Math.min(room.width, room.height) / 2);
  const pixel = (plan.inner + ROWS.length) / (half - MARGIN_PX);
  const reach = half * pixel;
  const numbered = view.columns.filter((column) => (column - 1) % Math.ceil(1.5 * NUMBER_PX * pixel) === 0);
  const onclick = ({ target }) => {
    const zone = target.closest("[data-place]")?.dataset.place;
    if (zone) (LEAST_TARGET_PX * pixel <= 1 ? scene.touchZone : scene.closeIn)(zone);
  };
  const zones = view.columns.flatMap((column) => ROWS.map((row) => `${row}${column}`));
  const cell = (zone) => {
    const is = {
      near: shown.includes(columnOf(zone)),
      lit: aim.lit(`zone ${zone}`),
      trodden: aim.taken(`zone ${zone}`),
    };
    return s(
      "path.cell",
      { key: zone, is, d: plan.zone(zone), "data-place": zone },
      s("title", zone),
    );
  };
  const number = (column) => {
    const [x, y] = plan.point(column, 0.5, ROWS.length + 0.55 * MARGIN_PX * pixel);
    return s("text.number", { key: column, x: x / pixel, y: y / pixel + 4 }, column);
  };
  const wall = (piece) => {
    const is = {
      immune: pieces.immune(piece.seat),
      lit: aim.lit(`piece ${piece.id}`),
      open: !piece.blocks.includes("passage"),
    };
    const properties = { key: piece.id, is, vars: { seat: seatColour(piece.seat) }, "data-place": piece.zone };
    return s("path.wall", { ...properties, d: plan.border(piece.zone, piece.beyond) }, s("title", pieces.words(piece)));
  };
  // In the order of their ids, so that a token that moves stays the same node and slides.
  const placed = zones
    .flatMap((zone) => pieces.inZone(zone).map((piece, index, all) => [piece, plan.stand(zone, index, all.length)]))
    .sort(([one], [other]) => one.id - other.id);
  return s(
    "svg.map",
    {
      viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`,
      role: "img",
      "aria-label": `The ring, ${view.columns.length} columns round`,
      onclick,
    },
    s("g.cells", zones.map(cell)),
    woodwork(plan),
    s(
      "g.words",
      { transform: `scale(${pixel})` },
      numbered.map(number),
      s("text.round", { y: 0 }, view.round ? `Round ${view.round}` : "Set-up"),
      s("text.phase", { y: 16 }, view.round > 0 && view.phase),
    ),
    s("g.walls", pieces.walls.map(wall)),
    s(
      "g.tokens",
      placed.map(([piece, place]) => token(scene, piece, place)),
    ),
  );
}

export function poster() {
  const columns = range(16).map((index) => index + 1);
  const plan = layOut(columns, 1);
  const mage = (zone, seat) => {
    const [x, y] = plan.stand(zone, 0, 1).at;
    return s(
      "g.token",
      { vars: { seat: seatColour(seat), x: `${x}px`, y: `${y}px`, size: 0.013 } },
      s("circle.body", { r: 48 }),
      shape("mage", "translate(-33 -36) scale(2.8)"),
    );
  };
  return s(
    "svg.map",
    { viewBox: "-5.2 -5.2 10.4 10.4" },
    columns.map((column) => ROWS.map((row) => s("path.cell.near", { d: plan.zone(`${row}${column}`) }))),
    woodwork(plan),
    ["A1", "C4", "B7", "C10", "A12", "C14"].map(mage),
  );
}
