// Oracle Rumble's table: rivals round the edge, the oracle in the middle, and my cards in front of me.

import { h, range } from "../../dom.js";
import { animate, lastPlay } from "./action.js";
import { sign } from "./art.js";
import { card, parse, sorted } from "./cards.js";
import { newDraft } from "./moves.js";
import { seatPlate } from "./seats.js";

const MAX_ALONG_THE_TOP = 5;
const TONES = { turn: "chapter", draw: "minor", oracle: "minor", "first-draw": "minor", out: "kill", end: "chapter" };

/** Always a button, so that the keyboard keeps its place from one question to the next. */
function pickable(selector, key, pick, ...contents) {
  const properties = { key, "aria-disabled": !pick, "aria-pressed": Boolean(pick?.chosen) };
  return h(
    selector,
    { ...properties, onclick: pick?.onclick, "data-first": Boolean(pick) && selector === "button.held" },
    contents,
  );
}

function price({ face, price: cost }) {
  const { element } = parse(face);
  if (cost === "oink") return h("span.price", "1", sign(element), `${element} Oink`);
  return cost && h(`span.price.${cost}`, cost === "free" ? "Free" : "Not for you now");
}

function oracleRow(view, draft) {
  const offer = (each) =>
    pickable("button.offer", each.face, draft.offer(each.face), card(each.face, view.spells), price(each));
  const heading = h("h2", "The oracle ", h("small", `${view.spell_deck} to come · round ${view.round || 1}`));
  return view.oracle.length > 0 && h("section.oracle", heading, h(".offers", view.oracle.map(offer)));
}

function myPlace(state, draft) {
  const { view, ask } = state;
  const me = view.players[view.seat];
  const held = ({ handle, face }) => pickable("button.held", handle, draft.card(handle), card(face, view.spells));
  const slot = (index) => (me.bar[index] ? held(me.bar[index]) : h("span.card.slot", "Charge bar"));
  const cards = [
    h(".hand", { role: "group", "aria-label": "Your hand" }, sorted(me.hand).map(held)),
    h(".charged", { role: "group", "aria-label": "Your charge bar" }, range(view.bar_size).map(slot)),
  ];
  const idle = me.out ? "You are out, but can stay and watch." : "";
  return h(
    ".my-place",
    h(".my-cards", seatPlate(state, view.seat), !me.out && cards),
    ask
      ? draft.panel(ask, view)
      : !state.result &&
          h("section.moves.idle", h("p.muted", idle || state.story.events.findLast(({ text }) => text)?.text)),
  );
}

function board(table) {
  const draft = newDraft(table);
  function draw(state) {
    const { view } = state;
    const count = view.players.length;
    draft.open(state.ask);
    // Play goes clockwise from my left hand.
    const rivals = view.seat === null ? range(count) : range(count - 1).map((step) => (view.seat + 1 + step) % count);
    const plates = rivals.map((seat) => seatPlate(state, seat, draft.aim(seat)));
    const side =
      plates.length < 3 ? 0 : Math.max(1, Math.ceil((plates.length - MAX_ALONG_THE_TOP + (view.seat === null)) / 2));
    return h(
      ".rumble",
      { is: { crowded: plates.length > 5, watched: view.seat === null } },
      h(
        ".felt",
        h(".rivals.left", plates.slice(0, side)),
        h(".rivals.top", plates.slice(side, plates.length - side)),
        h(".rivals.right", plates.slice(plates.length - side)),
        h(".centre", oracleRow(view, draft), lastPlay(state)),
      ),
      view.seat !== null && myPlace(state, draft),
    );
  }
  return { draw, animate, back: draft.clear };
}

const POSTER_SPELLS = { "fire-9*": { name: "Noonday Blaze", text: "Hit: +4 damage." } };

export const oracle = {
  blurb: "A card brawl: build combinations, buy spells and score KILLs.",
  poster: () =>
    h(
      ".fan",
      ["earth-3", "water-5", "air-7", "fire-9*"].map((face) => card(face, POSTER_SPELLS)),
    ),
  tone: (event) => (event.how === "left" ? null : (TONES[event.kind] ?? null)),
  turnWords: ({ ask }) => (ask.topic === "defend" ? "Defend" : "Your turn"),
  board,
};
