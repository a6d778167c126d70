// vectors/README.md: the tiny game

import { need, range, Unreadable } from "./basics.mjs";
import { flatten, same } from "./encoding.mjs";

function* tiny(dealer) {
  const seats = range(dealer.seats);
  const scores = seats.map(() => 0);
  const cards = seats.map((seat) => ({ seat, old: ["low-card", "high-card"].map((face) => dealer.bringIn(face)) }));
  const shuffle = dealer.shuffleRequest(cards);
  yield shuffle;
  const picks = yield { kind: "chance", bounds: seats.map(() => 2) };
  const hands = seats.map((seat) => shuffle.parts[seat].new[picks[seat]]);
  dealer.emit({ kind: "dealt", hands });

  const bid = (sees) => hands.filter(sees).map((card) => ({ move: { card }, shows: [card], seals: 1 }));
  const bids = yield { kind: "ask", parts: seats.map((seat) => ({ seat })), options: bid };
  for (const { seat } of bids) if (dealer.faceUp.get(hands[seat]) === "high-card") scores[seat] += 1;
  const loser = scores.indexOf(Math.min(...scores));
  dealer.eliminated.add(loser);
  dealer.emit({ kind: "played", scores, loser });

  const others = seats.filter((seat) => seat !== loser);
  const [pick] = others.length === 1 ? [0] : yield { kind: "chance", bounds: [others.length] };
  const picked = others[pick];
  dealer.emit({ kind: "picked", seat: picked });
  const doubling = () => [false, true].map((double) => ({ move: { double }, shows: [], seals: 0 }));
  const [answer] = yield { kind: "ask", parts: [{ seat: picked }], options: doubling };
  if (answer?.move.double) scores[picked] *= 2;
  dealer.emit({ kind: "doubled", scores });

  yield { kind: "show", parts: bids.map(({ seat, sealed }) => ({ seat, handles: sealed })) };
  for (const { seat, sealed } of bids) if ([1n, true].includes(dealer.faceUp.get(sealed[0]))) scores[seat] += 1;
  const contenders = others.filter((seat) => !dealer.left.has(seat));
  return { winners: contenders.sort((a, b) => scores[b] - scores[a]).slice(0, 1), details: {} };
}

export const TINY = {
  accept({ game, version, ruleset, places }) {
    if (game !== "tiny" || version !== 1n) throw new Unreadable("the game is unknown");
    need(same(ruleset, flatten({})) && places.every(({ deck }) => deck === null), "the rules refuse the ruleset or a deck");
  },
  play: tiny,
};
