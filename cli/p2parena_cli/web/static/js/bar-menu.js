// The buttons of the top bar. Those that the window has no room for go into a menu.

import { open } from "./dialogs.js";
import { h, s } from "./dom.js";

/** The narrowest windows, in pixels, that have room for a few buttons and for all of them. */
const FEW_FROM = 700;
const ALL_FROM = 1240;

/**
 * @typedef {object} Action
 * @property {string} key
 * @property {string} words
 * @property {() => void} act
 * @property {boolean} [isMain] Whether it is one of the few.
 */

/** @param {string} title @param {string} status @param {Action[]} actions */
function showMenu(title, status, actions) {
  /** @param {Action} action */
  const item = ({ words, act }) => {
    const onclick = () => {
      dialog.close();
      act();
    };
    return h("button", { onclick }, words);
  };
  const dialog = h(
    "dialog.bar-menu",
    { "aria-label": "Menu" },
    h("header", h("h2", title), h("button", { onclick: () => dialog.close() }, "Close")),
    h(".shown", h("p.muted", status), actions.map(item)),
  );
  open(dialog);
}

/**
 * @param {string} title
 * @param {string} status The menu repeats it, since a narrow bar cuts a long one short.
 * @param {(Action | false | undefined)[]} offered
 */
export function barButtons(title, status, offered) {
  const actions = offered.filter((action) => !!action);
  const hasRoomForFew = innerWidth >= FEW_FROM && innerHeight > 500;
  const inBar = actions.filter(({ isMain }) => innerWidth >= ALL_FROM || (isMain && hasRoomForFew));
  const folded = actions.filter((action) => !inBar.includes(action));
  const lines = s("svg", { viewBox: "0 0 20 20", "aria-hidden": true }, s("path", { d: "M2 4h16M2 10h16M2 16h16" }));
  const menu = { key: "menu", "aria-label": "Menu", onclick: () => showMenu(title, status, folded) };
  return h(
    "nav",
    inBar.map(({ key, words, act }) => h("button.quiet", { key, onclick: act }, words)),
    folded.length > 0 && h("button.quiet.open-menu", menu, lines),
  );
}
