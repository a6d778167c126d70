// What the Leave button asks before it gives up a seat or closes a lobby.

import { confirm } from "./dialogs.js";
import { send } from "./socket.js";
import { hostsGuests, inLobby } from "./table-state.js";

/** @import {TableState} from "./table-state.js" */

/** @param {boolean} isPlaying */
function askOnAPhone(isPlaying) {
  const pause = "To take a break, just lock your phone: your seat is kept.";
  confirm("Leave the table?", isPlaying ? `${pause} If you leave, you resign this game.` : pause, [
    ["button.primary", "Stay"],
    ["button.danger", isPlaying ? "Resign and leave" : "Leave", () => send("leave")],
  ]);
}

/** @param {TableState & {stake?: {resumable?: boolean, warning?: string}}} state */
export function askAboutLeaving(state) {
  const { resumable, warning } = state.stake ?? {};
  if (state.phone) return askOnAPhone(Boolean(resumable));
  if (hostsGuests(state)) {
    return confirm("Close the lobby?", "You are the host, so this lobby closes for everyone in it.", [
      ["button.primary", "Stay"],
      ["button", "Close it and leave", () => send("leave")],
    ]);
  }
  const hasPhones = state.phones?.phones.length;
  if (hasPhones && !state.failure && !warning) {
    return confirm("Leave the table?", "The phones that play through this computer leave with you.", [
      ["button.primary", "Stay"],
      ["button", "Leave anyway", () => send("leave")],
    ]);
  }
  if (state.failure || inLobby(state) || !(resumable || warning)) return send("leave");
  if (!resumable) {
    return confirm("Leave the table?", warning, [
      ["button.primary", "Stay and watch"],
      ["button", "Leave anyway", () => send("leave")],
    ]);
  }
  confirm("Leave the table?", `A game that you leave is saved, and you can resume it. ${warning}`, [
    ["button.primary", "Keep playing"],
    ["button", "Save and leave", () => send("leave")],
    ["button.danger", "Resign", () => send("resign")],
  ]);
}
