// Builds a move from clicks. It only ever picks among the options that the rules offered.

import { recall, remember } from "../../memory.js";
import { numbered } from "../../menu.js";
import { focusNextStep } from "./keys.js";
import { bestCombinations, movesPanel } from "./panel.js";

const cardsOf = ({ move }) => move.cards ?? (move.do === "charge" ? [move.card] : []);
const after = (items, current) => items[(items.indexOf(current) + 1) % items.length] ?? null;

export function newDraft({ start, choose, redraw }) {
  let question = null;
  let options = [];
  let picked = new Set();
  let target = null;
  let spell = null;
  let suggested = null;

  const of = (...kinds) => options.filter(({ move }) => kinds.includes(move.do));
  const fits = (option) => cardsOf(option).length === picked.size && cardsOf(option).every((card) => picked.has(card));
  const targets = () => [...new Set(of("attack").map(({ move }) => move.target))];
  const onlyTarget = () => (targets().length === 1 ? targets()[0] : null);
  const pick = (cards, face = null) => ([picked, spell] = [new Set(cards), face]);

  function change(action) {
    suggested = null;
    action();
    remember("rumble", { picked: [...picked], target, spell, suggested });
    redraw();
  }

  /** A click with no detail came from the keyboard. */
  function step(event, action) {
    change(action);
    if (event.detail === 0) focusNextStep();
  }

  function open(ask) {
    if (question === (ask?.id ?? null)) return;
    [question, options] = [ask?.id ?? null, ask ? numbered(ask) : []];
    const kept = ask && recall("rumble");
    pick(kept?.picked, kept?.spell);
    [target, suggested] = [kept?.target ?? onlyTarget(), kept?.suggested ?? null];
  }

  function suggest(index) {
    const option = options[index];
    if (!option) return;
    change(() => {
      pick(cardsOf(option), option.move.face);
      [target, suggested] = [option.move.target ?? onlyTarget(), index];
    });
  }

  function nextCombination() {
    const best = bestCombinations(options);
    if (best.length) change(() => pick(cardsOf(after(best, best.findLast(fits)))));
  }

  const pickCardsOf = (option, event) => step(event, () => pick(fits(option) ? [] : cardsOf(option)));
  const offered = () => of("acquire").map(({ move }) => move.face);

  return {
    open,
    suggest,
    nextCombination,
    nextRival: () => change(() => (target = after(targets(), target))),
    nextOffer: () => offered().length && change(() => pick([], after(offered(), spell))),
    isAsked: () => question !== null,
    clear: () => change(() => (pick([]), (target = onlyTarget()))),
    card: (handle) =>
      options.some((option) => cardsOf(option).includes(handle)) && {
        chosen: picked.has(handle),
        onclick: () => change(() => ((spell = null), picked.delete(handle) || picked.add(handle))),
      },
    offer: (face) =>
      offered().includes(face) && {
        chosen: spell === face,
        onclick: (event) => step(event, () => pick([], spell === face ? null : face)),
      },
    aim: (seat) =>
      targets().includes(seat) && {
        chosen: target === seat && (targets().length > 1 || of("attack").some(fits)),
        wanted: target === null,
        onclick: target !== seat && of("attack").some(fits) && ((event) => step(event, () => (target = seat))),
      },
    panel: (ask, view) =>
      movesPanel(ask, view, start.ruleset, { options, picked, target, spell, suggested, fits, pickCardsOf, choose }),
  };
}
