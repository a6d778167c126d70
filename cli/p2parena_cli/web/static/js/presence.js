// How each player stands with the table, in a shape and in words.

import { h } from "./dom.js";

const REMOVED = { silent: "Dropped", resigned: "Resigned", cheated: "Cheated" };

export function presence({ waiting, story, behind, result, replaying }, seat) {
  const removal = story.removals.find((each) => each.seat === seat);
  const badge = (state, words, spelt) =>
    h(`span.presence.${state}`, { title: words, role: "img", "aria-label": words }, spelt && words);
  if (removal) return badge("removed", REMOVED[removal.why], true);
  if (replaying || result) return null;
  if (waiting?.unreachable.includes(seat)) return badge("away", "Offline", true);
  return !behind && waiting?.deciding.includes(seat)
    ? badge("thinking", "Connected, and deciding")
    : badge("here", "Connected");
}

/** The lines of a story, with its events and its removals also by themselves. */
export function newStory(lines = []) {
  const story = { lines: [], events: [], removals: [] };
  for (const line of lines) tell(story, line);
  return story;
}

export function tell(story, message) {
  story.lines.push(message);
  if (message.type === "event") story.events.push(message);
  else if (message.type === "removal") story.removals.push(message);
}
