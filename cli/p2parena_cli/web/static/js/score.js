// The evening's score.

import { counted, h } from "./dom.js";

/**
 * @param {import("./messages.js").Score} score
 * @param {string | undefined} outcome That of the last game, if it is out of sight.
 */
export function scoreCard({ games, standings }, outcome) {
  const most = standings[0]?.wins;
  const rows = standings.map((each) =>
    h(
      "tr",
      { is: { leading: each.wins > 0 && each.wins === most } },
      h("th", { scope: "row" }, h("bdi", each.name), each.bot && h("small", " bot")),
      h("td", each.wins),
      h("td.muted", each.games),
    ),
  );
  const heads = [`After ${counted(games, "game")}`, "Won", "Played"].map((words) => h("th", { scope: "col" }, words));
  return h(
    "section.score",
    // A long one scrolls, which a keyboard can do only from inside it.
    { tabindex: 0, "aria-label": "This evening" },
    h("h2", "This evening"),
    outcome && h("p.muted", `Last game: ${outcome}`),
    h("table", h("thead", h("tr", heads)), h("tbody", rows)),
  );
}
