// A table that is filling up.

import { chooseGame } from "./choose-game.js";
import { showRules } from "./dialogs.js";
import { counted, h } from "./dom.js";
import { invitationCard } from "./invitation.js";
import { seatsPanel } from "./lobby-seats.js";
import { readyBar } from "./lobby-ready.js";
import { termsPanel } from "./lobby-terms.js";
import { send } from "./socket.js";

export function lobby(state, games, pickDeck) {
  const { roster, phase, game } = state;
  if (phase?.phase === "returning") return h("section.lobby.bare", h("h2", "Returning to your seat…"));
  if (!roster || !game) {
    return h("section.lobby.bare", h("h2", state.alert?.code ? "Waiting for the next game" : "Setting the table…"));
  }
  const installed = games.find(({ id }) => id === roster.game);
  const seated = roster.seat !== null;
  const hosting = seated ? roster.seat === 0 : Boolean(state.lobby);
  const code = hosting ? state.lobby?.code : roster.code;
  const missing = roster.seats - roster.players.length;
  const awaited = missing ? `Waiting for ${counted(missing, "more player")}.` : "Setting the table…";
  const change = () => chooseGame("change", games, roster.game);
  const actions = [
    h("button", { key: "rules", onclick: () => showRules(game) }, "Read these rules"),
    seated && hosting && h("button", { key: "change", onclick: change }, "Change game or rules"),
    seated && installed?.decks && h("button", { key: "deck", onclick: pickDeck }, "Pick a deck"),
    seated &&
      installed?.decks &&
      h("button.quiet", { key: "no-deck", onclick: () => send("deck", { upload: false }) }, "Bring no deck"),
  ];
  return h(
    "section.lobby",
    code && invitationCard({ code, addresses: hosting ? state.lobby.addresses : [] }, "Tell your friends this invite code."),
    h(".lobby-panels", seatsPanel(() => state.roster), termsPanel(roster, game.title, actions)),
    readyBar({ ...roster, text: roster.text || awaited }, installed?.players[0] ?? 2, state.problem),
  );
}
