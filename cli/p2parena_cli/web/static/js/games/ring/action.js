// What has just happened: the latest dice, and the motion that goes with an event.

import { capital, counted, h } from "../../dom.js";
import { float, fly, shake } from "../../motion.js";
import { d12, die, icon } from "./art.js";

export function lastRoll({ story }, { pieces, view }) {
  const matters = ({ source, target }) => [source, target].some((piece) => piece && !pieces.immune(piece.seat));
  const index = story.events.findLastIndex(
    ({ event }) => ["strike", "defense", "dazed"].includes(event.kind) && matters(event),
  );
  if (index < 0) return h(".roll", h("p.muted", view.round ? `Round ${view.round}: ${view.phase}. No dice have been rolled near you.` : ""));
  const { event, text } = story.events[index];
  return h(
    ".roll",
    { key: index },
    h("span.dice", event.dice?.map(die), d12(event.effect ?? event.roll)),
    h("p", text),
  );
}

export function animate(event, stage) {
  const inSight = (selector) => [...stage.querySelectorAll(selector)].find((node) => node.getBoundingClientRect().width);
  const at = (piece) =>
    piece && (inSight(`[data-piece="${piece.id}"]`) ?? inSight(`[data-token="${piece.id}"]`));
  const [source, target] = [at(event.source), at(event.target)];
  switch (event.kind) {
    case "strike":
      fly(h("span.missile", icon("attack")), source, target);
      shake(target);
      return float(target, event.damage ? `−${event.damage}` : "No harm", event.damage ? "harm" : "plain", 300);
    case "cast":
      return fly(
        h("span.missile", icon("enchantment")),
        source,
        target ?? stage.querySelector(`[data-zone="${event.zone}"]`),
      );
    case "damage":
      return float(target, `−${event.amount}`, "harm");
    case "heal":
      return float(target, `+${event.amount}`, "help");
    case "condition":
      return float(target, capital(event.condition), "plain", 700);
    case "defense":
      return event.avoided && float(target, "Dodged", "plain");
    case "shrink":
      return float(inSight(".map, .below"), `The ring loses ${counted(event.columns.length, "column")}`, "plain");
  }
}
