// Each game's look. A look has:
//   blurb, poster()        its tile on the start page
//   tone(event)            how a line of the story is set: "chapter", "minor", "alarm", "kill", "evidence" or null
//   board({start, choose, redraw}) -> {draw(state), animate(event, stage), back(), suggest(index)}
//                          `suggest` is optional. It sets the board's picks to that option, and never plays it
//   turnWords(state)       optional: what the top bar says in place of "Your turn", such as "Defend"
//   lesson(state)          optional: {id, text} or null, a sentence on the kind of decision in `state.ask`
//   key()                  optional: [[node, words], ...], each sign on the board and what it means
//   outcome({result, start, view, story})   optional: nodes for the ending, on who won and why
//
// A board marks nothing for the guard against double clicks: shield.js watches what stands under the pointer.

import { generic } from "./generic.js";
import { laidOut } from "./layout/board.js";
import { heartsTile, holdemTile } from "./layout/posters.js";
import { oracle } from "./oracle/board.js";
import { ring } from "./ring/board.js";

const LOOKS = new Map([
  ["oracle", oracle],
  ["ring", ring],
  ["hearts", { ...generic, ...heartsTile }],
  ["holdem", { ...generic, ...holdemTile }],
]);

/** A game that sends a layout is drawn from it. */
export const lookOf = (game, layout = null) => (layout ? laidOut : (LOOKS.get(game) ?? generic));

/** The games above come first, in that order, and then the plug-ins. */
export function inTileOrder(games) {
  const known = [...LOOKS.keys()].flatMap((id) => games.filter((game) => game.id === id));
  return [...known, ...games.filter((game) => !LOOKS.has(game.id))];
}
