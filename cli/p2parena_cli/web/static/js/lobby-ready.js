// What the lobby waits for, what this player can do about it, and the buttons that do it.

import { h } from "./dom.js";
import { send } from "./socket.js";

/** @typedef {import("./messages.js").Roster} Roster */

/** @param {Roster} roster @param {number} fewest */
function advice({ players, seat, starts, seats }, fewest) {
  if (seat === null) return "The game starts by itself. You can wait here, or leave.";
  const hosting = seat === 0;
  if (hosting && players.length < (starts === "when-full" ? seats : fewest)) return "Give a friend the code, or add a bot.";
  if (hosting && players.some((player) => player.away)) return "You can wait for them, or start without them.";
  if (hosting && starts === "when-told") return "Start when everyone has come.";
  if (!players[seat].ready) return "Look over the rules, and say when you are ready.";
  return hosting ? "You can ask in the chat, or remove a guest." : "You are ready. You can chat while you wait.";
}

/** @param {Roster} roster @param {number} fewest */
function buttons({ players, seat, starts, seats, terms }, fewest) {
  if (seat === null) return [];
  const here = players.filter((player) => !player.away).length;
  const start = { key: "start", disabled: here < fewest, onclick: () => send("start") };
  if (seat === 0 && starts === "when-told") return [h("button.primary", start, "Start the game")];
  const { ready } = players[seat];
  const toggle = { key: "ready", onclick: () => send("ready", { on: !ready, terms }) };
  const isShort = here < (starts === "when-full" ? seats : players.length);
  return [
    seat === 0 && isShort && here >= fewest && h("button", start, "Start with those here"),
    ready ? h("button", toggle, "I am not ready") : h("button.primary", toggle, "I am ready"),
  ];
}

/** @param {Roster} roster @param {number} fewest The players that the game needs. @param {string | null} problem */
export function readyBar(roster, fewest, problem) {
  return h(
    "footer.ready-bar",
    problem && h("p.problem", { role: "alert" }, problem),
    h(".awaited", { role: "status" }, h("h2", roster.text), h("p.muted", advice(roster, fewest))),
    h(".row", buttons(roster, fewest)),
  );
}
