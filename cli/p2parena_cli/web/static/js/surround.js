// What stands above the board and beside it: the ending, the waits and the score.

import { chooseGame } from "./choose-game.js";
import { confirm } from "./dialogs.js";
import { h } from "./dom.js";
import { ending } from "./ending.js";
import { scoreCard } from "./score.js";
import { send } from "./socket.js";
import { inLobby, isEliminated, isPlaying, openQuestions, phaseOf } from "./table-state.js";
import { absentCard, alertStrip, eliminatedStrip } from "./waits.js";

/** @import {Game} from "./messages.js" */
/** @import {TableState} from "./table-state.js" */

const startPage = () => h("button", { onclick: () => send("leave") }, "Start page");
const replay = () => send("replay");

function askAboutReplay() {
  confirm("Leave for the replay?", "You can come back with the invite code. Or watch it later, from the start page.", [
    ["button.primary", "Stay with the others"],
    ["button", "Leave and watch", replay],
  ]);
}

/** @param {TableState} state @param {Game[]} games */
function endingAndChoices(state, games) {
  const { phase, result, start } = state;
  const keepsakes = result?.transcript && [
    h(phase ? "button" : "button.primary", { key: "replay", onclick: phase ? askAboutReplay : replay }, "Watch the replay"),
    h("a.button", { href: "transcript", download: true }, "Save the transcript"),
  ];
  if (!phase) return ending({ result, start }, keepsakes, startPage());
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

/** @param {TableState} state @param {Game[]} games @param {() => void} leave */
export function aboveTheBoard(state, games, leave) {
  if (state.failure) return h("section.ending.failed", { role: "alert" }, h("h2", state.failure.message), startPage());
  return [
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
    advice && h("section.advice", { role: "status" }, h("h2", "While you wait"), h("p", advice)),
    score && phaseOf(state) !== "game" && scoreCard(score, inLobby(state) ? state.phase?.outcome : ""),
  ];
}
