// Keys that build a move. None of them makes it: each leaves the focus on the button that Enter would press.

/**
 * @typedef {object} Keyed
 * @property {() => boolean} isAsked
 * @property {() => void} nextCombination
 * @property {() => void} nextRival
 * @property {() => void} nextOffer
 */

/** That of the latest board, since a page can see many games. @type {Keyed | null} */
let draft = null;

/** @param {Keyed} keyed */
export function listenForKeys(keyed) {
  draft = keyed;
}

/** @param {string} selector @returns {HTMLElement[]} */
const found = (selector) => [...document.querySelectorAll(`.rumble ${selector}`)].filter((node) => node instanceof HTMLElement);

/** Put the focus on what the move needs next. */
export function focusNextStep() {
  const [next] = [".aim.wanted", ".commits .primary", ".held[aria-pressed=true]"].flatMap(found);
  next?.focus({ preventScroll: true });
}

/** @param {string} key @param {Keyed} keyed */
function actionOf(key, keyed) {
  if (/^[1-9]$/.test(key)) return () => found(".held[aria-pressed]")[Number(key) - 1]?.click();
  return new Map([
    ["a", keyed.nextCombination],
    ["r", keyed.nextRival],
    ["o", keyed.nextOffer],
  ]).get(key.toLowerCase());
}

document.addEventListener("keydown", ({ key, target, ctrlKey, altKey, metaKey }) => {
  const isElsewhere = target instanceof Element && target.closest("input, textarea, select, dialog, .side");
  if (!key || isElsewhere || ctrlKey || altKey || metaKey || !draft?.isAsked() || !found(".prompt").length) return;
  const action = actionOf(key, draft);
  if (!action) return;
  action();
  focusNextStep();
});
