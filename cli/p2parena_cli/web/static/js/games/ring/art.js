// A sign for each type of card and each marker, and the dice.

import { h, s } from "../../dom.js";

const SIGNS = {
  mage: "M14 1 17 16 23 19C18 23 6 23 1 19L7 16 10 6ZM12 10 11 12.5 8.8 13 11 14 12 16.5 13 14 15 13 13 12.5Z",
  creature:
    "M12 11C16 11 20 17 19 20S14 21 12 21 6 23 5 20 8 11 12 11ZM8.5 2A2.5 3.7 0 1 0 8.6 2ZM15.5 2A2.5 3.7 0 1 0 15.6 2ZM3 8A2.2 3.2 0 1 0 3.1 8ZM21 8A2.2 3.2 0 1 0 21.1 8Z",
  conjuration: "M4 2H8V5H10V2H14V5H16V2H20V8L18 10V22H14V17A2 2 0 0 0 10 17V22H6V10L4 8Z",
  attack: "M15 1 4 14H11L8 23 20 9H13Z",
  incantation: "M1 4C5 3 9 4 11 6V21C9 19 5 18 1 19ZM23 4C19 3 15 4 13 6V21C15 19 19 18 23 19Z",
  enchantment:
    "M11 2C12 10 14 12 21 13 14 14 12 16 11 24 10 16 8 14 1 13 8 12 10 10 11 2ZM19 1 20 4 23 5 20 6 19 9 18 6 15 5 18 4Z",
  equipment: "M22 2 21 7 11.5 16 14 18.5 12.5 20 9.5 17 4.5 22 2 19.5 7 14.5 4 11.5 5.5 10 8 12.5 17 3Z",
  guard: "M12 1 21 4V12C21 17 17 21 12 23 7 21 3 17 3 12V4Z",
  initiative: "M4 1H7V3H22L17 9 22 15H7V23H4Z",
  life: "M12 22C4 16 1 12 1 8A6 6 0 0 1 12 5 6 6 0 0 1 23 8C23 12 20 16 12 22Z",
  flying: "M23 2C23 8 20 11 16 12L20 13C18 16 15 17 12 17L15 19C11 22 5 22 1 21 3 9 11 4 23 2Z",
  ailment: "M12 1C16 7 20 11 20 15A8 8 0 0 1 4 15C4 11 8 7 12 1Z",
  mana: "M12 1 21 12 12 23 3 12Z",
};

export const shape = (name, transform) => s("path.shape", { d: SIGNS[name], transform });

export const icon = (name, words) =>
  s(
    `svg.icon.icon-${name}`,
    { viewBox: "0 0 24 24", role: "img", "aria-label": words, "aria-hidden": !words },
    words && s("title", words),
    shape(name),
  );

export function die([normal, critical]) {
  const words = critical ? `${critical} critical` : `${normal}`;
  return h(
    "span.die",
    { is: { critical, blank: !normal && !critical }, role: "img", "aria-label": words, title: words },
    critical ? `${critical}!` : normal,
  );
}

export const d12 = (roll) => h("span.die.twelve", { title: "The twelve-sided die" }, roll);
