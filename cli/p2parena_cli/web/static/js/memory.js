// What a player has picked so far for the open question. It outlasts a reload and a new socket.

import { store, stored } from "./tab-storage.js";

/** @type {string | null} */
let question = null;

/**
 * The table calls this before it draws a board. An id alone could come up again in another game, or after a resume.
 * @param {{table: string, seat: number | null} | undefined} start
 * @param {{id: number, text: string, options: unknown[]} | null} ask
 */
export function noteQuestion(start, ask) {
  question = start && ask ? [start.table, start.seat, ask.id, ask.text, ask.options.length].join(" ") : null;
}

/** @returns {Record<string, unknown>} */
function picks() {
  const kept = stored("picks");
  return question !== null && kept?.question === question ? kept.values : {};
}

/** @param {string} name @returns {any} Undefined if nothing was remembered for the open question. */
export const recall = (name) => picks()[name];

/** With no question open, it does nothing. @param {string} name @param {unknown} value Anything that JSON can hold. */
export function remember(name, value) {
  if (question !== null) store("picks", { question, values: { ...picks(), [name]: value } });
}
