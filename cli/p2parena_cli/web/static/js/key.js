// The sheet that says what each sign on the table means.

import { open } from "./dialogs.js";
import { h } from "./dom.js";
import { explainAgain, isExplaining, stopExplaining } from "./lessons.js";

/** @typedef {[sign: unknown, words: string]} Entry */

/** @param {string} kind @param {string} [words] */
const badge = (kind, words) => h(`span.presence.${kind}`, words);

/** @returns {Entry[]} */
const besideAName = () => [
  [badge("here"), "The player is connected."],
  [badge("thinking"), "The player is deciding."],
  [badge("away", "Offline"), "The player cannot be reached just now, and may come back."],
  [badge("eliminated", "Eliminated"), "The rules have put the player out of this game."],
  [badge("removed", "Dropped"), "The player was away for too long, and the table played on."],
  [badge("removed", "Resigned"), "The player gave up."],
  [badge("removed", "Cheated"), "The player was proved to have broken the rules, and was removed."],
];

/** @param {string} heading @param {Entry[]} entries */
function signs(heading, entries) {
  const rows = entries.map(([sign, words]) => h("li", h(".key-sign", sign), h("p", words)));
  return rows.length > 0 && h("section", h("h3", heading), h("ul.key-signs", rows));
}

/** @param {(action: () => void) => () => void} thenClose */
function teaching(thenClose) {
  const isOn = isExplaining();
  const words = isOn ? "Each kind of decision is explained the first time that you meet it." : "Explanations are off.";
  return h(
    "section.teaching",
    h("h3", "Explanations"),
    h("p", words),
    h(
      ".row",
      h("button", { onclick: thenClose(explainAgain) }, "Explain everything again"),
      isOn && h("button", { onclick: thenClose(stopExplaining) }, "Stop explaining"),
    ),
  );
}

/**
 * @param {{key?: () => Entry[]}} look
 * @param {(() => void) | null} redraw Null in a replay, where no decision is explained.
 */
export function showKey(look, redraw) {
  /** @param {() => void} action */
  const thenClose = (action) => () => {
    dialog.close();
    action();
    redraw?.();
  };
  const dialog = h(
    "dialog.key",
    { "aria-label": "Key" },
    h("header", h("h2", "Key"), h("button", { onclick: () => dialog.close() }, "Close")),
    h(
      ".shown",
      { tabindex: 0 },
      signs("On the board", look.key?.() ?? []),
      signs("Beside a name", besideAName()),
      redraw && teaching(thenClose),
    ),
  );
  open(dialog);
}
