// Names and numbers as the league writes them.

import { h } from "../dom.js";

/** @import {Standing} from "./shapes.js" */

const SHORTEST_MARK = 4;

/** @param {number} rating */
export const ratingWords = (rating) => rating.toFixed(2).replace("-", "−");

/** @param {string} name */
const spelling = (name) => name.normalize("NFKC").toLowerCase();

/**
 * As much of a fingerprint as tells this player from their namesakes, or nothing if they have none.
 * @param {Standing} player
 * @param {Standing[]} everyone
 */
export function namesakeMark({ name, fingerprint }, everyone) {
  const others = everyone.filter((each) => each.fingerprint !== fingerprint && spelling(each.name) === spelling(name));
  if (!others.length) return "";
  const isShared = others.some((each) => each.fingerprint.startsWith(fingerprint.slice(0, SHORTEST_MARK)));
  return isShared ? fingerprint : fingerprint.slice(0, SHORTEST_MARK);
}

/** @param {string} name @param {string} [mark] */
export const named = (name, mark) => [h("bdi", name), mark && [" ", h("span.fingerprint.namesake", mark)]];
