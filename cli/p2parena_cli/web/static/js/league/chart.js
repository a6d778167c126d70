// Ratings over the games. A line that is followed has a colour, a dash and its name. The rest are faint.

import { counted, h, range, s } from "../dom.js";
import { named, namesakeMark, ratingWords } from "./words.js";

/** @import {Counted, Standing} from "./shapes.js" */

/** As in league-chart.css. */
export const LINE_STYLES = 6;
const MOST_GAMES_WITH_DOTS = 24;
const TICKS = 5;
/** The height of a name, in hundredths of the chart's. */
const LABEL_HEIGHT = 8;

/** A piece of a line, to stand beside its player's name. @param {number} style Below 0 if it is not followed. */
export const swatch = (style) =>
  s("svg.swatch", { "data-style": style, "aria-hidden": true }, s("path", { d: "M0 6H26" }));

/** A round distance between ticks. @param {number} span */
function tickStep(span) {
  const power = 10 ** Math.floor(Math.log10(span / TICKS));
  return power * ([1, 2, 5].find((each) => each * power * TICKS >= span) ?? 10);
}

/** Moves these rising heights as little as keeps their names apart. @param {number[]} heights */
function spread(heights) {
  const places = [...heights];
  for (let at = 1; at < places.length; at++) places[at] = Math.max(places[at], places[at - 1] + LABEL_HEIGHT);
  for (let at = places.length - 1; at >= 0; at--) {
    places[at] = Math.min(places[at], at + 1 < places.length ? places[at + 1] - LABEL_HEIGHT : 100);
  }
  return places;
}

/**
 * @param {Standing[]} standings Of one game, the best first.
 * @param {Counted[]} games
 * @param {(string | null)[]} followed The fingerprint that has each style.
 */
export function ratingChart(standings, games, followed) {
  const ratings = games.flatMap((game) => Object.values(game.ratings));
  const least = ratings.reduce((one, other) => Math.min(one, other), 0);
  const most = ratings.reduce((one, other) => Math.max(one, other), 1);
  const step = tickStep(most - least);
  const [bottom, top] = [Math.floor(least / step), Math.ceil(most / step)];
  const levels = range(top - bottom + 1).map((index) => Number(((bottom + index) * step).toFixed(2)));
  const stride = Math.max(1, tickStep(games.length));
  const numbers = range(Math.floor(games.length / stride) + 1).map((index) => index * stride);
  /** @param {number} number */
  const x = (number) => (100 * number) / games.length;
  /** @param {number} rating */
  const y = (rating) => (100 * (top - rating / step)) / (top - bottom);

  /** @param {Standing} player */
  const played = ({ fingerprint }) =>
    games.flatMap((game, index) => (fingerprint in game.ratings ? [[index + 1, game.ratings[fingerprint]]] : []));
  /** It is level through the games that the player missed. @param {Standing} player */
  function line(player) {
    const steps = played(player).map(([number, rating], index) => {
      const before = x(number - 1);
      return `${index ? `H${before}` : `M${before} ${y(0)}`}L${x(number)} ${y(rating)}`;
    });
    return s("path", { key: player.fingerprint, d: `${steps.join("")}H100`, "data-style": styleOf(player) });
  }
  /** @param {Standing} player */
  const dots = (player) =>
    played(player).map(([number, rating]) =>
      s("circle", { cx: `${x(number)}%`, cy: `${y(rating)}%`, r: 3.5, "data-style": styleOf(player) }),
    );
  /** @param {Standing} player */
  const styleOf = (player) => followed.indexOf(player.fingerprint);

  const shown = standings.filter((player) => styleOf(player) >= 0);
  const places = spread(shown.map(({ rating }) => y(rating)));
  /** @param {Standing} player @param {number} index */
  const leader = (player, index) =>
    s("line", { x1: 3, y1: `${y(player.rating)}%`, x2: 16, y2: `${places[index]}%`, "data-style": styleOf(player) });
  /** @param {Standing} player @param {number} index */
  const label = (player, index) =>
    h(
      "span.line-name",
      { vars: { at: `${places[index]}%` }, "data-style": styleOf(player) },
      named(player.name, namesakeMark(player, standings)),
    );
  const ends = shown.map(({ name, rating }) => `${name} ends at ${ratingWords(rating)}.`);
  return h(
    ".rating-chart",
    { role: "img", "aria-label": `Ratings over ${counted(games.length, "game")}. ${ends.join(" ")}` },
    h(
      ".levels",
      levels.map((level) => h("span", { vars: { at: `${y(level)}%` } }, String(level).replace("-", "−"))),
    ),
    s(
      "svg.area",
      { "data-crowded": games.length > MOST_GAMES_WITH_DOTS },
      levels.map((level) => s("line", { is: { zero: !level }, x2: "100%", y1: `${y(level)}%`, y2: `${y(level)}%` })),
      s(
        "svg.curves",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        standings.filter((each) => styleOf(each) < 0).map(line),
        shown.toSorted((one, other) => styleOf(other) - styleOf(one)).map(line),
      ),
      games.length <= MOST_GAMES_WITH_DOTS && shown.map(dots),
    ),
    h(".line-names", s("svg", shown.map(leader)), shown.map(label)),
    h(
      ".numbers",
      numbers.map((number) => h("span", { vars: { at: `${x(number)}%` } }, number || "Start")),
    ),
  );
}
