// The page for a game with no look of its own: its view as nested lists, and its options as a menu.

import { avatar, capital, h, s } from "../dom.js";
import { newMenu, numbered } from "../menu.js";
import { presence } from "../presence.js";

const isPlain = (value) => value === null || typeof value !== "object";

function data(value) {
  if (isPlain(value)) return value === null ? "–" : String(value);
  if (!Array.isArray(value)) {
    return h(
      "dl",
      Object.entries(value).map(([key, each]) => [h("dt", capital(key.replaceAll("_", " "))), h("dd", data(each))]),
    );
  }
  return value.every(isPlain)
    ? value.map(data).join(", ") || "–"
    : h(
        "ol",
        value.map((each) => h("li", data(each))),
      );
}

function board(table) {
  const menu = newMenu(table);
  const player = (state) => (name, seat) =>
    h("li.place", avatar(name, seat), h("strong", name, seat === table.start.seat && " (you)"), presence(state, seat));
  function draw(state) {
    menu.open(state.ask?.id, state.ask ? numbered(state.ask) : []);
    return h(
      ".generic",
      h("ol.places", table.start.names.map(player(state))),
      state.ask && h("section.panel.question", h("h2", state.ask.text), menu.draw()),
      h("section.panel.data", { tabindex: 0 }, h("h2", "The table"), data(state.view)),
    );
  }
  return { draw, back: menu.back, suggest: menu.suggest, animate() {} };
}

const PIPS = [
  [30, 30],
  [70, 30],
  [50, 50],
  [30, 70],
  [70, 70],
];

export const generic = {
  blurb: "A plug-in game.",
  poster: () =>
    s(
      "svg.die-poster",
      { viewBox: "0 0 100 100" },
      s("rect", { x: 8, y: 8, width: 84, height: 84, rx: 16 }),
      PIPS.map(([cx, cy]) => s("circle", { cx, cy, r: 8 })),
    ),
  tone: () => null,
  lesson: () => ({ id: "menu", text: "A button with an arrow leads to more choices. One without an arrow makes your move." }),
  key: () => [[h("b", "›"), "This button leads to more choices, and makes no move yet."]],
  board,
};
