// What a page knows of its table, and the questions that several parts of the page ask of that.

/** @import {Absent, Alert, Invitation, Phone, Phones, Roster, Score, Start} from "./messages.js" */

/**
 * @typedef {object} TableState Mostly the latest message of each type.
 * @property {{phase: "lobby" | "returning" | "game" | "between", outcome: string}} [phase] Only a room has one.
 * @property {{title: string, decks: boolean}} [game]
 * @property {Invitation} [lobby]
 * @property {Roster} [roster]
 * @property {Start} [start]
 * @property {Score} [score]
 * @property {Phone} [phone] Only on a phone's page.
 * @property {Phones} [phones] Only on the page of a player who runs seats for phones.
 * @property {Alert} [alert]
 * @property {{eliminated: boolean}} [stake]
 * @property {{message: string}} [failure]
 * @property {string | null} [problem] Why the lobby refused what this page last asked.
 * @property {{advice: string} | null} waiting
 * @property {{status: string, transcript: string | null} | null} result
 * @property {object | null} ask
 * @property {boolean} behind
 * @property {string[]} otherKeys The text of each `other-key` notice.
 * @property {Map<number, Absent>} absences
 * @property {{removals: {seat: number}[]}} story
 */

/** @param {TableState} state */
export const phaseOf = (state) => (state.failure ? undefined : state.phase?.phase);

/** @param {TableState} state */
export const inLobby = (state) => (state.phase ? state.phase.phase === "lobby" : !state.start);

/** @param {TableState} state */
export const isPlaying = (state) =>
  Number.isInteger(state.start?.seat) && !state.result && !state.failure && !inLobby(state);

/** Not before the story has got there. @param {TableState} state */
export function isEliminated(state) {
  const isTold = !state.behind || state.story.removals.some(({ seat }) => seat === state.start?.seat);
  return isPlaying(state) && state.stake?.eliminated && isTold;
}

/** @param {TableState} state */
export const openQuestions = (state) => (phaseOf(state) === "game" ? [...state.absences.values()] : []);

/** @param {TableState} state @param {Absent} question */
export const hasAnswered = (state, { agreed, waiting }) =>
  [...agreed, ...waiting].some((seat) => seat === state.start?.seat);

/** What the others need from this player, in the words for the tab's title. @param {TableState} state */
export function wanted(state) {
  if (state.ask) return "Your turn";
  if (openQuestions(state).some((question) => !hasAnswered(state, question))) return "Play on or wait?";
  if (state.phones?.phones.some((phone) => phone.state === "asking")) return "A phone asks";
  const { roster } = state;
  return phaseOf(state) === "lobby" && roster?.seat && !roster.players[roster.seat].ready ? "Ready?" : null;
}

/** @param {TableState} state */
export const hostsGuests = (state) =>
  phaseOf(state) === "lobby" && state.roster?.seat === 0 && state.roster.players.slice(1).some(({ bot }) => !bot);

/**
 * No dialog may go on showing other rules, or hide a countdown or a request that this player has not answered.
 * @param {TableState} state
 * @param {({type: "absent"} & Absent) | ({type: "phones"} & Phones) | {type: "game" | "phase", phase?: string}} message Or one of any other type.
 */
export function outdatesDialogs(state, message) {
  if (message.type === "absent") return Boolean(message.seconds) && !hasAnswered(state, message);
  if (message.type === "phones") {
    const known = state.phones?.phones.map(({ id }) => id) ?? [];
    return message.phones.some(({ id, state }) => state === "asking" && !known.includes(id));
  }
  return message.type === "game" || (message.type === "phase" && message.phase === "lobby");
}

/** @param {TableState} state @param {{code: string}} notice */
export function placeOfNotice(state, { code }) {
  if (code === state.alert?.code || code === "watching") return "alert";
  const hasStory = state.start && !inLobby(state) && phaseOf(state) !== "between";
  return hasStory && code !== "chat-not-sent" ? "story" : "chat";
}
