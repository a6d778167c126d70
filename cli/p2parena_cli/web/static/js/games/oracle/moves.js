// Builds a move from clicks. It only ever picks among the options that the rules offered.

import { capital, counted, h } from "../../dom.js";
import { numbered } from "../../menu.js";

const MAX_HINTS = 6;

const cardsOf = ({ move }) => move.cards ?? (move.do === "charge" ? [move.card] : []);
const headline = (option) => option.steps[1].split(":")[0];

export function newDraft({ choose, redraw }) {
  let question = null;
  let options = [];
  let picked = new Set();
  let target = null;
  let spell = null;

  const of = (...kinds) => options.filter(({ move }) => kinds.includes(move.do));
  const fits = (option) => cardsOf(option).length === picked.size && cardsOf(option).every((card) => picked.has(card));
  const targets = () => [...new Set(of("attack").map(({ move }) => move.target))];
  const change = (action) => () => (action(), redraw());
  const commit = (selector, option, ...words) =>
    h(selector, { key: option.move.do, onclick: () => choose(option.index) }, words);

  function open(ask) {
    if (question === (ask?.id ?? null)) return;
    [question, options, picked, spell] = [ask?.id ?? null, ask ? numbered(ask) : [], new Set(), null];
    target = targets().length === 1 ? targets()[0] : null;
  }

  /** One way to make each of the best combinations, for those who do not know them yet. */
  function hints() {
    const best = new Map();
    for (const option of of("attack", "block")) {
      const { kind, value } = option.move;
      const words = kind ? headline(option).replace(" damage", "") : option.steps[1];
      // Of attacks the highest is hardest to block. Of blocks each is worth a look.
      if (!best.has(words) || value > best.get(words).move.value) best.set(words, option);
    }
    const hint = ([words, option]) =>
      h(
        "button.chip",
        { "aria-pressed": fits(option), onclick: change(() => ([picked, spell] = [new Set(cardsOf(option)), null])) },
        words,
      );
    const damage = ([words, { move }]) => (move.kind ? parseInt(words.split(" for ")[1]) : 0);
    const ranked = [...best].sort((one, other) => damage(other) - damage(one));
    return (
      best.size > 0 &&
      h(".hints", h("span.muted", of("block").length ? "Blocks" : "Attacks"), ranked.slice(0, MAX_HINTS).map(hint))
    );
  }

  function attackButtons(view) {
    const aimed = of("attack").filter((option) => fits(option) && option.move.target === (target ?? targets()[0]));
    return aimed.map((option, place) => {
      const what = `${capital(option.move.kind)} · ${headline(option).split(" for ")[1]}`;
      if (target === null) return h("span.preview", h("b", what), place === 0 && " Now pick a rival.");
      return commit(
        place ? "button" : "button.primary",
        option,
        `Attack ${view.players[target].name}`,
        h("small", what),
      );
    });
  }

  function buttons(view) {
    const fitting = (kind) => (picked.size ? of(kind).filter(fits) : []);
    const cards = counted(picked.size, "card");
    const acquiring = of("acquire").filter(({ move }) => move.face === spell);
    return [
      picked.size > 0 && attackButtons(view),
      fitting("block").map((option) =>
        commit("button.primary", option, "Block", h("small", `${capital(view.attack.kind)} · ${option.steps[1]}`)),
      ),
      acquiring.map((option) =>
        commit(
          "button.primary",
          option,
          `Acquire ${view.spells[spell].name}`,
          h("small", capital(option.steps[1].split(": ").at(-1))),
        ),
      ),
      fitting("charge").map((option) => commit("button", option, "Charge to the bar", h("small", "Ends your turn"))),
      fitting("discard").map((option) => commit("button", option, `Discard ${cards}`, h("small", "Ends your turn"))),
      fitting("throw").map((option) =>
        commit("button", option, `Throw away ${cards}`, h("small", `And take ${view.attack.damage} damage`)),
      ),
      of("fetch", "take", "end").map((option) => commit("button", option, option.text)),
    ];
  }

  function advice() {
    if (picked.size)
      return of("attack", "block").some(fits) || !of("attack", "block").length
        ? ""
        : `Those cards make no ${of("block").length ? "block" : "attack"} yet.`;
    if (of("take").length)
      return of("block").length ? "Pick cards to block with." : "You have no block. You may pick cards to throw away.";
    const ways = [
      of("attack").length && "cards to attack with",
      of("acquire").length && "a spell from the oracle",
    ].filter(Boolean);
    return ways.length && !spell ? `Pick ${ways.join(", or ")}.` : "";
  }

  return {
    open,
    clear: change(() => ([picked, spell] = [new Set(), null])),
    card: (handle) =>
      options.some((option) => cardsOf(option).includes(handle)) && {
        chosen: picked.has(handle),
        onclick: change(() => ((spell = null), picked.delete(handle) || picked.add(handle))),
      },
    offer: (face) =>
      of("acquire").some(({ move }) => move.face === face) && {
        chosen: spell === face,
        onclick: change(() => ([picked, spell] = [new Set(), spell === face ? null : face])),
      },
    aim: (seat) =>
      targets().includes(seat) && {
        chosen: target === seat,
        wanted: target === null && of("attack").some(fits),
        onclick: change(() => (target = seat)),
      },
    panel: (ask, view) =>
      h(
        "section.moves",
        { "aria-label": "Your move" },
        h("p.prompt", h("b", ask.text), " ", h("span.muted", advice())),
        hints(),
        h(".commits", buttons(view)),
      ),
  };
}
