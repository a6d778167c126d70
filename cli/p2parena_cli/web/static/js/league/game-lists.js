// The games that counted and those that were left out, the latest first. Each leads to its replay.

import { dateWords } from "../dates.js";
import { h } from "../dom.js";
import { idOf } from "../listed-games.js";
import { store, stored } from "../tab-storage.js";
import { named, namesakeMark, ratingWords } from "./words.js";

/** @import {Counted, LeftOut, OwnGame, Reader, Result} from "./shapes.js" */

const SHOWN_AT_FIRST = 10;

/** @type {Record<string, string | undefined>} */
const REASONS = {
  "run-by-another": "A host's bots or phones",
  "house-rules": "House rules",
  unfinished: "No result",
  conflict: "Transcripts disagree",
  invalid: "Invalid",
  unreadable: "Unreadable",
};

/** @param {unknown[]} items */
const withCommas = (items) => items.map((item, index) => [index > 0 && ", ", item]);

/** @param {OwnGame} game @param {Reader} reader @param {...unknown} words */
const entry = (game, { replay }, ...words) =>
  h(
    "li",
    { key: idOf(game) },
    h("button.played", { onclick: () => replay(game) }, h("span.entry", words), h("span.to-replay", "Replay ›")),
  );

/**
 * @template Game
 * @param {string} name @param {string} title @param {Game[]} games The earliest first.
 * @param {(game: Game, index: number) => unknown} item @param {Reader} reader
 */
function listPanel(name, title, games, item, { redraw }) {
  const from = stored(`all-${name}`) ? 0 : Math.max(0, games.length - SHOWN_AT_FIRST);
  const showAll = () => {
    store(`all-${name}`, true);
    redraw();
  };
  const items = games.slice(from).map((game, index) => item(game, from + index));
  return (
    games.length > 0 &&
    h(
      `section.panel.${name}`,
      { key: name },
      h("header", h("h2", title), h("span.muted", games.length)),
      h("ul", items.toReversed()),
      from > 0 && h("button", { onclick: showAll }, `Show all ${games.length}`),
    )
  );
}

/** @param {Result} result @param {Reader} reader */
export function countedPanel({ games, standings }, reader) {
  /** @param {Counted} game @param {number} index */
  function item(game, index) {
    const rivals = standings.filter((each) => each.game === game.game);
    const players = game.names.map((name) => {
      const player = rivals.find((each) => each.name === name && each.fingerprint in game.ratings);
      return () => named(name, player && namesakeMark(player, rivals));
    });
    const winners = game.winners.map((seat) => players[seat]());
    const number = games.slice(0, index + 1).filter((each) => each.game === game.game).length;
    const yours = reader.you === null ? undefined : game.ratings[reader.you];
    return entry(
      game,
      reader,
      h("strong", winners.length ? withCommas(winners) : "Nobody", " won"),
      h("span", `${reader.titleOf(game.game)}, game ${number} · `, game.date ? h("time", dateWords(game.date)) : "No date"),
      h(
        "span",
        withCommas(players.map((player) => player())),
        yours !== undefined && ` · Your rating: ${ratingWords(yours)}`,
      ),
    );
  }
  return listPanel("counted", "Games that counted", games, item, reader);
}

/** @param {Result} result @param {Reader} reader */
export function leftOutPanel({ skipped }, reader) {
  /** @param {LeftOut} game */
  const item = (game) =>
    entry(
      game,
      reader,
      h("strong", REASONS[game.why] ?? game.why),
      h("span.why", game.text),
      h("span", `${reader.titleOf(game.game)} · `, h("time", dateWords(game.saved_at * 1000))),
      h("span", withCommas(game.names.map((name) => named(name)))),
    );
  return listPanel("left-out", "Games left out", skipped, item, reader);
}
