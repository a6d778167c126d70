// What a transcript says of its players and its terms.

import { dateWords } from "./dates.js";
import { open } from "./dialogs.js";
import { avatar, capital, h } from "./dom.js";
import { findings } from "./ending.js";

/** @import {Participant, Start} from "./messages.js" */

/**
 * The terms come from `start`, because in a verdict a game's own details can take the same keys.
 * @typedef {Start & {mode: "friendly" | "strict", date: string | null, changes: string[]}} Terms
 */
/** @typedef {{seat: number, why: "silent" | "resigned" | "cheated", eliminated?: boolean}} Removal */
/** @typedef {{status: string, winners: number[], removed: Removal[], findings?: unknown}} Verdict */

const MODES = {
  friendly: "Friendly: the players were asked before anyone who was away was dropped.",
  strict: "Strict: whoever was away for too long was dropped.",
};
const REMOVED = { silent: "Dropped for being away", resigned: "Resigned", cheated: "Removed for cheating" };

/** @param {Terms} terms */
export function termsInBrief({ mode, changes }) {
  return `${capital(mode)} table, ${changes.length ? "house rules" : "standard rules"}.`;
}

/** Whoever the rules had put out already gave nothing up by going. @param {Removal} removal */
function fate({ why, eliminated }) {
  return eliminated && why !== "cheated" ? h("span.tag", "Eliminated") : h("span.tag.harm", REMOVED[why]);
}

/** @param {Participant} player @param {Participant[]} players */
function whoRan({ bot, run_by: runner }, players) {
  if (runner === null) return bot ? "A bot, on its own computer." : "A person, on their own computer.";
  const computer = [h("bdi", players[runner].name), "'s computer, which could see"];
  return bot ? ["A bot, run by ", computer, " its cards."] : ["A person on a phone, run by ", computer, " their cards."];
}

/** @param {Terms} terms @param {Verdict} verdict */
export function showWhoPlayed({ players, mode, date, changes }, verdict) {
  /** @param {Participant} player @param {number} seat */
  const place = (player, seat) =>
    h(
      "li",
      avatar(player.name, seat),
      h(
        "",
        h(
          ".row",
          h("strong", h("bdi", player.name)),
          h("span.fingerprint.muted", player.fingerprint),
          verdict.winners.includes(seat) && h("span.tag.won", "Won"),
          verdict.removed.filter((removal) => removal.seat === seat).map(fate),
        ),
        h("small", whoRan(player, players)),
      ),
    );
  /** @param {string} name @param {unknown} words */
  const term = (name, words) => [h("dt", name), h("dd", words)];
  const isInvalid = verdict.status === "invalid";
  const list = changes.map((change) => h("li", change));
  const dialog = h(
    "dialog.who-played",
    { "aria-label": "Who played" },
    h("header", h("h2", "Who played"), h("button", { onclick: () => dialog.close() }, "Close")),
    h(
      ".shown",
      { tabindex: 0 },
      isInvalid && h("p.harm", "This transcript is invalid. What follows is only what it claims."),
      h("ol", players.map(place)),
      h(
        "dl",
        term("Table", MODES[mode]),
        term("Date", date ? `${dateWords(date)}, by the host's clock.` : "The host gave none."),
        term("Rules", list.length ? ["Not the standard rules:", h("ul", list)] : "The standard rules."),
        !isInvalid && term("Fouls", findings(verdict.findings) || "The rules reported no foul and no skipped audit."),
      ),
    ),
  );
  open(dialog);
}
