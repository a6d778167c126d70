// The league of the player's own finished games.

import { counted, h, patch } from "../dom.js";
import { idOf } from "../listed-games.js";
import { send } from "../socket.js";
import { countedPanel, leftOutPanel } from "./game-lists.js";
import { standingsPanel } from "./standings.js";
import { nothingCounts, switches } from "./switches.js";

/** @import {League, Reader, Result} from "./shapes.js" */

const RATING =
  "A rating (openskill's Plackett-Luce) starts at 0 and rises with wins and with certainty, " +
  "and games count in the order of their claimed dates.";

/** Where the reader left for a replay, so that they come back to the same place. @type {{top: number, id: string} | null} */
let leftAt = null;

/** @param {League | null} league */
function progress(league) {
  const words = league ? `${league.done} of ${counted(league.files, "transcript")} verified` : "Looking for your games…";
  return h(
    "section.panel.waiting",
    { key: "progress" },
    h("h2", "Checking your games"),
    h("progress", { "aria-label": "Transcripts verified", max: league?.files || 1, value: league?.done }),
    h("p", words),
    h("p.muted", "Every move of every game is checked. It goes on if you go back to the start page."),
  );
}

/** @param {Result} result @param {Reader} reader */
function results(result, reader) {
  const games = [...new Set(result.standings.map(({ game }) => game))];
  return [
    games.length ? games.map((game) => standingsPanel(game, result, reader)) : nothingCounts(result),
    h(".game-lists", countedPanel(result, reader), leftOutPanel(result, reader)),
  ];
}

/** @param {{games: import("../messages.js").Game[], fingerprint: string | null}} room */
export function leagueRoom({ games, fingerprint }) {
  const node = h("main.league");
  /** @type {League | null} */
  let league = null;
  /** @type {{type: string, message?: string} | null} An `opening` or a `failure`. */
  let status = null;
  let isNew = true;
  /** @type {Reader} */
  const reader = {
    you: fingerprint,
    titleOf: (id) => games.find((game) => game.id === id)?.title ?? id,
    replay(game) {
      leftAt = { top: scrollY, id: idOf(game) };
      send("replay", { table: idOf(game) });
    },
    redraw: draw,
  };

  function leave() {
    leftAt = null;
    send("leave");
  }

  function statusLine() {
    if (!status) return null;
    // Asking for the league again stops a replay that is being opened, and tries again after a failure.
    const afterFailure = league?.result ? "Dismiss" : "Try again";
    const again = h("button", { onclick: () => send("league") }, status.message ? afterFailure : "Cancel");
    return h(status.message ? "p.failed" : "p.busy", status.message ?? "Opening the replay…", again);
  }

  function draw() {
    document.title = "League · p2parena";
    patch(
      node,
      h("header", h("h1", "League"), h("button", { onclick: leave }, "Start page"), h("p.muted", RATING)),
      h(".switches", switches(league)),
      league?.result ? results(league.result, reader) : !status && progress(league),
      h(".start-status", { role: "status" }, statusLine()),
    );
    if (!isNew || !league) return;
    scrollTo(0, leftAt?.top ?? 0);
    if (leftAt) node.querySelector(`[data-key="${CSS.escape(leftAt.id)}"] button`)?.focus({ preventScroll: true });
    [isNew, leftAt] = [false, null];
  }

  /** @param {{type: "league"} & League | {type: "opening" | "failure", message?: string}} message */
  function receive(message) {
    if (message.type === "league") [league, status] = [message, null];
    else if (["opening", "failure"].includes(message.type)) status = message;
  }

  return { node, receive, draw };
}
