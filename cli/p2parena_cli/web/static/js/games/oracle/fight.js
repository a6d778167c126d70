// One attack in the middle of the table: its cards, its answer, and what came of it.

import { capital, h } from "../../dom.js";
import { card } from "./cards.js";
import { showCards } from "./closer.js";

/** @import {GameEvent, Ruleset, View} from "./shapes.js" */

/** The damage that these cards deal even if they are blocked. @param {(string | null)[]} faces @param {Ruleset} ruleset */
export const piercing = (faces, ruleset) =>
  faces.reduce((sum, face) => sum + ((face?.endsWith("*") && ruleset.spells[face.slice(0, -1)].attack.pierce) || 0), 0);

/** @param {string} title @param {(string | null)[]} faces @param {View} view */
export const pile = (title, faces, view) =>
  h(
    "button.pile",
    { key: title, vars: { count: faces.length }, onclick: () => showCards(title, faces, view.spells) },
    faces.map((face, place) => card(face, view.spells, { key: face ?? place })),
  );

/** @param {GameEvent} attack @param {GameEvent[]} after @returns {{tone: string, headline: string, notes: unknown[]}} */
function verdict(attack, after) {
  /** @param {string} cause */
  const damage = (cause) => after.find((event) => event.kind === "damage" && event.cause === cause);
  const blocked = after.some(({ kind }) => kind === "block");
  const [blow, back] = [damage(blocked ? "pierce" : "attack"), damage("reflect")];
  const notes = [
    blocked && blow && "Through the block",
    blow?.absorbed && `Shield stops ${blow.absorbed}`,
    back && `${back.amount} damage back`,
  ].filter(Boolean);
  if (!blow) return { tone: blocked ? "blocked" : "coming", headline: blocked ? "Blocked" : `${attack.damage} damage`, notes };
  if (!blow.amount) return { tone: "blocked", headline: "Shielded", notes };
  return { tone: "landed", headline: blow.life ? `${blow.amount} damage` : "KILL!", notes };
}

/** @param {GameEvent[]} events The attack, and all that has happened since. @param {View} view */
export function fight([attack, ...after], view) {
  /** @param {number} seat */
  const name = (seat) => h("bdi", seat === view.seat ? "You" : view.players[seat].name);
  const block = after.find(({ kind }) => kind === "block");
  const { tone, headline, notes } = verdict(attack, after);
  /** @type {string[]} */
  const faces = [...attack.faces, ...(block?.faces ?? [])];
  const spells = faces.map((face) => view.spells[face]).filter(Boolean);
  return [
    pile("The attack", attack.faces, view),
    h(
      `.clash.${tone}`,
      h("span.sides", name(attack.seat), h("span", { role: "img", "aria-label": "attacks" }, "→"), name(attack.target)),
      h("strong", headline),
      h("span", notes.join(" · ") || `${capital(attack.combination)}, value ${attack.value}`),
    ),
    block && pile("The block", block.faces, view),
    spells.length > 0 && h("p.cast", spells.map((spell) => h("span", spellWords(spell)))),
  ];
}

/** @param {{name: string, text: string}} spell */
export const spellWords = ({ name, text }) => [h("b", name), ` ${text} `];
