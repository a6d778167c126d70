// What the league lets in, and why it may have let in nothing.

import { counted, h } from "../dom.js";
import { send } from "../socket.js";

/** @import {League, Result, Switch} from "./shapes.js" */

/** @type {{name: Switch, why: string, words: string, had: string, offer: string}[]} */
const SWITCHES = [
  {
    name: "house_rules",
    why: "house-rules",
    words: "Count games under house rules",
    had: "had house rules. Those are left out at first, because other rules make another game.",
    offer: "Count the house rules too",
  },
  {
    name: "run_seats",
    why: "run-by-another",
    words: "Count games with a host's bots or phones",
    had: "had bots or phones. Those are left out at first, because the computer that ran them could see their cards.",
    offer: "Count the bots and phones too",
  },
];

/** @param {League | null} league */
export const switches = (league) =>
  SWITCHES.map(({ name, words }) => {
    const isOn = league?.[name] ?? false;
    const onclick = () => send("league", { [name]: !isOn });
    return h("button.switch", { key: name, role: "switch", "aria-checked": isOn, onclick }, words);
  });

/** @param {Result} result */
export function nothingCounts({ skipped }) {
  const offers = SWITCHES.toReversed().map(({ name, why, had, offer }) => {
    const count = skipped.filter((game) => game.why === why).length;
    const accept = h("button.primary", { key: name, onclick: () => send("league", { [name]: true }) }, offer);
    return count > 0 && [h("p", `${counted(count, "game")} of yours ${had}`), accept];
  });
  const others = skipped.filter((game) => !SWITCHES.some(({ why }) => why === game.why)).length;
  return h(
    "section.panel.waiting",
    { key: "nothing" },
    h("h2", skipped.length ? "No game counts yet" : "No finished games yet"),
    !skipped.length && h("p", "Play a game to its end, and it will be here."),
    offers,
    others > 0 && h("p", `${counted(others, "game")} cannot count under any switch. The list below says why.`),
  );
}
