// The dialog that picks a game and its rules, for this lobby or for the next.

import { open } from "./dialogs.js";
import { h, patch } from "./dom.js";
import { inTileOrder, lookOf } from "./games/looks.js";
import { send } from "./socket.js";
import { upload } from "./uploads.js";

/** @typedef {import("./messages.js").Game} Game */

const WORDS = { change: ["Change the game or its rules", "Change"], again: ["The next game", "Open the lobby"] };

/**
 * @param {"change" | "again"} request
 * @param {Game[]} games
 * @param {string | undefined} current The id of the table's game.
 */
export function chooseGame(request, games, current) {
  const [title, verb] = WORDS[request];
  let chosen = games.find(({ id }) => id === current) ?? games[0];
  const ruleset = h("select", { onchange: forgetFile });
  const house = h("input", { type: "file", accept: ".toml", onchange: offerRulesets });
  const problem = h("p.problem", { role: "alert", hidden: true });

  function offerRulesets() {
    const own = house.files[0]?.name;
    ruleset.replaceChildren();
    patch(
      ruleset,
      own && h("option", { value: "" }, own),
      !own && chosen.id === current && h("option", { value: "" }, "The same as now"),
      chosen.rulesets.map((name) => h("option", name)),
    );
    ruleset.selectedIndex = 0;
  }

  function forgetFile() {
    const name = ruleset.value;
    house.value = "";
    offerRulesets();
    ruleset.value = name;
  }

  /** @param {Game} game */
  function tile(game) {
    const onchange = () => {
      chosen = game;
      offerRulesets();
    };
    return h(
      "label.game-tile",
      h("input", { type: "radio", name: "game", checked: game === chosen, onchange }),
      h(".game-art", { "aria-hidden": true }, lookOf(game.id).poster()),
      h("strong", game.title),
      h("span", `For ${game.players[0]} to ${game.players[1]}.`),
    );
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const [file] = house.files;
    try {
      if (file) await upload("ruleset", file);
    } catch (error) {
      problem.textContent = error instanceof Error ? error.message : String(error);
      problem.hidden = false;
      return;
    }
    send(request, { game: chosen.id, ruleset: file ? true : ruleset.value || null });
    dialog.close();
  }

  const form = h(
    "form",
    { onsubmit: submit },
    h("h2", title),
    h(".game-tiles", { role: "radiogroup", "aria-label": "Game" }, inTileOrder(games).map(tile)),
    h(".fields", h("label.field", h("span", "Ruleset"), ruleset), h("label.field", h("span", "Or your own file"), house)),
    h("p.muted", "Everyone sees the rules in the lobby, and says when they are ready."),
    problem,
    h(".row", h("button.primary", verb), h("button", { type: "button", onclick: () => dialog.close() }, "Cancel")),
  );
  const dialog = h("dialog.choose-game.roomy", { "aria-label": title }, form);
  offerRulesets();
  open(dialog);
}
