// The table of any game that has a layout: rivals round the felt, the middle on it, and my place by the question.

import { avatar, h, range, seatColour } from "../../dom.js";
import { presence } from "../../presence.js";
import { generic } from "../generic.js";
import { drawPart, isOfWords } from "./parts.js";
import { readPicks } from "./picks.js";
import { newQuestion } from "./question.js";
import { key, lesson } from "./teaching.js";

/** @import {Picker} from "./parts.js" */
/** @import {Area, State, Table} from "./shapes.js" */

const MAX_ALONG_THE_TOP = 4;
const MAX_DOWN_A_SIDE = 3;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Area} area @param {Picker} picker */
const contents = ({ title, parts }, picker) => [title && h("p.laid-heading", title), parts.map((part) => drawPart(part, picker))];

/** @param {Area} area @param {Picker} picker */
function inTheMiddle(area, picker) {
  const is = { "listed-words": area.parts.length > 1 && area.parts.every(isOfWords) };
  return h(".laid-area", { is }, contents(area, picker));
}

/** @param {Table["start"]} start @param {State} state @param {number} seat @param {Picker} picker */
function place(start, state, seat, picker) {
  const areas = state.layout.filter((area) => area.seat === seat);
  const [name, active, mine] = [start.names[seat], areas.some((area) => area.active), seat === start.seat];
  const label = `${name}${mine ? " (you)" : ""}${active ? ", whose turn it is" : ""}`;
  return h(
    mine ? ".laid-own" : ".laid-seat",
    { key: seat, "data-seat": seat, is: { active }, vars: { seat: seatColour(seat) }, role: "group", "aria-label": label },
    h(".laid-who", avatar(name, seat), h("strong", name), presence(state, seat)),
    areas.map((area) => contents(area, picker)),
  );
}

/** An arrow moves to the nearest item that way which can be picked. @param {KeyboardEvent} event */
function onArrow(event) {
  const from = event.target;
  if (!Object.hasOwn(ARROWS, event.key) || !(from instanceof HTMLElement) || !from.matches(".laid-piece")) return;
  const [[dx, dy], here] = [ARROWS[event.key], from.getBoundingClientRect()];
  const ways = [...document.querySelectorAll("button.laid-piece")].map((node) => {
    const { x, y } = node.getBoundingClientRect();
    const [along, aside] = [(x - here.x) * dx + (y - here.y) * dy, Math.abs((x - here.x) * dy + (y - here.y) * dx)];
    return { node, along, distance: along + 3 * aside };
  });
  const [nearest] = ways.filter(({ along }) => along > here.width / 2).sort((a, b) => a.distance - b.distance);
  if (nearest?.node instanceof HTMLElement) nearest.node.focus();
  event.preventDefault();
}

/** @param {Table} table */
function board(table) {
  const { start, redraw } = table;
  const question = newQuestion(table);
  /** @type {Pick<State, "layout" | "ask">} */
  let latest = { layout: [] };
  const currentPicks = () => readPicks(latest.layout, latest.ask);

  /** @type {Picker["onPick"]} */
  function onPick(item, click) {
    currentPicks().toggle(item);
    question.menu.go([]);
    // A key clicks with no count. The keyboard goes on to the button that makes the move.
    const commit = document.querySelector(".laid-commit");
    if (click.detail === 0 && commit instanceof HTMLElement) commit.focus();
  }

  /** @param {State} state */
  function draw(state) {
    latest = state;
    const picks = currentPicks();
    const picker = { picks, onPick, stops: new Set() };
    const [count, mine] = [start.names.length, start.seat];
    // Play goes clockwise from my left hand.
    const rivals = mine === null ? range(count) : range(count - 1).map((step) => (mine + 1 + step) % count);
    const plates = rivals.map((seat) => place(start, state, seat, picker));
    const side = plates.length < 3 ? 0 : Math.min(MAX_DOWN_A_SIDE, Math.max(1, Math.ceil((plates.length - MAX_ALONG_THE_TOP) / 2)));
    const middle = state.layout.filter((area) => area.seat === null).map((area) => inTheMiddle(area, picker));
    const gridSeats = state.layout.filter(({ parts }) => parts.some(({ kind }) => kind === "grid")).map(({ seat }) => seat);
    const hasGrid = gridSeats.includes(null) && !rivals.some((seat) => gridSeats.includes(seat));
    const is = {
      several: plates.length > 2,
      foursome: plates.length === 4,
      crowded: plates.length > 6,
      watched: mine === null,
      gridded: hasGrid,
    };
    const idle = !state.result && h("section.laid-question.idle", h("p.muted", "Waiting for the others."));
    return h(
      ".laid",
      { is, onkeydown: onArrow },
      h(
        ".laid-top",
        { tabindex: 0, role: "group", "aria-label": "The table" },
        h(
          ".laid-felt",
          h(
            ".laid-rivals",
            h(".laid-left", plates.slice(0, side)),
            h(".laid-across", plates.slice(side, plates.length - side)),
            h(".laid-right", plates.slice(plates.length - side)),
          ),
          h(".laid-middle", middle),
        ),
      ),
      mine !== null && h(".laid-near", place(start, state, mine, picker), state.ask ? question.draw(state.ask, picks) : idle),
    );
  }

  function back() {
    if (question.menu.depth() > 0) return question.menu.back();
    currentPicks().clear();
    redraw();
  }

  /** @param {number} option */
  function suggest(option) {
    if (!latest.ask) return;
    currentPicks().spell(option);
    question.open(latest.ask, currentPicks());
    question.menu.suggest(option);
  }

  return { draw, back, suggest, animate() {} };
}

export const laidOut = { ...generic, lesson, key, board };
