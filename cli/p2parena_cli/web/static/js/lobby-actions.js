// The buttons under a lobby's rules.

import { chooseGame } from "./choose-game.js";
import { showRules } from "./dialogs.js";
import { h } from "./dom.js";
import { send } from "./socket.js";
import { upload } from "./uploads.js";

/**
 * A hidden file input. It must stay in the page while the lobby is redrawn.
 * @param {(problem: string) => void} refuse
 * @returns {HTMLInputElement}
 */
export function deckPicker(refuse) {
  const input = h("input", { type: "file", hidden: true, onchange: sendDeck });
  async function sendDeck() {
    try {
      await upload("deck", input.files[0]);
      send("deck", { upload: true });
    } catch (error) {
      refuse(error instanceof Error ? error.message : String(error));
    }
    input.value = "";
  }
  return input;
}

/**
 * @param {import("./messages.js").Roster} roster
 * @param {{decks: boolean}} rules The table's `game` message.
 * @param {import("./messages.js").Game[]} games
 * @param {HTMLInputElement} picker
 */
export function lobbyActions({ seat, game }, rules, games, picker) {
  const decks = [
    h("button", { key: "deck", onclick: () => picker.click() }, "Pick a deck"),
    h("button.quiet", { key: "no-deck", onclick: () => send("deck", { upload: false }) }, "Bring no deck"),
  ];
  return [
    h("button", { key: "rules", onclick: () => showRules(rules) }, "Read these rules"),
    seat === 0 && h("button", { key: "change", onclick: () => chooseGame("change", games, game) }, "Change game or rules"),
    seat !== null && rules.decks && decks,
  ];
}
