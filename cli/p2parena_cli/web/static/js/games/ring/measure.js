// The room that the style sheet has given to a part of the board, whose contents depend on it.

/** @import {Size} from "./fit.js" */

/**
 * Returns a function that gives the part's size. When that changes, the board is drawn again.
 * @param {string} selector
 * @param {() => void} redraw
 * @returns {() => Size}
 */
export function measurer(selector, redraw) {
  let size = { width: 400, height: 400 };
  /** @type {Element | null} */
  let watched = null;
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const { width, height } = contentRect;
    if (width === 0 || (width === size.width && height === size.height)) return;
    size = { width, height };
    redraw();
  });

  function watch() {
    const node = document.querySelector(selector);
    if (node === watched) return;
    observer.disconnect();
    watched = node;
    if (node) observer.observe(node);
  }

  return () => {
    // The part reaches the page only after this drawing.
    queueMicrotask(watch);
    return size;
  };
}
