// A table that is filling up.

import { counted, h } from "./dom.js";
import { invitationCard } from "./invitation.js";
import { lobbyActions } from "./lobby-actions.js";
import { readyBar } from "./lobby-ready.js";
import { seatsPanel } from "./lobby-seats.js";
import { termsPanel } from "./lobby-terms.js";
import { phonesInTheLobby } from "./phone-panel.js";
import { inLobby } from "./table-state.js";

const bare = (words) => h("section.lobby.bare", h("h2", words));

export function lobby(state, games, picker) {
  const { roster, phase, game } = state;
  if (phase?.phase === "returning") return bare("Returning to your seat…");
  if (!roster || !game || !inLobby(state)) {
    return bare(state.alert?.code ? "Waiting for a game" : "Setting the table…");
  }
  const invite = (!roster.seat && state.lobby) || { code: roster.code, addresses: [] };
  const missing = roster.seats - roster.players.length;
  const text = roster.text || (missing ? `Waiting for ${counted(missing, "more player")}.` : "Setting the table…");
  const { players: [fewest], bots } = games.find(({ id }) => id === roster.game);
  return h(
    "section.lobby",
    invite.code && invitationCard(invite, "Tell your friends this invite code."),
    invite.code && state.invitation && phonesInTheLobby(state.phones),
    h(
      ".lobby-panels",
      seatsPanel(() => state.roster, bots),
      termsPanel(roster, game.title, lobbyActions(roster, game, games, picker)),
    ),
    readyBar({ ...roster, text }, fewest, state.problem),
  );
}
