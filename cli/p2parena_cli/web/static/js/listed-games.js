// The start page's lists of unfinished and finished games, and the way to their league.

import { dateWords } from "./dates.js";
import { confirm } from "./dialogs.js";
import { h } from "./dom.js";
import { send } from "./socket.js";

/** @typedef {import("./messages.js").SavedGame} SavedGame */
/** @typedef {import("./messages.js").FinishedGame} FinishedGame */

/** @param {{table: string, seat: number | null}} game */
export const idOf = ({ table, seat }) => `${table}-${seat ?? "watched"}`;

/** @param {SavedGame | FinishedGame} game */
const when = (game) => dateWords(game.saved_at * 1000);

const leaguePanel = () =>
  h(
    "section.panel.to-league",
    h("", h("h2", "League"), h("p.muted", "Standings and ratings from your finished games.")),
    h("button", { onclick: () => send("league") }, "Open the league"),
  );

/** @param {SavedGame | FinishedGame} game @param {string} cost */
function putAwayButton(game, cost) {
  const ask = () =>
    confirm("Put this game away?", cost, [
      ["button.primary", "Keep it"],
      ["button", "Put it away", () => send("put-away", { table: idOf(game) })],
    ]);
  return h("button.quiet", { onclick: ask, disabled: "running" in game && game.running }, "Put away");
}

/**
 * @param {{saved: SavedGame[], finished: FinishedGame[]}} listed
 * @param {(id: string) => string} titleOf
 */
export function listedGames({ saved, finished }, titleOf) {
  /** @param {SavedGame} game */
  const unfinished = (game) =>
    h(
      "li",
      { key: idOf(game) },
      h(
        "button.entry",
        { disabled: game.running, onclick: () => send("resume", { table: idOf(game), room: true }) },
        h("strong", `Resume ${titleOf(game.game)} as ${game.names[game.seat]}`),
        h("span", `${game.running ? "Open elsewhere" : when(game)} · ${game.names.join(", ")}`),
      ),
      putAwayButton(game, "It is no longer listed, so you cannot resume it from here. Its files are kept."),
    );
  /** @param {FinishedGame} game */
  const over = (game) =>
    h(
      "li",
      { key: idOf(game) },
      h(
        ".entry",
        h("strong", `${titleOf(game.game)}: ${game.text}`),
        h("span", `${when(game)} · ${game.names.join(", ")}${game.seat === null ? " · You watched" : ""}`),
      ),
      h(
        ".row",
        h("button", { onclick: () => send("replay", { table: idOf(game) }) }, "Replay"),
        h("a.button", { href: `transcript/${idOf(game)}`, download: true }, "Save"),
        putAwayButton(game, "It is no longer listed. Its transcript stays where it is."),
      ),
    );
  return {
    saved: saved.length > 0 && h("section.panel.listed", h("h2", "Unfinished games"), h("ul", saved.map(unfinished))),
    finished: [
      finished.length > 0 &&
        h("section.panel.listed", { key: "listed" }, h("h2", "Finished games"), h("ul", finished.map(over))),
      leaguePanel(),
    ],
  };
}
