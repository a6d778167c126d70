// The small drawings that stand beside a number.

import { h, s } from "../../dom.js";

const PATHS = {
  life: "M12 22C6 17 1.5 13.2 1.5 8.4A5.6 5.6 0 0 1 12 5.8 5.6 5.6 0 0 1 22.5 8.4C22.5 13.2 18 17 12 22Z",
  shield: "M12 1 21.5 4.5V11C21.5 16.5 17.5 21 12 23 6.5 21 2.5 16.5 2.5 11V4.5Z",
  burn: "M4 3 8.5 8 12 1 15.5 8 20 3 21 14A9 9 0 0 1 3 14Z",
  kills:
    "M12 1.5C6 1.5 2.5 5.5 2.5 10.5 2.5 13.5 4 15.6 6.5 17V22H10V19.5H11V22H13V19.5H14V22H17.5V17C20 15.6 21.5 13.5 21.5 10.5 21.5 5.5 18 1.5 12 1.5ZM8 8.5A2.6 2.6 0 1 0 8.01 8.5ZM16 8.5A2.6 2.6 0 1 0 16.01 8.5Z",
  deck: "M8 1H21V18H19V3H8ZM3 5H17V23H3Z",
  spells: "M12 0 15 9 24 12 15 15 12 24 9 15 0 12 9 9Z",
  look: "M10 1A9 9 0 1 0 15.2 17.3L21 23.2 23.2 21 17.3 15.2A9 9 0 0 0 10 1ZM10 3.6A6.4 6.4 0 1 1 9.99 3.6ZM9 6H11V9H14V11H11V14H9V11H6V9H9Z",
};

/** @param {keyof typeof PATHS} name */
export const glyph = (name) =>
  s(`svg.glyph.of-${name}`, { viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: PATHS[name] }));

/**
 * A number with its sign. A screen reader gets the words in their place.
 * @param {keyof typeof PATHS} name @param {number} number @param {string} words
 */
export const tally = (name, number, words) =>
  h(`span.tally.of-${name}`, { role: "img", "aria-label": words, title: words }, glyph(name), h("b", number));
