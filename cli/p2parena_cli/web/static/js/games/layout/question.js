// The open question, with the options that the picks leave. Only a button here makes a move.

import { h } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { newMenu } from "../../menu.js";

/** @import {Picks} from "./picks.js" */
/** @import {Ask, Table} from "./shapes.js" */

const TAKE_BACK = "Take back the picks";

/** The last steps that the picks have settled, which no button needs to repeat. @param {Ask} ask @param {Picks} picks */
function settledSteps(ask, { count, remaining }) {
  const labels = remaining.map((index) => ask.options[index].steps);
  /** @param {number} back */
  const isShared = (back) => labels.every((steps) => steps.length > back && steps.at(-back) === labels[0].at(-back));
  let length = 0;
  while (count > 0 && labels.length > 1 && isShared(length + 1)) length += 1;
  return labels[0].slice(labels[0].length - length);
}

/** @param {Table} table */
export function newQuestion(table) {
  const menu = newMenu(table);

  /** @param {Ask} ask @param {Picks} picks */
  function open(ask, picks) {
    const end = -settledSteps(ask, picks).length || undefined;
    const offered = picks.remaining.map((index) => ({ ...ask.options[index], steps: ask.options[index].steps.slice(0, end), index }));
    menu.open(ask.id, offered);
  }

  /** @param {boolean} on */
  function list(on) {
    remember("layout-listed", on);
    table.redraw();
  }

  /** @param {Ask} ask @param {Picks} picks */
  function answers(ask, { remaining, canReachAll }) {
    if (remaining.length === 1) {
      const [index] = remaining;
      const properties = { key: "commit", "data-first": true, onclick: () => table.choose(index) };
      return h("button.primary.laid-commit", properties, ask.options[index].steps.join(" "));
    }
    if (!canReachAll) return menu.draw();
    // The table is the quicker way to any of these, and a menu of hundreds would crowd it out.
    const isListed = Boolean(recall("layout-listed"));
    const words = isListed ? "Hide the list" : `List ${remaining.length} options`;
    const toggle = h("button.quiet", { key: "list", "aria-expanded": isListed, onclick: () => list(!isListed) }, words);
    return [toggle, isListed && menu.draw()];
  }

  /** @param {Ask} ask @param {Picks} picks */
  function progress(ask, picks) {
    const { count, remaining, canReachAll, hasItems } = picks;
    if (count === 0) return canReachAll ? "Pick on the table." : hasItems && remaining.length > 1 && "Pick on the table, or choose here.";
    if (remaining.length === 1) return h("span.unseen", "One option is left. Nothing is played yet.");
    if (canReachAll) return `${count} picked. Pick more.`;
    const settled = settledSteps(ask, picks).join(" ");
    return settled ? `Now choose: … ${settled}.` : `${count} picked. Now choose.`;
  }

  /** @param {Ask} ask @param {Picks} picks */
  function draw(ask, picks) {
    open(ask, picks);
    const clear = () => {
      picks.clear();
      table.redraw();
    };
    return h(
      "section.laid-question",
      { "aria-label": "Your move" },
      h(".laid-asked", h("h2", ask.text), h("p.muted", { role: "status" }, progress(ask, picks))),
      picks.count > 0 && h("button.quiet.laid-clear", { key: "clear", "aria-label": TAKE_BACK, title: TAKE_BACK, onclick: clear }, "×"),
      answers(ask, picks),
    );
  }

  return { draw, open, menu };
}
