// export.md: a request of the export becomes one of the dealer, if any rules could have made it

import { ascending, need } from "./basics.mjs";
import { flatten } from "./encoding.mjs";
import { ARGUMENTS } from "./export.mjs";

/** @import { Dealer } from "./dealer.mjs" */
/** @import { Part, Request } from "./export.mjs" */

const MAX_CARDS = 200;

/** @param {unknown} condition @param {string} fault */
const possible = (condition, fault) => need(condition, `no rules could make the export's request: ${fault}`);

/** @param {object} object @param {string[]} keys */
const onlyKeys = (object, keys) => possible(Object.keys(object).every((key) => keys.includes(key)), "it has an unknown key");

/** @param {unknown[]} items @param {string} what */
function someDifferent(items, what) {
  possible(items.length > 0 && items.length <= MAX_CARDS, `it must have 1 to ${MAX_CARDS} ${what}`);
  possible(new Set(items.map(String)).size === items.length, `its ${what} are not all different`);
}

export class Requests {
  /** The cards that have entered a mix. @type {Set<number>} */
  #spent = new Set();

  /** @param {Dealer} dealer */
  constructor(dealer) {
    this.dealer = dealer;
  }

  /** Brings in the request's faces and eliminates its seats. Returns what the dealer must open, or null at the end. @param {Request} request */
  make(request) {
    onlyKeys(request, ["kind", "faces", "eliminated", ...Object.keys(ARGUMENTS[request.kind])]);
    for (const face of request.faces) this.dealer.bringIn(flatten(face));
    for (const seat of this.#seats(request.eliminated)) {
      possible(!this.dealer.eliminated.has(seat), "a seat is eliminated again");
      this.dealer.eliminated.add(seat);
    }
    switch (request.kind) {
      case "chance":
        // Only the rules would read the numbers, so none is drawn. The secrets are checked all the same.
        return { kind: "chance", bounds: [] };
      case "shuffle":
        return this.#shuffle(request.parts);
      case "ask":
        return { kind: "ask", parts: this.#seats(request.seats).map((seat) => ({ seat })) };
      case "show":
        return this.#show(request.parts);
      case "mix":
        return this.#mix(this.#handles(request.handles));
      case "deal":
        return this.#deal(request.pairs);
      case "flip":
        someDifferent(request.handles, "cards");
        return { kind: "flip", cards: this.#mixed(request.handles) };
      case "end":
        return null;
    }
  }

  /** @param {bigint[]} seats */
  #seats(seats) {
    possible(seats.every((seat) => seat < this.dealer.seats), "a seat does not exist");
    possible(ascending(seats), "its seats do not ascend");
    return seats.map(Number);
  }

  /** @param {bigint[]} handles */
  #handles(handles) {
    possible(handles.every((handle) => handle < this.dealer.handles), "a handle does not exist");
    return handles.map(Number);
  }

  /** @param {bigint[]} handles */
  #mixed(handles) {
    const cards = this.#handles(handles);
    possible(cards.every((card) => this.dealer.deck.cards.has(card)), "a handle is not a mixed card");
    return cards;
  }

  /** @param {Part[]} parts */
  #parts(parts) {
    for (const part of parts) onlyKeys(part, ["seat", "handles"]);
    possible(parts.every(({ handles }) => handles.length), "a seat has no handles");
    return this.#seats(parts.map(({ seat }) => seat)).map((seat, i) => ({ seat, handles: this.#handles(parts[i].handles) }));
  }

  /** @param {number} handle */
  #hasFace(handle) {
    return typeof this.dealer.faceUp.get(handle) === "string";
  }

  /** @param {number} seat @param {number} handle */
  #views(seat, handle) {
    return this.dealer.deck.cards.get(handle)?.copies.has(seat);
  }

  /** @param {Part[]} given */
  #shuffle(given) {
    const parts = this.#parts(given);
    for (const { seat, handles } of parts) {
      for (const handle of handles) {
        const held = this.dealer.hidden.get(handle);
        possible(this.#hasFace(handle) || (held?.card && held.seat === seat), "a card is neither face up nor the seat's own");
      }
    }
    return this.dealer.shuffleRequest(parts.map(({ seat, handles }) => ({ seat, old: handles })));
  }

  /** @param {Part[]} given */
  #show(given) {
    const parts = this.#parts(given);
    const { faceUp, deck, left } = this.dealer;
    for (const { seat, handles } of parts) {
      possible(ascending(handles), "its handles do not ascend");
      possible(!handles.some((handle) => faceUp.has(handle) || this.#spent.has(handle)), "a handle is face up, or spent");
      // A seat that has left misses its deals, and a redeal takes its copies.
      const mixed = left.has(seat) ? [] : handles.filter((handle) => deck.cards.has(handle));
      possible(mixed.every((card) => this.#views(seat, card)), "a seat cannot see the card that it must show");
    }
    return { kind: "show", parts };
  }

  /** @param {number[]} old */
  #mix(old) {
    const { cards } = this.dealer.deck;
    someDifferent(old, "cards");
    const entering = old.filter((handle) => !cards.has(handle));
    possible(entering.every((card) => this.#hasFace(card) && !this.#spent.has(card)), "a card is spent, or is neither face up nor mixed");
    const families = new Set(old.flatMap((handle) => cards.get(handle)?.family ?? []));
    const size = [...families].reduce((count, { serials }) => count + serials.length, entering.length);
    possible(size <= MAX_CARDS, `a family would have over ${MAX_CARDS} cards`);
    for (const card of old) this.#spent.add(card);
    return this.dealer.mixRequest(old);
  }

  /** @param {bigint[][]} given */
  #deal(given) {
    someDifferent(given, "pairs");
    const pairs = given.map(([seat, handle]) => [...this.#seats([seat]), ...this.#mixed([handle])]);
    possible(!pairs.some(([seat, card]) => this.#views(seat, card)), "a seat can see its card already");
    return { kind: "deal", pairs };
  }
}
