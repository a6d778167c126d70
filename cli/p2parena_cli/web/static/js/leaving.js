// What the Leave button asks before it gives up a seat or closes a lobby.

import { confirm } from "./dialogs.js";
import { send } from "./socket.js";
import { hostsGuests, inLobby } from "./table-state.js";

/** @import {TableState} from "./table-state.js" */

/** @param {TableState & {stake?: {resumable?: boolean, warning?: string}}} state */
export function askAboutLeaving(state) {
  const { resumable, warning } = state.stake ?? {};
  if (hostsGuests(state)) {
    return confirm("Close the lobby?", "You are the host, so this lobby closes for everyone in it.", [
      ["button.primary", "Stay"],
      ["button", "Close it and leave", () => send("leave")],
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
