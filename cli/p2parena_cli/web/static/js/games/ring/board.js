// Ring Arena's table: the players, the whole ring and my move above; my stretch or my spellbook below.

import { avatar, counted, h, range, seatColour } from "../../dom.js";
import { presence } from "../../presence.js";
import { animate, lastRoll } from "./action.js";
import { newAim } from "./aiming.js";
import { icon } from "./art.js";
import { columnOf, placeOf, wrap } from "./layout.js";
import { poster, ringMap } from "./map.js";
import { survey } from "./pieces.js";
import { inspector, mageChoice, spellbook, spellCard } from "./spells.js";
import { stretch } from "./stretch.js";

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

const columnsThatFit = () => (innerWidth >= 1300 ? 9 : innerWidth >= 700 ? 7 : 3);

function roster(state, { view, pieces }, follow) {
  const row = ({ seat, name, alive, life, mana, channeling, initiative, kills }) =>
    h(
      "button.player",
      {
        key: seat,
        "data-at": pieces.byId.get(seat)?.zone,
        is: { mine: seat === view.seat, dead: !alive, immune: pieces.immune(seat) },
        vars: { seat: seatColour(seat) },
        onclick: () => follow(seat),
      },
      avatar(name, seat),
      h("strong", name),
      initiative && alive && icon("initiative", "Has the initiative"),
      kills > 0 && h("span.tag.kills", counted(kills, "kill")),
      alive
        ? [
            h("span.stat", icon("life", "Life"), life),
            h("span.stat", { title: `Channels ${channeling} a round` }, icon("mana", "Mana"), mana),
          ]
        : h("small", "Out"),
      presence(state, seat),
    );
  return h(".roster", { role: "group", "aria-label": "Players" }, view.players.map(row));
}

function myPlans(view) {
  const me = view.players[view.seat];
  if (!me?.alive) return null;
  const quickcast = me.quickcast ? "quickcast ready" : "quickcast spent";
  const cards = me.plans
    .filter(({ card }) => card)
    .map(({ id, card }) => spellCard("div", view.cards[card], { key: id }));
  return h(
    ".plans",
    h(
      "p.muted",
      h("b", icon("mana"), ` ${me.mana} mana`),
      ` · ${quickcast} · ${cards.length ? "planned:" : "nothing planned"}`,
    ),
    cards,
  );
}

function board(table) {
  const aim = newAim(table);
  const seated = table.start.seat !== null;
  let tab = seated ? "stretch" : "ring";
  let followed = table.start.seat;
  let centre = null;
  let inspected = null;
  let question = null;
  let planning = false;

  const change =
    (action) =>
    (...given) => (action(...given), table.redraw());

  /** A question brings up what it is about, and otherwise the player's choice of tab stands. */
  function turnTo({ ask, view }) {
    if (ask && ask.id !== question) {
      [question, followed, centre, inspected] = [ask.id, view.seat, null, null];
      tab = ask.topic === "plan" ? "book" : tab === "book" ? "stretch" : tab;
    }
    if (planning && view.phase !== "planning" && tab === "book") tab = "stretch";
    planning = view.phase === "planning";
  }

  function sceneOf(view) {
    const { columns } = view;
    const pieces = survey(view, view.seat ?? followed);
    const mage = pieces.byId.get(followed ?? 0);
    const middle = placeOf(columns, centre ?? (mage ? columnOf(mage.zone) : 3 * (followed ?? 0) + 1));
    const across = Math.min(columnsThatFit(), columns.length);
    const shown = range(across).map((x) => columns[wrap(middle + Math.floor(across / 2) - x, columns.length)]);
    const reveal = (zone) => shown.includes(columnOf(zone)) || (centre = columnOf(zone));
    return {
      view,
      pieces,
      aim,
      home: 3 * (view.seat ?? 0) + 1,
      shown: tab === "ring" ? columns : shown,
      pan: change((step) => (centre = columns[wrap(middle + step, columns.length)])),
      touch: change((piece) => {
        reveal(piece.zone);
        // A piece covers part of its zone, so a click on it may be meant for the zone.
        const used = aim.touch(`piece ${piece.id}`) || (!piece.beyond && aim.touch(`zone ${piece.zone}`));
        inspected = used || inspected === piece.id ? null : piece.id;
      }),
      touchZone: change((zone) => (aim.touch(`zone ${zone}`) ? reveal(zone) : (centre = columnOf(zone)))),
    };
  }

  function tabs(state, scene) {
    const button = ([name, words]) =>
      (seated || name !== "book") &&
      h(
        "button.chip",
        { key: name, "aria-pressed": tab === name, onclick: change(() => ([tab, centre] = [name, null])) },
        seated ? words : words.replace("My stretch", "Close up"),
      );
    const pan = (words, sign, step) =>
      h("button.chip", { key: words, "aria-label": words, title: words, onclick: () => scene.pan(step) }, sign);
    const panning = tab === "stretch" && [pan("Look clockwise", "‹", 1), pan("Look anticlockwise", "›", -1)];
    return h(".tabs", Object.entries(TABS).map(button), panning, lastRoll(state, scene));
  }

  function draw(state) {
    const { view, ask } = state;
    if (ask?.topic === "mage") return mageChoice(ask, table.choose);
    if (!view.players.length) return h("section.lobby", h("h2", "The mages are being chosen…"));
    turnTo(state);
    const scene = sceneOf(view);
    aim.open(ask, scene);
    const looked = scene.pieces.byId.get(inspected);
    const follow = change((seat) => ([followed, centre, inspected] = [seat, null, seat]));
    const about = looked
      ? inspector(scene, looked)
      : (myPlans(view) ?? h("p.muted", "Click a piece or a player to read its card."));
    return h(
      `.arena.showing-${tab}`,
      { "data-columns": view.columns.join(" ") },
      roster(state, scene, follow),
      h(".map-frame", ringMap(scene)),
      h(".desk", ask && aim.panel(view), about),
      tabs(state, scene),
      tab === "stretch" && stretch(scene),
      tab === "book" && spellbook(scene, ask, aim.card),
    );
  }

  return { draw, animate, back: aim.back };
}

export const ring = {
  blurb: "Mages duel their neighbours on a ring that closes in.",
  poster,
  tone({ kind, how, outcome }) {
    if (kind === "audit") return outcome === "failed" ? "evidence" : "minor";
    return how === "left" ? null : (TONES[kind] ?? null);
  },
  board,
};
