// Any question as a menu of small steps: what, then whom. It needs to know nothing of the game.

import { h } from "./dom.js";

/** The open question's options with their indexes, which is how an answer names them. */
export const numbered = (ask) => ask.options.map((option, index) => ({ ...option, index }));

export function newMenu({ choose, redraw }) {
  let question = null;
  let path = [];

  const go = (steps) => {
    path = steps;
    redraw();
  };

  /** `all` can be fewer than the question's options, when the board has narrowed them. */
  function draw(ask, all = numbered(ask)) {
    const under = () => all.filter(({ steps }) => path.every((step, depth) => steps[depth] === step));
    if (question !== ask.id || !under().length) [question, path] = [ask.id, []];
    const groups = new Map();
    for (const option of under()) {
      // Options whose words run out together stay apart, even if the words are the same.
      const key = option.steps.length > path.length + 1 ? option.steps[path.length] : option.index;
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(option);
    }
    const button = ([key, [first, ...others]], place) => {
      const common = { key: `${path.length} ${key}`, "data-first": place === 0 };
      if (others.length) return h("button.option.more", { ...common, onclick: () => go([...path, key]) }, key);
      return h("button.option", { ...common, onclick: () => choose(first.index) }, first.steps.slice(path.length).join(": ") || first.text);
    };
    return h(
      ".menu",
      { role: "group", "aria-label": "Your options" },
      path.length > 0 && h("p.trail", h("button.chip", { onclick: back }, "Back"), path.join(" › ")),
      [...groups].map(button),
    );
  }

  function back() {
    const deep = path.length > 0;
    if (deep) go(path.slice(0, -1));
    return deep;
  }

  return { draw, back };
}
