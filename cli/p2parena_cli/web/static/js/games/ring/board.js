// Ring Arena's table: the players, the whole ring, my stretch of it or my spellbook, and my move.

import { counted, h, range, seatColour } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { presence } from "../../presence.js";
import { animate, lastRoll } from "./action.js";
import { newAim } from "./aiming.js";
import { icon } from "./art.js";
import { showPiece, showSpell } from "./closer.js";
import { canOnlyPass, desk } from "./desk.js";
import { fitStretch } from "./fit.js";
import { columnOf, placeOf, ROWS, wrap } from "./layout.js";
import { poster, ringMap } from "./map.js";
import { measurer } from "./measure.js";
import { survey } from "./pieces.js";
import { silhouette } from "./silhouettes.js";
import { mageChoice, spellbook } from "./spells.js";
import { stretch } from "./stretch.js";
import { key, lesson } from "./teaching.js";

const TABS = { stretch: "My stretch", ring: "Whole ring", book: "Spellbook" };
const TONES = {
  round: "chapter",
  end: "chapter",
  out: "kill",
  shrink: "alarm",
  channel: "minor",
  move: "minor",
  activate: "minor",
  pass: "minor",
  guard: "minor",
};
const TURN_WORDS = { defend: "Defend", counterstrike: "Defend", plan: "Plan" };
const MAX_IN_ONE_LIST = 7;

/** Not while the player types, or reads a dialog. */
function focusOnPass() {
  const isFree = document.activeElement === document.body || document.activeElement.closest(".stage");
  if (isFree) document.querySelector(".decision .option")?.focus({ preventScroll: true });
}

/** Whether an enemy stands out of sight, nearer to the edge that `step` leads over than to the other. */
function hasFoesBeyond({ view, pieces, shown }, step) {
  const { columns } = view;
  const edge = columns.indexOf(shown.at(step > 0 ? 0 : -1));
  const hidden = range(Math.ceil((columns.length - shown.length) / 2)).map((far) => columns[wrap(edge + step * (far + 1), columns.length)]);
  return view.pieces.some(({ seat, zone, host }) => seat !== view.seat && host === null && !pieces.immune(seat) && hidden.includes(columnOf(zone)));
}

/** A small screen lists only the player in the `middle`, between their neighbours. */
function roster(state, { view, pieces }, follow, middle) {
  const count = view.players.length;
  const clockwise = (seat) => wrap(seat - middle, count);
  const near = view.players[middle].neighbours;
  // Clockwise is leftward, as in the stretch.
  const side = (seat) => wrap(Math.floor(count / 2) - clockwise(seat), count);
  const row = ({ seat, name, mage, alive, life, mana, channeling, initiative, kills }) =>
    h(
      "button.player",
      {
        key: seat,
        "data-at": pieces.byId.get(seat)?.zone,
        is: { mine: seat === view.seat, dead: !alive, immune: pieces.immune(seat), far: seat !== middle && !near.includes(seat) },
        vars: { seat: seatColour(seat), side: side(seat) },
        onclick: () => follow(seat),
      },
      h("span.avatar", silhouette(mage, "mage")),
      h("span.who", h("strong", name), initiative && alive && icon("initiative", "Has the initiative"), presence(state, seat)),
      h(
        "span.stats",
        alive
          ? [
              h("span.stat", icon("life", "Life"), life),
              h("span.stat", { title: `Channels ${channeling} a round` }, icon("mana", "Mana"), mana),
            ]
          : h("small", "Out"),
        kills > 0 && h("span.stat", icon("equipment", counted(kills, "kill")), kills),
      ),
    );
  return h(".roster", { role: "group", "aria-label": "Players" }, view.players.map(row));
}

