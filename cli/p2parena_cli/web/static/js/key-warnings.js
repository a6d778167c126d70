// The warning that a known name has come with another key. In the chat alone, a small screen would hide it.

import { h } from "./dom.js";
import { store, stored } from "./tab-storage.js";
import { inLobby } from "./table-state.js";

/**
 * Each stays until it is dismissed or that player has gone, even if the game starts meanwhile.
 * @param {import("./table-state.js").TableState} state
 * @param {() => void} redraw
 */
export function keyWarnings(state, redraw) {
  const players = (inLobby(state) ? state.roster : state.start)?.players ?? [];
  /** @type {string[]} */
  const dismissed = stored("dismissed-keys") ?? [];
  /** @param {string} text */
  const holds = (text) => !dismissed.includes(text) && players.some(({ fingerprint }) => text.includes(fingerprint));
  return [...new Set(state.otherKeys)].filter(holds).map((text) => {
    const dismiss = () => {
      store("dismissed-keys", [...dismissed, text]);
      redraw();
    };
    return h(
      "section.strip.other-key",
      { key: text, role: "alert" },
      h("p.words", h("strong", "Check who this is. "), text),
      h("button", { onclick: dismiss }, "Dismiss"),
    );
  });
}
