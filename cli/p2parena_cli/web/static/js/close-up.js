// Something from a board, large enough to read.

import { open } from "./dialogs.js";
import { h } from "./dom.js";

/**
 * A tap outside it or Escape closes it too.
 * @param {string} title
 * @param {...unknown} nodes Anything that `h` takes as children.
 * @returns {HTMLDialogElement}
 */
export function showCloseUp(title, ...nodes) {
  const close = h("button", { onclick: () => dialog.close() }, "Close");
  const dialog = h(
    "dialog.close-up",
    { "aria-label": title },
    h("header", h("h2", title), close),
    h(".shown", { tabindex: 0 }, nodes),
  );
  open(dialog);
  return dialog;
}
