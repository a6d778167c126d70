// dealer.md: handles, asking, bodies and leaving

import { ascending, byCodePoint, need, range } from "./basics.mjs";
import { COUNTER, DATA, flatten, HASH, list, oneOf, pack, row, same, SIGNATURE, unpack, upTo } from "./encoding.mjs";
import { digest } from "./curve.mjs";
import { checkCard, checkPackedProof, checkSeal, draw } from "./proof.mjs";
import { SharedDeck } from "./shared.mjs";

const OPENINGS = list(row(COUNTER, DATA, oneOf(HASH, SIGNATURE)));
const BODIES = {
  commit: row(HASH),
  reveal: row(HASH, HASH),
  shuffle: row(list(HASH, 200), upTo(40960)),
  show: row(OPENINGS),
  move: row(DATA, OPENINGS, list(HASH, 128)),
};

export class Dealer {
  handles = 0;
  faceUp = new Map();
  hidden = new Map();
  promises = new Map();
  eliminated = new Set();
  left = new Set();
  events = [];
  draws = [];
  result = null;

  // `game.play(dealer)` yields the requests and returns the result. `game.settled(dealer)` is optional.
  constructor(table, seats, game) {
    this.table = table;
    this.seats = seats;
    this.game = game;
    this.hiddenFaces = range(seats).map(() => []);
    this.deck = new SharedDeck(this);
    this.rules = game.play(this);
    this.runOn();
    this.ask(table);
  }

  emit(event) {
    this.events.push(structuredClone(event));
  }

  bringIn(face) {
    this.faceUp.set(this.handles, face);
    return this.handles++;
  }

  shuffleRequest(cards) {
    const parts = cards.map(({ seat, old }) => {
      const entering = old.filter((card) => this.faceUp.has(card)).map((card) => this.faceUp.get(card));
      const faces = [...this.hiddenFaces[seat], ...entering].sort(byCodePoint);
      return { seat, old, new: old.map(() => this.handles++), faces };
    });
    return { kind: "shuffle", parts };
  }

  mixRequest(old) {
    return { kind: "mix", old, new: old.map(() => this.handles++) };
  }

  part(seat) {
    return this.request.parts.find((part) => part.seat === seat);
  }

  runOn(outcome) {
    for (const { seat, old, new: cards, faces } of this.request?.kind === "shuffle" ? this.request.parts : []) {
      for (const card of old) this.hidden.delete(card);
      if (this.left.has(seat)) for (const card of cards) this.hidden.set(card, { seat, commitment: null, card: true });
      this.hiddenFaces[seat] = [...faces];
    }
    const { done, value } = this.rules.next(outcome);
    [this.request, this.result] = done ? [null, value] : [value, null];
  }

  roll(secrets) {
    const numbers = draw(digest("chance", this.table, secrets), this.request.bounds).map(Number);
    this.draws.push(...numbers);
    this.runOn(numbers);
  }

  ask(head) {
    this.asked = head;
    while (this.request) {
      const { kind, parts = [] } = this.request;
      this.deck.ask(this.request);
      if (this.deck.round) {
        [this.stage, this.awaited] = [this.deck.round.stage, this.deck.round.awaited];
      } else if (kind === "chance") {
        const living = range(this.seats).filter((seat) => !this.eliminated.has(seat) && !this.left.has(seat));
        const unpromised = living.filter((seat) => !this.promises.has(seat));
        [this.stage, this.awaited] = unpromised.length ? ["commit", unpromised] : ["reveal", living];
      } else {
        this.stage = kind === "ask" ? "move" : kind;
        this.awaited = parts.map(({ seat }) => seat).filter((seat) => !this.left.has(seat));
      }
      if (this.awaited.length) return;
      if (kind === "chance") this.roll([]);
      else this.runOn([]);
    }
    [this.stage, this.awaited, this.deck.round] = [null, [], null];
  }

