// How each player stands with the table, in a shape and in words.

import { h } from "./dom.js";
import { phoneSign, runnerOf } from "./phone-words.js";
import { secondsLeft } from "./waits.js";

const REMOVED = { silent: "Dropped", resigned: "Resigned", cheated: "Cheated" };
const LIST = new Intl.ListFormat("en-GB");

export function presence({ waiting, story, behind, result, replaying, phase, start }, seat) {
  const runner = start && runnerOf(start.players, seat);
  const whose = runner ? `On a phone, run by ${runner}'s computer` : "";
  const removal = story.removals.find((each) => each.seat === seat);
  const badge = (state, words, spelt) => {
    const label = [words, whose].filter(Boolean).join(". ");
    return h(`span.presence.${state}`, { title: label, role: "img", "aria-label": label }, spelt && words, runner && phoneSign());
  };
  if (removal?.eliminated && removal.why !== "cheated") return badge("eliminated", "Eliminated", true);
  if (removal) return badge("removed", REMOVED[removal.why], true);
  if (replaying || (result && phase?.phase !== "game")) return runner ? badge("gone-home", "") : null;
  if (waiting?.unreachable.includes(seat)) return badge("away", "Offline", true);
  return !behind && waiting?.deciding.includes(seat)
    ? badge("thinking", "Connected, and deciding")
    : badge("here", "Connected");
}

/** A countdown is put into words here, because the message's own text says what was left when it was sent. */
export function waitingWords({ text, seconds, majority, unreachable, blocking, asks, at }, { names, seat: mine }) {
  if (!seconds || !majority) return text;
  const listed = (seats) => LIST.format(seats.map((seat) => (seat === mine ? "you" : names[seat])));
  const left = secondsLeft(seconds, at);
  const away = unreachable.length ? `Cannot reach ${listed(unreachable)}. ` : "";
  if (asks) return `${away}Waiting for ${listed(blocking)}. The players are asked what to do in ${left} s.`;
  return `${away}Waiting for ${listed(blocking)}, for up to ${left} s.`;
}
