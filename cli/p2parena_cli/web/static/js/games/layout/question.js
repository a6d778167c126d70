// The open question, with the options that the picks leave. Only a button here makes a move.

import { h } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { newMenu } from "../../menu.js";

/** @import {Picks} from "./picks.js" */
/** @import {Ask, Table} from "./shapes.js" */

/** @param {Table} table */
export function newQuestion(table) {
  const menu = newMenu(table);

  /** @param {Ask} ask @param {Picks} picks */
  function open(ask, picks) {
    menu.open(
      ask.id,
      picks.remaining.map((index) => ({ ...ask.options[index], index })),
    );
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

  /** @param {Picks} picks */
  function progress({ count, remaining, canReachAll, hasItems }) {
    if (count === 0) return canReachAll ? "Pick on the table." : hasItems && remaining.length > 1 && "Pick on the table, or choose here.";
    if (remaining.length === 1) return "Nothing is played yet.";
    return `${count} picked. ${canReachAll ? "Pick more." : "Now choose."}`;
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
      h(".laid-asked", h("h2", ask.text), h("p.muted", { role: "status" }, progress(picks))),
      picks.count > 0 && h("button.quiet", { key: "clear", onclick: clear }, "Take back"),
      answers(ask, picks),
    );
  }

  return { draw, open, menu };
}
