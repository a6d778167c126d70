// One game's standings, with the chart that they are the key to.

import { counted, h, range } from "../dom.js";
import { store, stored } from "../tab-storage.js";
import { LINE_STYLES, ratingChart, swatch } from "./chart.js";
import { namesakeMark, ratingWords } from "./words.js";

/** @import {Reader, Result, Standing} from "./shapes.js" */

/** More lines than this are a tangle, until the reader asks for them. */
const FOLLOWED_IN_A_CROWD = 4;

/**
 * The fingerprint that has each line style: the reader's choice, or else themselves and the leaders.
 * @param {string} game @param {Standing[]} standings @param {string | null} you
 * @returns {(string | null)[]}
 */
function followedIn(game, standings, you) {
  const keys = standings.map(({ fingerprint }) => fingerprint);
  const yoursFirst = keys.toSorted((one, other) => Number(other === you) - Number(one === you));
  const usual = keys.length > LINE_STYLES ? yoursFirst.slice(0, FOLLOWED_IN_A_CROWD) : yoursFirst;
  const chosen = stored(`followed-${game}`) ?? usual;
  return range(LINE_STYLES).map((style) => (keys.includes(chosen[style]) ? chosen[style] : null));
}

/** @param {string} game @param {Result} result @param {Reader} reader */
export function standingsPanel(game, result, { you, titleOf, redraw }) {
  const standings = result.standings.filter((each) => each.game === game);
  const games = result.games.filter((each) => each.game === game);
  const followed = followedIn(game, standings, you);

  /** With every style taken, the last is given up. @param {string} key */
  function toggle(key) {
    const [own, free] = [followed.indexOf(key), followed.indexOf(null)];
    store(`followed-${game}`, own >= 0 ? followed.with(own, null) : followed.with(free >= 0 ? free : -1, key));
    redraw();
  }

  /** @param {Standing} player */
  function row(player) {
    const { name, fingerprint, rating } = player;
    const style = followed.indexOf(fingerprint);
    const isNamesake = namesakeMark(player, standings) !== "";
    const who = h(
      "button.follow",
      { "aria-pressed": style >= 0, title: "Follow on the chart", onclick: () => toggle(fingerprint) },
      swatch(style),
      h("strong", h("bdi", name), fingerprint === you && [" ", h("span.tag", "You")]),
      h("span.fingerprint", { is: { namesake: isNamesake } }, fingerprint),
    );
    return h(
      "tr",
      { key: fingerprint, is: { mine: fingerprint === you } },
      // Equal ratings share a place.
      h("td.rank", 1 + standings.findIndex((each) => each.rating === rating)),
      h("th", { scope: "row" }, who),
      h("td", player.games),
      h("td", player.wins),
      h("td.rating", ratingWords(rating)),
    );
  }

  const heads = [[h("span", { "aria-hidden": true }, "#"), h("span.unseen", "Place")], "Player", "Games", "Wins", "Rating"];
  const columns = heads.map((words) => h("th", { scope: "col" }, words));
  const hasNamesakes = standings.some((player) => namesakeMark(player, standings));
  const hasBots = games.some(({ names, ratings }) => names.length > Object.keys(ratings).length);
  const size = `${counted(games.length, "game")}, ${counted(standings.length, "player")}`;
  return h(
    "section.panel.standings",
    { key: `game-${game}`, is: { crowd: standings.length > LINE_STYLES } },
    h("header", h("h2", titleOf(game)), h("span.muted", size)),
    h(
      ".ranking",
      h("table", h("thead", h("tr", columns)), h("tbody", standings.map(row))),
      hasNamesakes && h("small", "Some players share a name. Their fingerprints tell them apart."),
      hasBots && h("small", "A host's bots count as opponents, and have no standing of their own."),
    ),
    h(
      "figure",
      ratingChart(standings, games, followed),
      h("figcaption", h("small", "Rating after each game. Press a player to follow their line.")),
    ),
  );
}
