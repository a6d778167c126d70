// Each game's look. A look has:
//   blurb, poster()        its tile on the start page
//   tone(event)            how a line of the story is set: "chapter", "minor", "alarm", "kill", "evidence" or null
//   board({start, choose, redraw}) -> {draw(state), animate(event, stage), back()}
//   turnWords(state)       optional: what the top bar says in place of "Your turn", such as "Defend"

import { generic } from "./generic.js";
import { oracle } from "./oracle/board.js";
import { ring } from "./ring/board.js";

const LOOKS = new Map([
  ["oracle", oracle],
  ["ring", ring],
]);

export const lookOf = (game) => LOOKS.get(game) ?? generic;
