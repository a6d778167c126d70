// The ending: who won and why, with the KILLs.

import { avatar, counted, h } from "../../dom.js";
import { tally } from "./signs.js";

/** @import {Result, Story, View} from "./shapes.js" */

/** @param {number} winner @param {string | undefined} why @param {number} kills @param {View} view */
function reason(winner, why, kills, view) {
  const { name, out } = view.players[winner];
  const who = winner === view.seat ? ["You win"] : [h("bdi", name), " wins"];
  const score = counted(kills, "KILL");
  if (why === "forfeit") return [who, " because everyone else has left."];
  if (why === "outlasted") return [who, ` by lasting longest of those with ${score}.`];
  return [who, ` with ${score}, which nobody can beat.`, out && " KILLs still count after a player is out."];
}

/** A seat that leaves is not told the result, but its last view says whether leaving settled it. @param {Result} result @param {View} view */
function unfinished({ status }, view) {
  const winner = status === "resigned" ? view.winner_if_left : null;
  if (winner === null) return "Nobody had won when you left. Most KILLs wins.";
  return ["With you gone, ", h("bdi", view.players[winner].name), " wins: nobody is left who can score more KILLs."];
}

/** @param {{result: Result, view: View | null, story: Story}} ending */
export function outcome({ result, view, story }) {
  if (!view) return [];
  const end = story.events.findLast(({ event }) => event.kind === "end")?.event;
  /** @type {number[]} */
  const kills = result.details.kills ?? view.players.map((player) => player.kills);
  /** @type {number[]} */
  const [winner] = end?.winners ?? result.winners;
  const decided = () => (winner === undefined ? "Everyone has left, so nobody wins." : reason(winner, end?.why, kills[winner], view));
  const scorers = [...kills.keys()].filter((seat) => kills[seat] > 0).sort((one, other) => kills[other] - kills[one]);
  /** @param {number} seat */
  const scorer = (seat) => {
    const { name } = view.players[seat];
    return h("li", avatar(name, seat), h("bdi", name), tally("kills", kills[seat], counted(kills[seat], "KILL")));
  };
  return [
    h(
      ".rumble-outcome",
      h("p", end || result.status === "finished" ? decided() : unfinished(result, view)),
      scorers.length ? h("ul", scorers.map(scorer)) : h("p.muted", "Nobody scored a KILL."),
    ),
  ];
}
