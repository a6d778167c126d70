// The strip above a board that teaches: a lesson on a new kind of decision, or the move that a bot would make.

import { h } from "./dom.js";
import { dismissLesson, isDue, stopExplaining } from "./lessons.js";
import { recall, remember } from "./memory.js";
import { send } from "./socket.js";

/** @import {Lesson} from "./lessons.js" */
/** @typedef {{id: number, option: number, text: string}} Suggestion */

/** @param {() => void} redraw */
export function newCoach(redraw) {
  /** The question about which this page awaits a suggestion. @type {number | null} */
  let asked = null;

  /** @param {() => void} action */
  const thenRedraw = (action) => () => {
    action();
    redraw();
  };

  /** @param {string} words @param {() => void} action */
  const dismiss = (words, action) =>
    h("button.quiet.dismiss", { "aria-label": words, title: words, onclick: thenRedraw(action) }, "×");

  /** @param {string} text */
  const suggestion = (text) =>
    h(
      ".suggestion",
      h("p", h("b", "A bot would choose: "), text, h("span.muted", " Nothing is played yet.")),
      dismiss("Hide the suggestion", () => remember("shell-suggestion", null)),
    );

  /** @param {Lesson} lesson */
  const explanation = ({ text }) =>
    h(
      ".lesson",
      h("p", text),
      h("button.quiet.stop", { onclick: thenRedraw(stopExplaining) }, "Stop explaining"),
      dismiss("Got it", dismissLesson),
    );

  return {
    /** @param {{id: number}} ask */
    button(ask) {
      const onclick = thenRedraw(() => {
        asked = ask.id;
        send("suggest", { id: ask.id });
      });
      return h("button.suggest", { onclick, "aria-busy": asked === ask.id }, "Suggest a move");
    },

    /**
     * Returns whether it is what this page awaits. The question may have closed while the bot thought.
     * @param {Suggestion} message
     * @param {{id: number} | null} ask
     */
    accepts({ id, text }, ask) {
      if (id !== asked || id !== ask?.id) return false;
      asked = null;
      dismissLesson();
      remember("shell-suggestion", /[.!?]$/.test(text) ? text : `${text}.`);
      return true;
    },

    giveUp() {
      asked = null;
    },

    /** @param {string} game @param {Lesson | null | undefined} lesson */
    draw(game, lesson) {
      const suggested = recall("shell-suggestion");
      return suggested ? suggestion(suggested) : lesson && isDue(game, lesson) && explanation(lesson);
    },
  };
}
