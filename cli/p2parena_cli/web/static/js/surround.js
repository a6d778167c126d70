// What stands above the board and beside it: the ending, the waits and the score.

import { chooseGame } from "./choose-game.js";
import { confirm } from "./dialogs.js";
import { h } from "./dom.js";
import { ending } from "./ending.js";
import { keyWarnings } from "./key-warnings.js";
import { phoneCards } from "./phone-panel.js";
import { phoneSign, whoRunsWhom } from "./phone-words.js";
import { scoreCard } from "./score.js";
import { send } from "./socket.js";
import { inLobby, isEliminated, isPlaying, openQuestions, phaseOf } from "./table-state.js";
import { absentCard, alertStrip, eliminatedStrip } from "./waits.js";

/** @import {Game} from "./messages.js" */
/** @import {TableState} from "./table-state.js" */

const startPage = () => h("button", { onclick: () => send("leave") }, "Start page");
const replay = () => send("replay");

/** @param {TableState} state */
function askAboutReplay({ phones }) {
  const cost = phones?.phones.length ? "The phones on this computer leave with you." : "You can come back with the invite code.";
  confirm("Leave for the replay?", `${cost} Or watch it later, from the start page.`, [
    ["button.primary", "Stay with the others"],
    ["button", "Leave and watch", replay],
  ]);
}

/** @param {TableState} state @param {Game[]} games */
function endingAndChoices(state, games) {
  const { phase, phone, result, start } = state;
  const watch = phase || state.phones?.phones.length ? () => askAboutReplay(state) : replay;
  const keepsakes = result?.transcript && [
    !phone && h(phase ? "button" : "button.primary", { key: "replay", onclick: watch }, "Watch the replay"),
    h("a.button", { href: "transcript", download: true }, "Save the transcript"),
  ];
  if (!phase) return ending({ result, start }, keepsakes, phone ? h("p", "Stay here for the next game.") : startPage());
  const choose = () => chooseGame("again", games, start?.game);
  const another = h("button", { key: "another", onclick: choose }, "Another game…");
  // A game that is stuck never has a result, and the seat knows whether this is one.
  if (phase.phase !== "between") {
    return ending({ result, start }, h("p", "You can stay for the result and the next game."), another, keepsakes);
  }
  const again = h("button.primary", { key: "again", onclick: () => send("again") }, "Play again");
  const next = state.alert?.code !== "next-game-begun" && [again, another];
  return ending({ result, start }, result?.status !== "finished" && h("p", phase.outcome), next, keepsakes);
}

/** A phone has room for one line while it plays, and that is about its own seat. @param {TableState} state */
function whoRunsTheSeats(state) {
  const { phone, start, result } = state;
  if (inLobby(state) || !start) return null;
  const own = phone && start.seat !== null && !result && [`${phone.owner}'s computer runs your seat, and could see your cards.`];
  const sentences = own || whoRunsWhom(start.players, Boolean(result));
  return sentences.length > 0 && h("p.run-by", phoneSign(), sentences.join(" "));
}

/** @param {TableState} state @param {Game[]} games @param {() => void} leave @param {() => void} redraw */
export function aboveTheBoard(state, games, leave, redraw) {
  if (state.failure) return h("section.ending.failed", { role: "alert" }, h("h2", state.failure.message), startPage());
  return [
    keyWarnings(state, redraw),
    whoRunsTheSeats(state),
    state.result && !inLobby(state) && endingAndChoices(state, games),
    state.alert?.code && alertStrip(state.alert, isPlaying(state)),
    isEliminated(state) && eliminatedStrip(leave),
  ];
}

/** @param {TableState} state */
export function besideTheBoard(state) {
  const { start, score } = state;
  const advice = !inLobby(state) && !state.result && !state.failure && state.waiting?.advice;
  return [
    start && openQuestions(state).map((question) => absentCard(question, start)),
    !state.failure && phoneCards(state.phones, inLobby(state)),
    advice && h("section.advice", { role: "status" }, h("h2", "While you wait"), h("p", advice)),
    score && phaseOf(state) !== "game" && scoreCard(score, inLobby(state) ? state.phase?.outcome : ""),
  ];
}
