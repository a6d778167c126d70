// Any question as a menu of small steps: what, then whom. It needs to know nothing of the game.

import { h } from "./dom.js";
import { recall, remember } from "./memory.js";

/** The open question's options with their indexes, which is how an answer names them. */
export const numbered = (ask) => ask.options.map((option, index) => ({ ...option, index }));

export function newMenu({ choose, redraw }) {
  let question = null;
  let path = [];
  let options = [];
  let remaining = [];
  let suggested = null;

  function narrow(steps) {
    path = steps;
    remaining = options.filter((option) => path.every((step, depth) => option.steps[depth] === step));
  }

  /** Each option has `index`, `steps`, and a `text` for when no step is left. A `rash` one takes every step. */
  function open(id, offered) {
    options = offered;
    if (id !== question) [path, suggested] = [recall("menu-path") ?? [], recall("menu-suggested") ?? null];
    narrow(path);
    if (remaining.length === 0) narrow([]);
    question = id;
  }

  function go(steps) {
    narrow(steps);
    remember("menu-path", path);
    redraw();
  }

  /** Walks to the button that would make this move, and marks it. Returns whether the menu has that option. */
  function suggest(index) {
    const option = options.find((each) => each.index === index);
    suggested = option ? index : null;
    remember("menu-suggested", suggested);
    go(option ? option.steps.slice(0, -1) : []);
    return Boolean(option);
  }

  const back = () => go(path.slice(0, -1));

  function draw() {
    const groups = new Map();
    for (const option of remaining) {
      // Options whose words run out together stay apart, even if the words are the same.
      const key = option.steps.length > path.length + 1 ? option.steps[path.length] : option.index;
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(option);
    }
    const leads = groups.has(suggested);
    const button = ([key, [first, ...others]], place) => {
      const common = { key: `${path.length} ${key}`, "data-first": leads ? first.index === suggested : place === 0 };
      if (others.length || (first.rash && key !== first.index))
        return h("button.option.more", { ...common, onclick: () => go([...path, key]) }, key);
      const words = first.steps.slice(path.length).join(" › ") || first.text;
      const is = { primary: path.length > 0 && remaining.length === 1, suggested: first.index === suggested };
      return h("button.option", { ...common, is, onclick: () => choose(first.index) }, words);
    };
    return h(
      ".menu",
      { role: "group", "aria-label": "Your options" },
      path.length > 0 && h("p.trail", h("button.chip", { onclick: back }, "Back"), path.join(" › ")),
      [...groups].map(button),
    );
  }

  return { open, go, back, suggest, draw, depth: () => path.length, remaining: () => remaining };
}
