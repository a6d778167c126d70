// Who won, and any titles that the game gives.

import { avatar, capital, h } from "./dom.js";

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

export function ending({ result, start }, ...actions) {
  const won = result.winners.includes(start.seat);
  const headline = won && result.winners.length === 1 ? "You win!" : result.text;
  return h(
    "section.ending",
    { is: { won, early: result.status !== "finished" }, role: "status" },
    h("h2", headline),
    titles(result.details.titles, start.names),
    findings(result.findings),
    h(".row", actions),
  );
}
