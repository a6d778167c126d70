// Who won, and any titles that the game gives.

import { avatar, capital, h, patch } from "./dom.js";

const LONG_HEADLINE = 40;
const MAX_IN_A_HEADLINE = 3;

export function titles(given, names) {
  const holder = (seat) => h("span.holder", avatar(names[seat], seat), names[seat]);
  const title = ([key, seats]) =>
    h(
      "li",
      h("small", capital(key.replaceAll("_", " "))),
      seats.length ? seats.map(holder) : h("span.muted", "Nobody"),
    );
  return given && h("ul.titles", Object.entries(given).map(title));
}

export function findings(given) {
  const finding = ({ proved, text }) => h("li", { is: { proved } }, text);
  return Array.isArray(given) && given.length > 0 && h("ul.findings", given.map(finding));
}

/** Puts a look's own account of who won and why into the ending, if there is one among these nodes. */
export function withOutcome(nodes, look, state) {
  const place = [nodes].flat().find((node) => node?.matches?.(".ending"))?.querySelector(".outcome");
  if (place && state.view) patch(place, look.outcome?.(state));
  return nodes;
}

export function ending({ result, start }, ...actions) {
  const won = result.winners.includes(start.seat);
  const isCrowd = result.winners.length > MAX_IN_A_HEADLINE;
  const headline = isCrowd ? `${result.winners.length} players share the win.` : won && result.winners.length === 1 ? "You win!" : result.text;
  return h(
    "section.ending",
    { is: { won, early: result.status !== "finished", wordy: headline.length > LONG_HEADLINE }, role: "status" },
    h("h2", headline),
    h(".account", { tabindex: 0 }, isCrowd && h("p", result.text), h(".outcome"), titles(result.details.titles, start.names), findings(result.findings)),
    h(".row", actions),
  );
}
