// The decisive moments of a replay, as a list. Their marks on the timeline are too close together for a thumb.

import { open } from "./dialogs.js";
import { h } from "./dom.js";

/** @typedef {{frame: number, kind: "kill" | "removal" | "evidence" | "break", text: string}} Mark */

export const MARK_SIGNS = { kill: "✕", removal: "▼", evidence: "!", break: "↯" };
export const MARK_WORDS = { kill: "Kill", removal: "Removal", evidence: "Evidence", break: "Breaks here" };

/** @param {Mark[]} marks @param {(frame: number) => void} jump */
export function showMoments(marks, jump) {
  /** @param {Mark} mark */
  const item = ({ frame, kind, text }) => {
    const onclick = () => {
      dialog.close();
      jump(frame);
    };
    return h("button.entry", { onclick }, h("strong", `${MARK_SIGNS[kind]} ${MARK_WORDS[kind]}`), h("span", text));
  };
  const dialog = h(
    "dialog.moments",
    { "aria-label": "Moments" },
    h("header", h("h2", "Moments"), h("button", { onclick: () => dialog.close() }, "Close")),
    h(".shown", marks.map(item)),
  );
  open(dialog);
}