function board(table) {
  const aim = newAim(table);
  const seated = table.start.seat !== null;
  const [roomBelow, roomForMap] = [".arena .below", ".arena .map-frame"].map((part) => measurer(part, table.redraw));
  let tab = seated ? "stretch" : "ring";
  let followed = table.start.seat;
  let centre = null;
  let question = null;
  let planning = false;

  const change =
    (action) =>
    (...given) => (action(...given), table.redraw());

  /** A question brings up what it is about, and otherwise the player's choice of tab stands. */
  function turnTo({ ask, view }) {
    if (ask && ask.id !== question?.id) {
      [followed, centre] = [view.seat, null];
      tab = ask.topic === "plan" ? "book" : tab === "book" ? "stretch" : tab;
      if (canOnlyPass(ask)) queueMicrotask(focusOnPass);
    }
    question = ask ?? question;
    if (planning && view.phase !== "planning" && tab === "book") tab = "stretch";
    planning = view.phase === "planning";
  }

  function about(column, { columns }, pieces, room) {
    const middle = placeOf(columns, column);
    const span = (most) => {
      const across = Math.min(most, columns.length);
      return range(across).map((x) => columns[wrap(middle + Math.floor(across / 2) - x, columns.length)]);
    };
    const crowds = (shown) => shown.map((number) => ROWS.map((row) => pieces.withWalls(`${row}${number}`, shown).length));
    const fit = fitStretch((most) => crowds(span(most)), room);
    return { middle, fit, shown: span(fit.widths.length) };
  }

  function sceneOf({ view, ask }) {
    const { columns } = view;
    const pieces = survey(view, view.seat ?? followed);
    aim.open(ask, { view, pieces });
    const [mage, actor, room] = [pieces.byId.get(followed ?? 0), aim.actor(), roomBelow()];
    const usual = about(centre ?? (mage ? columnOf(mage.zone) : 3 * (followed ?? 0) + 1), view, pieces, room);
    const isAstray = centre === null && actor && !usual.shown.slice(1, -1).includes(columnOf(actor.zone));
    const { middle, fit, shown } = isAstray ? about(columnOf(actor.zone), view, pieces, room) : usual;
    const closeIn = (zone) => ([tab, centre] = ["stretch", columnOf(zone)]);
    return {
      view,
      pieces,
      aim,
      fit,
      room,
      home: 3 * (view.seat ?? 0) + 1,
      shown: tab === "ring" ? columns : shown,
      pan: change((step) => (centre = columns[wrap(middle + step, columns.length)])),
      closeIn: change(closeIn),
      touch(piece) {
        // A piece covers part of its zone, so a click on it may be meant for the zone.
        if (!aim.touch(`piece ${piece.id}`) && !aim.touch(`zone ${piece.zone}`)) showPiece(piece, { view, pieces });
      },
      touchZone: change((zone) => aim.touch(`zone ${zone}`) || closeIn(zone)),
    };
  }

  function tabs(scene) {
    const button = ([name, words]) =>
      (seated || name !== "book") &&
      h(
        "button.chip",
        { key: name, "aria-pressed": tab === name, onclick: change(() => ([tab, centre] = [name, null])) },
        seated ? words : words.replace("My stretch", "Close up"),
      );
    const pan = (way, sign, step) => {
      const foes = seated && hasFoesBeyond(scene, step);
      const words = foes ? `${way}, where there are enemies` : way;
      return h("button.chip.pan", { key: way, is: { foes }, "aria-label": words, title: words, onclick: () => scene.pan(step) }, sign);
    };
    const isPanned = tab === "stretch";
    return h(".tabs", isPanned && pan("Look clockwise", "‹", 1), Object.entries(TABS).map(button), isPanned && pan("Look anticlockwise", "›", -1));
  }

  function draw(state) {
    const { view, ask } = state;
    if (ask?.topic === "mage") return (question = ask), mageChoice(ask, table.choose, recall("ring-mage"));
    if (!view.players.length) return h("section.lobby", h("h2", "The mages are being chosen…"));
    turnTo(state);
    const scene = sceneOf(state);
    const follow = change((seat) => {
      const mage = scene.pieces.byId.get(seat);
      if (mage && followed === seat) showPiece(mage, scene);
      [followed, centre] = [seat, null];
      if (tab === "book" || seated) tab = "stretch";
    });
    return h(
      `.arena.showing-${tab}`,
      { "data-columns": view.columns.join(" "), is: { watched: !seated, populous: view.players.length > MAX_IN_ONE_LIST } },
      roster(state, scene, follow, view.seat ?? followed ?? 0),
      h(".map-frame", ringMap(scene, roomForMap())),
      seated && desk(state, scene),
      tabs(scene),
      lastRoll(state, scene),
      h(".below", tab === "stretch" && stretch(scene), tab === "book" && spellbook(scene, ask, aim.card, (id) => showSpell(id, view))),
    );
  }

  function suggest(index) {
    if (question.topic === "mage") remember("ring-mage", index);
    else aim.suggest(index);
    if (aim.planned()) tab = "book";
    table.redraw();
    document.querySelector(".stage :is(.book [aria-pressed=true], .suggested)")?.scrollIntoView({ block: "nearest" });
  }

  return { draw, animate, suggest, back: aim.back };
}

export const ring = {
  blurb: "Mages duel their neighbours on a ring that closes in.",
  poster,
  tone({ kind, how, outcome }) {
    if (kind === "audit") return outcome === "failed" ? "evidence" : "minor";
    return how === "left" ? null : (TONES[kind] ?? null);
  },
  turnWords: ({ ask }) => TURN_WORDS[ask.topic] ?? "Your turn",
  lesson,
  key,
  board,
};
