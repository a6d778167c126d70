// Each game's look. A look has:
//   blurb, poster()        its tile on the start page
//   tone(event)            how a line of the story is set: "chapter", "minor", "kill" or null
//   board({start, choose, redraw}) -> {draw(state), animate(event, stage), back()}

import { generic } from "./generic.js";
import { oracle } from "./oracle/board.js";

const LOOKS = new Map([["oracle", oracle]]);

export const lookOf = (game) => LOOKS.get(game) ?? generic;