  checkOpenings(seat, openings) {
    const handles = openings.map(([handle]) => Number(handle));
    need(ascending(handles), "openings are out of order");
    for (const [handle, value, blinding] of openings) {
      if (this.deck.cards.has(Number(handle))) {
        const stage = this.stage === "show" ? "showing" : "move";
        this.deck.checkOpening([this.table, this.asked, seat, stage], Number(handle), value, blinding);
        continue;
      }
      const held = this.hidden.get(Number(handle));
      need(held?.seat === seat, "a handle is not the seat's to open");
      need(HASH(blinding), "a blinding has the wrong length");
      if (held.card) checkCard(held.commitment, value, blinding);
      else checkSeal(held.commitment, this.table, seat, value, blinding);
    }
    return handles;
  }

  check(seat, body) {
    if (this.deck.round) return { seat, points: this.deck.check(this.asked, seat, body) };
    const fields = unpack(body, BODIES[this.stage]);
    switch (this.stage) {
      case "commit":
        return { seat, promise: fields[0] };
      case "reveal":
        need(digest("commitment", this.table, seat, fields[0]).equals(this.promises.get(seat)), "a secret does not match its commitment");
        return { seat, secret: fields[0], promise: fields[1] };
      case "shuffle": {
        const { old, faces } = this.part(seat);
        const kept = [...this.hidden].filter(([h, held]) => held.card && held.seat === seat && !old.includes(h));
        const C = [...kept.sort(([a], [b]) => a - b).map(([, held]) => held.commitment), ...fields[0]];
        checkPackedProof(pack([this.table, this.asked, seat, faces, C, fields[1]]));
        return { seat, cards: fields[0] };
      }
      case "show":
        need(same(this.checkOpenings(seat, fields[0]), this.part(seat).handles), "other handles are shown");
        return { seat, openings: fields[0] };
      default: {
        const [move, openings, seals] = fields;
        const opened = this.checkOpenings(seat, openings);
        if (!this.request.options) return { seat, openings, seals };
        const stillHidden = (shows) => [...new Set(shows)].filter((h) => !this.faceUp.has(h)).sort((a, b) => a - b);
        const option = this.request
          .options((handle) => this.faceUp.has(handle) || opened.includes(handle))
          .find((o) => same(flatten(o.move), move) && same(stillHidden(o.shows), opened) && o.seals === seals.length);
        need(option, "no option matches the move");
        return { seat, move: option.move, openings, seals };
      }
    }
  }

  applyRound(bodies, head) {
    if (this.deck.apply(bodies.map(({ points }) => points), head)) this.runOn();
    const { round } = this.deck;
    if (round) [this.stage, this.awaited, this.asked] = [round.stage, round.awaited, head];
    else this.ask(head);
  }

  apply(bodies, head) {
    if (this.deck.round) return this.applyRound(bodies, head);
    const answers = bodies.map(({ seat, promise, cards = [], openings = [], seals = [], move }) => {
      if (promise) this.promises.set(seat, promise);
      cards.forEach((commitment, i) => this.hidden.set(this.part(seat).new[i], { seat, commitment, card: true }));
      for (const [handle, value] of openings) {
        if (!this.hidden.has(Number(handle))) {
          this.deck.turnUp(Number(handle), Number(value));
          continue;
        }
        const faces = this.hiddenFaces[seat];
        if (this.hidden.get(Number(handle)).card) faces.splice(faces.indexOf(value), 1);
        this.hidden.delete(Number(handle));
        this.faceUp.set(Number(handle), value);
      }
      const sealed = seals.map(() => this.handles++);
      seals.forEach((commitment, i) => this.hidden.set(sealed[i], { seat, commitment, card: false }));
      return { seat, move, sealed };
    });
    if (this.stage === "reveal") this.roll(bodies.map(({ secret }) => secret));
    else if (this.stage !== "commit") this.runOn(answers);
    this.ask(head);
  }

  leave(seats, head) {
    const spoiled = this.stage === "reveal" && seats.some((seat) => this.awaited.includes(seat));
    if (spoiled) this.promises.clear();
    for (const seat of seats) this.left.add(seat);
    this.awaited = this.awaited.filter((seat) => !seats.includes(seat));
    this.result ??= this.game.settled?.(this) ?? null;
    if (this.result) this.request = null;
    if (spoiled || !this.awaited.length || this.result || this.deck.round) this.ask(head);
  }
}
