// A click never commits what was not seen. Whatever has only just appeared is covered for a moment by a clear shield,
// which takes the click in its place. Nothing else is covered, so a quick player who aims elsewhere never waits.

import { h } from "./dom.js";

/** The second click of a double-click or a double-tap comes within this time, and this distance. */
const DOUBLE_CLICK_MS = 450;
const DOUBLE_CLICK_PX = 32;
/** Nobody reads a question and answers it faster. */
const REACTION_MS = 250;
const CONTROLS = "button, a, input, select, label, summary, [role=button], dialog";

let questionsShown = 0;
/** How many had been shown when the pointer went down. @type {number | null} */
let pressedAt = null;
let endWatch = () => {};

/** A redraw can give a node another meaning, so its words count too. @param {number} x @param {number} y */
function controlAt(x, y) {
  let node = document.elementsFromPoint(x, y).find((each) => !each.matches(".click-shield")) ?? null;
  while (node && !node.matches(CONTROLS) && !("onclick" in node && node.onclick)) node = node.parentElement;
  if (!node) return null;
  return { node, face: node.matches("dialog") ? "" : `${node.getAttribute("data-key")} ${node.textContent}` };
}

/** @param {{x: number, y: number, width: number, height: number}} box */
function newShield({ x, y, width, height }) {
  const node = h(".click-shield", { vars: { x: `${x}px`, y: `${y}px`, width: `${width}px`, height: `${height}px` } });
  // The keyboard keeps its place.
  node.onmousedown = (/** @type {Event} */ event) => event.preventDefault();
  return node;
}

/** Covers the place of a click as soon as another control stands there. @param {MouseEvent} click */
function watch({ clientX: x, clientY: y }) {
  endWatch();
  const clicked = controlAt(x, y);
  const side = 2 * DOUBLE_CLICK_PX;
  const shield = newShield({ x: x - DOUBLE_CLICK_PX, y: y - DOUBLE_CLICK_PX, width: side, height: side });
  shield.onclick = () => shield.classList.add("struck");
  const changes = new MutationObserver(() => {
    const now = controlAt(x, y);
    const isNew = now && (now.node !== clicked?.node || now.face !== clicked.face);
    // Only what is inside an open dialog can be above it.
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if ((isNew || shield.parentNode) && shield.parentNode !== top) top.append(shield);
  });
  changes.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  const timer = setTimeout(() => endWatch(), DOUBLE_CLICK_MS);
  endWatch = () => {
    clearTimeout(timer);
    changes.disconnect();
    shield.remove();
  };
}

/** A new question is on the board, and a click that is on its way was meant for something else. @param {Element} board */
export function shieldNewQuestion(board) {
  const shield = newShield(board.getBoundingClientRect());
  document.body.append(shield);
  setTimeout(() => shield.remove(), REACTION_MS);
  questionsShown += 1;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A key, or a screen reader, clicks with no count.
  if (event.detail === 0 || !(event.target instanceof Element) || event.target.matches(".click-shield")) return;
  const isStale = pressedAt !== null && pressedAt !== questionsShown;
  pressedAt = null;
  if (isStale && event.target.closest(".stage")) swallow(event);
  else watch(event);
}

/** The keyboard moves on to the next thing to choose, which a held key would press too. @param {KeyboardEvent} event */
function onKey(event) {
  const isOnButton = event.target instanceof Element && event.target.matches("button, [role=button]");
  if (event.repeat && (event.key === "Enter" || (event.key === " " && isOnButton))) swallow(event);
}

function onPress() {
  pressedAt = questionsShown;
}

addEventListener("pointerdown", onPress, true);
addEventListener("click", onClick, true);
addEventListener("keydown", onKey, true);
