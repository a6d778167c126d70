// The drawings on cards: a sign for each element, and a scene for each spell.

import { range, s } from "../../dom.js";

const SIGNS = {
  fire: "M12.5 1C13 5.5 16 6.5 16.2 10.2 17.4 9.4 18 8 18 6.6 20.2 9 21 11.8 21 14.4 21 19.4 17 23 12 23S3 19.6 3 14.8C3 12 4.4 9.6 6.2 8 6.2 9.8 6.8 11 8 11.8 7.6 7 9.4 3.4 12.5 1ZM12 13.5C10.6 15.4 9.2 16.4 9.2 18.2A2.8 2.8 0 0 0 14.8 18.2C14.8 16.4 13.2 15.6 12 13.5Z",
  water:
    "M12 1C15 6 20 10.5 20 15A8 8 0 0 1 4 15C4 10.5 9 6 12 1ZM6.8 15A5.2 5.2 0 0 0 12 20.2V18.6A3.6 3.6 0 0 1 8.4 15Z",
  air: "M2 8.5H11.5A3 3 0 1 0 8.6 4.6M2 13H18.5A3.4 3.4 0 1 0 15.4 8.4M4 17.5H13.5A2.6 2.6 0 1 1 11.1 21",
  earth: "M9.5 2.5 14.5 12 17 8 23.5 21.5H.5ZM9.5 6.8 7.2 11.6 9.4 10.6 11.8 11.4Z",
};

const shape = (element, transform) => s(`path.sign-${element}`, { d: SIGNS[element], transform });
const placed = (element, x, y, size) =>
  shape(element, `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`);

export const sign = (element) =>
  s(`svg.sign.${element}`, { viewBox: "0 0 24 24", "aria-hidden": true }, shape(element));

const SIDES = (...rows) =>
  rows.flatMap((y) => [
    [36, y],
    [64, y],
  ]);
const PIPS = [
  [[50, 70]],
  [
    [50, 48],
    [50, 92],
  ],
  [
    [50, 38],
    [50, 70],
    [50, 102],
  ],
  SIDES(52, 88),
  [...SIDES(44, 96), [50, 70]],
  SIDES(42, 70, 98),
  [...SIDES(52, 79, 106), [50, 29]],
  [...SIDES(46, 70, 94), [50, 24], [50, 116]],
  [...SIDES(30, 53, 87, 110), [50, 70]],
];

export function pips(element, value) {
  const size = value === 1 ? 50 : value < 4 ? 28 : value < 8 ? 23 : 20;
  return s(
    "svg.pips",
    { viewBox: "0 0 100 140" },
    PIPS[value - 1].map(([x, y]) => placed(element, x, y, size)),
  );
}

// The value sets the number of rays, waves, rings or peaks, so that no two scenes are the same.
const SCENES = {
  fire: (value) =>
    range(value + 7).map((ray) =>
      s("path", { d: "M50 30 42-40H58Z", transform: `rotate(${(ray * 360) / (value + 7)} 50 30)` }),
    ),
  water: (value) =>
    range(4).map((row) =>
      s("path", {
        d: `M${-row * 9} ${18 + row * 10}q${4 + value / 2} -7 ${8 + value} 0${` t${8 + value} 0`.repeat(15)}V60H-40Z`,
      }),
    ),
  air: (value) => range(5).map((ring) => s("circle", { cx: 50 + (value - 5) * ring, cy: 30, r: 18 + ring * 10 })),
  earth: (value) =>
    range(3).map((row) => {
      const peaks = range(9).map(
        (step) => `${step * 13} ${14 + row * 13 + (step % 2 ? 0 : 10) + ((step * value + row * 3) % 9)}`,
      );
      return s("path", { d: `M0 60L${peaks.join(" ")}V60Z` });
    }),
};

export function scene(element, value) {
  const box = { viewBox: "0 0 100 56", preserveAspectRatio: "xMidYMid slice" };
  return s("svg.scene", box, s("g.backdrop", SCENES[element](value)), placed(element, 52, 28, 32));
}

export function rosette() {
  const petal = (turn) => s("ellipse", { cx: 50, cy: 70, rx: 11, ry: 32, transform: `rotate(${turn * 45} 50 70)` });
  return s(
    "svg.rosette",
    { viewBox: "0 0 100 140" },
    s("rect", { x: 7, y: 7, width: 86, height: 126, rx: 5 }),
    range(4).map(petal),
  );
}
