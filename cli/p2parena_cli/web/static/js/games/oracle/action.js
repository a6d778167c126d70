// What has just happened: the cards in the middle of the table, and the motion that goes with an event.

import { capital, h } from "../../dom.js";
import { float, fly, shake } from "../../motion.js";
import { card } from "./cards.js";

const PLAYS = ["attack", "acquire", "charge", "discard", "fetch", "start"];

function fight([attack, ...after], view) {
  const name = (seat) => (seat === view.seat ? "You" : view.players[seat].name);
  const answer = after.find(({ event }) => ["block", "take", "throw"].includes(event.kind))?.event;
  const { seat, target, combination, damage, faces } = attack.event;
  const pile = (selector, cards) =>
    h(
      selector,
      cards.map((face) => card(face, view.spells, { key: face })),
    );
  const blocked = answer?.kind === "block";
  return [
    pile(".pile", faces),
    h(
      ".clash",
      { is: { blocked, landed: answer && !blocked } },
      h("span", h("bdi", name(seat)), " → ", h("bdi", name(target))),
      h("strong", blocked ? "Blocked" : `${damage} damage`),
      h("span", `${capital(combination)}, value ${attack.event.value}`),
    ),
    blocked && pile(".pile.answer", answer.faces),
  ];
}

export function lastPlay({ story, view }) {
  const index = story.events.findLastIndex(({ event }) => PLAYS.includes(event.kind));
  if (index < 0) return h(".play");
  const { event, text } = story.events[index];
  if (event.kind === "attack") return h(".play", { key: index }, fight(story.events.slice(index), view));
  const faces = event.kind === "charge" ? [null] : (event.faces ?? (event.face ? [event.face] : []));
  return h(
    ".play",
    { key: index },
    faces.length > 0 &&
      h(
        ".pile",
        faces.map((face) => card(face, view.spells)),
      ),
    h("p.caption", text),
  );
}

export function animate(event, stage) {
  const plate = (seat) => stage.querySelector(`[data-seat="${seat}"]`);
  const here = plate(event.seat);
  switch (event.kind) {
    case "attack":
      return event.faces.forEach((face, index) => fly(card(face, {}), here, plate(event.target), index * 70));
    case "acquire":
      return fly(card(event.face, {}), stage.querySelectorAll(".offer")[event.slot], here);
    case "damage":
      shake(here);
      return float(here, event.amount ? `−${event.amount}` : "Shielded", event.amount ? "harm" : "plain");
    case "block":
      return float(here, "Blocked", "plain");
    case "heal":
      return event.amount && float(here, `+${event.amount}`, "help", 300);
    case "out":
      return event.killer !== null && float(plate(event.killer), "KILL!", "help", 300);
  }
}
