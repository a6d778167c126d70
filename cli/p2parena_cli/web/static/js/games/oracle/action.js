// What has just happened: the cards in the middle of the table, and the motion that goes with an event.

import { h } from "../../dom.js";
import { float, fly, shake } from "../../motion.js";
import { card } from "./cards.js";
import { fight, piercing, pile } from "./fight.js";

const PLAYS = ["attack", "acquire", "charge", "discard", "fetch", "start"];

export function lastPlay({ story, view }) {
  const index = story.events.findLastIndex(({ event }) => PLAYS.includes(event.kind));
  if (index < 0) return h(".play");
  const { event, text } = story.events[index];
  const since = story.events.slice(index).map((line) => line.event);
  if (event.kind === "attack") return h(".play", { key: index }, fight(since, view));
  const faces = event.kind === "charge" ? [null] : (event.faces ?? (event.face ? [event.face] : []));
  return h(".play", { key: index }, faces.length > 0 && pile("The last play", faces, view), h("p.caption", text));
}

function isPierced(block, story, ruleset) {
  const index = story.events.findLastIndex(({ event }) => event === block);
  const attack = story.events.slice(0, index).findLast(({ event }) => event.kind === "attack");
  return attack && piercing(attack.event.faces, ruleset) > 0;
}

export function animate(event, stage, story, ruleset) {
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
      return isPierced(event, story, ruleset) || float(here, "Blocked", "plain");
    case "heal":
      return event.amount && float(here, `+${event.amount}`, "help", 300);
    case "out":
      return event.killer !== null && float(plate(event.killer), "KILL!", "help", 300);
  }
}
