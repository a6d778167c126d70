// Which kinds of decision have been explained to this player, and whether they want any more.

import { recall, remember } from "./memory.js";
import { prefer, preference } from "./preferences.js";

/** A cookie holds about 4,000 bytes. */
const MAX_REMEMBERED = 60;

/** @typedef {{id: string, text: string}} Lesson */

const learnt = () => preference("lessons").split("/").filter(Boolean);

export const isExplaining = () => preference("explain") !== "off";
export const stopExplaining = () => prefer("explain", "off");
export const dismissLesson = () => remember("shell-lesson", null);

export function explainAgain() {
  prefer("explain", "on");
  prefer("lessons", "");
}

/**
 * A lesson is due the first time that it comes up, and stays for as long as that question is open.
 * @param {string} game
 * @param {Lesson} lesson
 */
export function isDue(game, { id }) {
  if (!isExplaining()) return false;
  const name = encodeURIComponent(`${game}.${id}`);
  if (learnt().includes(name)) return recall("shell-lesson") === name;
  prefer("lessons", [...learnt(), name].slice(-MAX_REMEMBERED).join("/"));
  remember("shell-lesson", name);
  return true;
}
