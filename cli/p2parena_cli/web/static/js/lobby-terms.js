// What a lobby is to play, in plain words.

import { h } from "./dom.js";
import { lookOf } from "./games/looks.js";

/** @param {number} seconds */
function duration(seconds) {
  return seconds >= 120 && seconds % 60 === 0 ? `${seconds / 60} minutes` : `${seconds} s`;
}

/** @param {import("./messages.js").Roster} roster @param {string} title @param {unknown[]} actions */
export function termsPanel({ game, mode, grace, turn_limit: limit, changes }, title, actions) {
  const away =
    mode === "friendly"
      ? [
          h("strong", "A friendly table. "),
          `If someone is away for ${duration(grace)}, the others are asked whether to play on or wait.`,
        ]
      : [h("strong", "A strict table. "), `Whoever is away for ${duration(grace)} is dropped, and nobody is asked.`];
  const rules = changes.length
    ? h(
        ".changes",
        h("h3", "Not the standard rules"),
        h(
          "ul",
          { tabindex: 0, "aria-label": "How the rules differ" },
          changes.map((change) => h("li", change)),
        ),
      )
    : h("p", h("strong", "The standard rules."));
  return h(
    "section.panel.terms",
    h(".game-art", { key: game, "aria-hidden": true }, lookOf(game).poster()),
    h("h2", title),
    rules,
    h("p", away),
    h("p", limit ? `A decision may take ${duration(limit)}.` : "Thinking is not timed."),
    h(".row", actions),
  );
}
