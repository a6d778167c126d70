// Oracle Rumble's table: rivals round the edge, the oracle in the middle, and my cards in front of me.

import { h, range } from "../../dom.js";
import { animate, lastPlay } from "./action.js";
import { card, sorted } from "./cards.js";
import { facesOf, magnifier } from "./closer.js";
import { listenForKeys } from "./keys.js";
import { newDraft } from "./moves.js";
import { oracleRow, pickOrOpen } from "./offers.js";
import { outcome } from "./outcome.js";
import { idlePanel } from "./panel.js";
import { seatPlate } from "./seats.js";
import { key, lesson } from "./teaching.js";

const MAX_ALONG_THE_TOP = 5;
const TONES = { turn: "chapter", draw: "minor", oracle: "minor", "first-draw": "minor", out: "kill", end: "chapter" };

function myPlace(state, draft) {
  const { view, ask } = state;
  const me = view.players[view.seat];
  const held = ({ handle, face }) => {
    const pick = draft.card(handle);
    const properties = { key: handle, "data-first": Boolean(pick), ...pickOrOpen(pick, face, view) };
    return h("button.held", properties, card(face, view.spells));
  };
  const slot = (index) => (me.bar[index] ? held(me.bar[index]) : h("span.empty-slot", "Bar"));
  const cards = [
    h(".hand", { role: "group", "aria-label": "Your hand" }, sorted(me.hand).map(held)),
    h(".charged", { role: "group", "aria-label": "Your charge bar" }, range(view.bar_size).map(slot)),
    magnifier("Your cards", [...facesOf(me.hand), ...facesOf(me.bar)], view.spells),
  ];
  return h(
    ".my-place",
    h(".my-cards", { vars: { slots: view.bar_size } }, seatPlate(state, view.seat), !me.out && cards),
    ask ? draft.panel(ask, view) : !state.result && idlePanel(state, me),
  );
}

function board(table) {
  const draft = newDraft(table);
  let story = null;
  listenForKeys(draft);
  function draw(state) {
    const { view } = state;
    const count = view.players.length;
    story = state.story;
    draft.open(state.ask);
    // Play goes clockwise from my left hand.
    const rivals = view.seat === null ? range(count) : range(count - 1).map((step) => (view.seat + 1 + step) % count);
    const plates = rivals.map((seat) => seatPlate(state, seat, draft.aim(seat)));
    const side =
      plates.length < 3 ? 0 : Math.max(1, Math.ceil((plates.length - MAX_ALONG_THE_TOP + (view.seat === null)) / 2));
    const is = {
      several: plates.length > 3,
      crowded: plates.length > 6,
      watched: view.seat === null,
      shopping: state.ask?.topic === "turn" && view.opponent === null && view.oracle.length > 0,
      fighting: view.opponent !== null,
      defending: state.ask?.topic === "defend",
    };
    return h(
      ".rumble",
      { is },
      h(
        ".felt",
        h(
          ".rivals",
          h(".left", plates.slice(0, side)),
          h(".across", plates.slice(side, plates.length - side)),
          h(".right", plates.slice(plates.length - side)),
        ),
        h(".centre", h(".cloth", oracleRow(state, draft.offer), lastPlay(state))),
      ),
      view.seat !== null && myPlace(state, draft),
    );
  }
  return {
    draw,
    animate: (event, stage) => animate(event, stage, story, table.start.ruleset),
    back: draft.clear,
    suggest: draft.suggest,
  };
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
  lesson,
  key,
  outcome,
  board,
};
