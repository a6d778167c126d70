// Builds a rulebook from the tokens that web/markdown.py makes. Its words only ever become text nodes.

import { h } from "./dom.js";

/** @typedef {{open: string, start?: number} | {close: string} | {text: string}} Token */

/**
 * @param {Token[]} tokens
 * @returns {Node[]}
 */
export function rulebookNodes(tokens) {
  if (tokens.length === 0) return [h("p", "This game comes with no rulebook.")];
  const root = document.createElement("div");
  /** @type {HTMLElement} */
  let parent = root;
  for (const token of tokens) {
    if ("open" in token) parent = parent.appendChild(h(token.open, { start: token.start }));
    else if ("close" in token) parent = parent.parentElement ?? root;
    else parent.append(token.text);
  }
  return [...root.childNodes];
}
