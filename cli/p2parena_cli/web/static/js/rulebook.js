// Builds a rulebook from the tokens that web/markdown.py makes. Its words only ever become text nodes.

import { h } from "./dom.js";

/** @typedef {{open: string, start?: number} | {close: string} | {text: string}} Token */

const MAX_COLUMNS_ON_A_PHONE = 2;

/** A phone shows a wide table as paragraphs, in which each cell needs its heading. @param {HTMLTableElement} table */
function labelCells(table) {
  const headings = [...table.querySelectorAll("th")].map((cell) => cell.textContent ?? "");
  table.classList.toggle("wide", headings.length > MAX_COLUMNS_ON_A_PHONE);
  for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex] ?? "";
}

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
  root.querySelectorAll("table").forEach(labelCells);
  return [...root.childNodes];
}
