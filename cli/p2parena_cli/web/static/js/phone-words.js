// Who runs a phone's seat, in a sign and in words.

import { h, s } from "./dom.js";

/** @typedef {{name: string, bot: boolean, run_by: number | null}} Holder */

const LIST = new Intl.ListFormat("en-GB");

export const phoneSign = () =>
  s(
    "svg.phone-sign",
    { viewBox: "0 0 12 18", "aria-hidden": true },
    s("rect", { x: 1, y: 1, width: 10, height: 16, rx: 2 }),
    s("path", { d: "M4.5 14h3" }),
  );

/** The name of whoever runs this person's seat, if that is someone else. @param {Holder[]} players @param {number} seat */
export function runnerOf(players, seat) {
  const { bot, run_by: runner } = players[seat];
  return bot || runner === null ? null : players[runner].name;
}

/** @param {Holder[]} players @param {number} runner */
export const peopleRunBy = (players, runner) =>
  players.filter(({ bot, run_by }) => !bot && run_by === runner).map(({ name }) => name);

/** A sentence for each computer that runs a seat for someone else. @param {Holder[]} players @param {boolean} [past] */
export function whoRunsWhom(players, past = false) {
  return players.flatMap(({ name }, runner) => {
    const people = peopleRunBy(players, runner);
    if (!people.length) return [];
    const seats = `the ${people.length > 1 ? "seats" : "seat"} of ${LIST.format(people)}`;
    const isMost = 2 * (1 + players.filter(({ run_by }) => run_by === runner).length) > players.length;
    const most = isMost ? ` It ${past ? "held" : "holds"} over half of the seats.` : "";
    return [`${name}'s computer ${past ? "ran" : "runs"} ${seats}, and could see their cards.${most}`];
  });
}

/** @param {string} owner */
export const whatTheOwnerCanDo = (owner) =>
  h(
    "ul.candour",
    h("li", `${owner}'s computer runs your seat, so ${owner} could see your cards or move for you.`),
    h("li", "This page is not encrypted. Anyone who can listen to this Wi-Fi could read or take your seat."),
    h("li", "You can lock your phone at any time. Your seat is kept."),
  );
