// shared-deck.md: the part of a dealer that mixes, deals, flips, hands over and redeals

import { need, range } from "./basics.mjs";
import { G, scalar } from "./curve.mjs";
import { row, unpack, upTo } from "./encoding.mjs";
import { add, checkClaim, encoded, equation, hashToPoint, inPairs, isIdentity, mixClaim, negate, readPoints, sum, total } from "./sigma.mjs";

/** @import { Claim, Context, Pair, Point } from "./sigma.mjs" */
/** @typedef {{number: number, serials: number[], keepers: number[]}} Family */
/** @typedef {{family: Family, ciphertext: Pair, copies: Map<number, Pair>}} Card */
/** @typedef {{kind: "mix", old: number[], new: number[]}} Mix */
/** @typedef {{kind: "deal", pairs: number[][]}} Deal */
/** @typedef {{kind: "flip", cards: number[]}} Flip */
/** @typedef {Mix | Deal | Flip | {kind: "chance" | "shuffle" | "ask" | "show"}} Request */
/**
 * @typedef {object} Round
 * @property {string} stage
 * @property {number[]} awaited
 * @property {(seat: number) => number} size How many points that seat's body has.
 * @property {(seat: number, points: Point[], context: Context) => Claim} claim
 */
/** @typedef {{head: Buffer, points: Point[][]}} Answer A round's step, with the points of each awaited seat in turn. */
/** @template [T=void] @typedef {Generator<Round, T, Answer>} Work */
/**
 * @typedef {object} Dealer What this part reads from the rest of the dealer. It also adds to `faceUp`.
 * @property {Buffer} table
 * @property {number} seats
 * @property {Map<number, unknown>} faceUp Every handle that is or was face up, with its value.
 * @property {Set<number>} eliminated
 * @property {Set<number>} left
 */

const BODY = row(upTo(40960), upTo(40960));

/** @param {Iterable<number>} numbers */
export const sorted = (numbers) => [...new Set(numbers)].sort((a, b) => a - b);
/** @param {Point} a @param {Point} b @returns {Point} */
const minus = (a, b) => add(a, negate(b));
/** @param {Point} a @param {Point} b */
const samePoint = (a, b) => encoded(a).equals(encoded(b));
/** The sum of point j over several seats' lists. @param {Point[][]} lists @param {number} j */
const column = (lists, j) => total(lists.map((points) => points[j]));

/** @template T @param {T | undefined} value @returns {T} */
function present(value) {
  if (value === undefined) throw new Error("the shared deck's state contradicts the specification");
  return value;
}

export class SharedDeck {
  /** @type {Map<number, Point>} */
  keys = new Map();
  /** The mixed cards, by handle. @type {Map<number, Card>} */
  cards = new Map();
  /** The cards that have been loose in a redeal. @type {Set<number>} */
  redealt = new Set();
  /** @type {Round | null} */
  round = null;
  /** @type {Work | null} */
  #work = null;
  #answersRequest = false;

  /** @param {Dealer} dealer */
  constructor(dealer) {
    this.dealer = dealer;
    this.keepers = range(dealer.seats);
  }

  /**
   * Forgets any rounds so far, and sets `round` to the first of the work that comes next. It is null if the
   * request is for the rest of the dealer, or is a deal with no pair left.
   * @param {Request} request
   */
  ask(request) {
    [this.round, this.#work] = [null, null];
    if (!this.cards.size && request.kind !== "mix") return;
    this.#chooseKeepers();
    [this.#work, this.#answersRequest] = this.#nextWork(request);
    this.round = this.#work?.next().value ?? null;
  }

  /** Judges an awaited seat's body, and returns its points. @param {Buffer} asked @param {number} seat @param {Buffer} body */
  check(asked, seat, body) {
    const { stage, size, claim } = present(this.round ?? undefined);
    const [raw, proof] = unpack(body, BODY);
    const points = readPoints(raw, size(seat));
    /** @type {Context} */
    const context = [this.dealer.table, asked, seat, stage];
    checkClaim(context, claim(seat, points, context), proof);
    return points;
  }

  /**
   * Applies a round. Unless `round` is null afterwards, it is the next round of the same work.
   * @param {Point[][]} points What `check` returned for each awaited seat.
   * @param {Buffer} head
   * @returns {boolean} Whether the rules' request has been carried out.
   */
  apply(points, head) {
    this.round = present(this.#work ?? undefined).next({ head, points }).value ?? null;
    return !this.round && this.#answersRequest;
  }

  /** Judges the opening of a mixed card. @param {Context} context @param {number} handle @param {unknown} serial @param {Buffer} proof */
  checkOpening(context, handle, serial, proof) {
    const seat = context[2];
    need(this.cards.get(handle)?.copies.has(seat), "the seat is not a viewer of the card");
    const { family, copies } = this.#card(handle);
    need(typeof serial === "bigint" && family.serials.includes(Number(serial)), "the serial is not of the card's family");
    const [U, W] = present(copies.get(seat));
    /** @type {Claim["equations"]} */
    const equations = [this.#ownsKey(seat), { known: [[1n, this.#point(Number(serial))], [-1n, W]], secret: [[0, U]] }];
    checkClaim(context, { secrets: 1, equations }, proof);
  }

  /** Turns a card face up, unless another seat's opening just has. @param {number} handle @param {number} serial */
  turnUp(handle, serial) {
    const family = this.cards.get(handle)?.family;
    if (!family) return;
    family.serials = family.serials.filter((other) => other !== serial);
    this.cards.delete(handle);
    this.dealer.faceUp.set(handle, this.dealer.faceUp.get(serial));
  }

  /** The handles that a seat can see, with their faces. @param {number} seat @param {bigint} secretKey */
  seenBy(seat, secretKey) {
    const handles = sorted(this.cards.keys()).filter((handle) => this.#card(handle).copies.has(seat));
    return handles.map((handle) => {
      const [U, W] = present(this.#card(handle).copies.get(seat));
      return [handle, this.dealer.faceUp.get(this.#serial(handle, add(W, sum([secretKey, U]))))];
    });
  }

  /** @param {number} handle */
  #card(handle) {
    return present(this.cards.get(handle));
  }

  /** @param {number} serial */
  #point(serial) {
    return hashToPoint("card-point", this.dealer.table, serial);
  }

  /** @param {number} handle @param {Point} point */
  #serial(handle, point) {
    return present(this.#card(handle).family.serials.find((serial) => samePoint(this.#point(serial), point)));
  }

  /** @param {number} seat */
  #key(seat) {
    return present(this.keys.get(seat));
  }

  /** @param {number} seat */
  #ownsKey(seat) {
    return equation(this.#key(seat), [0, G]);
  }

  /** @param {number[]} seats */
  #staying(seats) {
    return seats.filter((seat) => !this.dealer.left.has(seat));
  }

  /** The families of those handles that are mixed cards, by number. @param {number[]} handles */
  #families(handles) {
    const families = new Set(handles.flatMap((handle) => this.cards.get(handle)?.family ?? []));
    return [...families].sort((a, b) => a.number - b.number);
  }

  /** @param {Family} family */
  #members(family) {
    return sorted(this.cards.keys()).filter((handle) => this.#card(handle).family === family);
  }

  /** @param {Family} family @param {number[]} old */
  #isWhole(family, old) {
    return this.#members(family).every((handle) => old.includes(handle));
  }

  #chooseKeepers() {
    const staying = this.#staying(this.keepers);
    const living = staying.filter((seat) => !this.dealer.eliminated.has(seat));
    this.keepers = [living, staying].find((seats) => seats.length) ?? this.#staying(range(this.dealer.seats));
  }

  /** @param {Family} family */
  #formerKeepers(family) {
    return family.keepers.filter((seat) => !this.keepers.includes(seat));
  }

  /** @param {Request} request @returns {[work: Work | null, answersRequest: boolean]} */
  #nextWork(request) {
    if (!this.keys.size) return [this.#publishKeys(), false];
    const retiring = this.#families([...this.cards.keys()]).find(
      (family) => !family.keepers.some((seat) => this.dealer.left.has(seat)) && this.#formerKeepers(family).length,
    );
    if (retiring) return [this.#handOver(retiring), false];
    /** @type {(needed: Family[], work: Work) => [Work, boolean]} */
    const afterRedeals = (needed, work) => {
      const stale = needed.find((family) => family.keepers.join() !== this.keepers.join());
      return stale ? [this.#redeal(stale), false] : [work, true];
    };
    if (request.kind === "mix") {
      return afterRedeals(this.#families(request.old).filter((family) => !this.#isWhole(family, request.old)), this.#mix(request));
    }
    if (request.kind === "flip") return afterRedeals(this.#families(request.cards), this.#flip(request.cards));
    const pairs = request.kind === "deal" ? request.pairs.filter(([seat]) => !this.dealer.left.has(seat)) : [];
    return pairs.length ? afterRedeals(this.#families(pairs.map(([, handle]) => handle)), this.#deal(pairs)) : [null, false];
  }

  /** @returns {Work} */
  *#publishKeys() {
    const awaited = this.#staying(range(this.dealer.seats));
    const { points } = yield {
      stage: "key",
      awaited,
      size: () => 1,
      claim(_seat, [X]) {
        need(!isIdentity(X), "a key is the identity");
        return { secrets: 1, equations: [equation(X, [0, G])] };
      },
    };
    this.keys = new Map(awaited.map((seat, i) => [seat, points[i][0]]));
  }

  /**
   * A round in which each seat multiplies points by its secret key.
   * @param {string} stage @param {number[]} awaited @param {(seat: number) => Point[]} basesOf @returns {Round}
   */
  #shares(stage, awaited, basesOf) {
    return {
      stage,
      awaited,
      size: (seat) => basesOf(seat).length,
      claim: (seat, D) => ({ secrets: 1, equations: [this.#ownsKey(seat), ...basesOf(seat).map((base, j) => equation(D[j], [0, base]))] }),
    };
  }

  /** The keepers mix `serials`, followed by `ciphertexts`. @param {number[]} serials @param {Pair[]} ciphertexts @returns {Work<Pair[]>} */
  *#mixList(serials, ciphertexts) {
    const K = total(this.keepers.map((seat) => this.#key(seat)));
    let list = [...sorted(serials).map((serial) => [G, add(this.#point(serial), K)]), ...ciphertexts];
    for (const keeper of this.keepers) {
      const { points } = yield {
        stage: "mix",
        awaited: [keeper],
        size: () => 4 * list.length,
        claim: (_seat, sent, context) => mixClaim(context, K, list, sent),
      };
      list = inPairs(points[0].slice(0, 2 * list.length));
    }
    return list;
  }

  /** @param {Mix} request @returns {Work} */
  *#mix({ old, new: handles }) {
    const joined = this.#families(old);
    const whole = joined.filter((family) => this.#isWhole(family, old));
    const faceUp = old.filter((handle) => !this.cards.has(handle));
    const others = old.flatMap((handle) => this.cards.get(handle) ?? []).filter((card) => !whole.includes(card.family));
    const entering = [...faceUp, ...whole.flatMap((family) => family.serials)];
    const list = yield* this.#mixList(entering, others.map((card) => card.ciphertext));

    const family = { number: handles[0], serials: [...faceUp, ...joined.flatMap(({ serials }) => serials)], keepers: this.keepers };
    for (const handle of old) this.cards.delete(handle);
    for (const card of this.cards.values()) if (joined.includes(card.family)) card.family = family;
    for (const [j, handle] of handles.entries()) this.cards.set(handle, { family, ciphertext: list[j], copies: new Map() });
  }

  /** @param {number[][]} pairs @returns {Work} */
  *#deal(pairs) {
    const { points } = yield {
      stage: "deal",
      awaited: this.keepers,
      size: () => 2 * pairs.length,
      claim: (seat, sent) => ({
        secrets: pairs.length + 1,
        equations: [
          this.#ownsKey(seat),
          ...pairs.flatMap(([viewer, handle], j) => [
            equation(sent[2 * j], [j + 1, G]),
            equation(sent[2 * j + 1], [0, this.#card(handle).ciphertext[0]], [j + 1, this.#key(viewer)]),
          ]),
        ],
      }),
    };
    for (const [j, [viewer, handle]] of pairs.entries()) {
      const { ciphertext, copies } = this.#card(handle);
      copies.set(viewer, [column(points, 2 * j), minus(ciphertext[1], column(points, 2 * j + 1))]);
    }
  }

  /** Each card's B, less the shares of `seats`. @param {string} stage @param {number[]} seats @param {number[]} handles @returns {Work<Point[]>} */
  *#strip(stage, seats, handles) {
    const ciphertexts = handles.map((handle) => this.#card(handle).ciphertext);
    const { points } = yield this.#shares(stage, seats, () => ciphertexts.map(([A]) => A));
    return ciphertexts.map(([, B], j) => minus(B, column(points, j)));
  }

  /** @param {number[]} handles @returns {Work} */
  *#flip(handles) {
    const opened = yield* this.#strip("flip", this.keepers, handles);
    for (const [j, handle] of handles.entries()) this.turnUp(handle, this.#serial(handle, opened[j]));
  }

  /** @param {Family} family @returns {Work} */
  *#handOver(family) {
    const handles = this.#members(family);
    const stripped = yield* this.#strip("hand-over", this.#formerKeepers(family), handles);
    for (const [j, handle] of handles.entries()) this.#card(handle).ciphertext[1] = stripped[j];
    family.keepers = this.keepers;
  }

  /** @param {Family} family @returns {Work} */
  *#redeal(family) {
    const members = this.#members(family).map((handle) => {
      const card = this.#card(handle);
      return { handle, card, holder: sorted(this.#staying([...card.copies.keys()]))[0] };
    });
    const held = members.filter(({ holder }) => holder !== undefined);
    const loose = members.filter(({ holder }) => holder === undefined);
    const F = yield* this.#mixList(family.serials, []);
    const copies = held.map(({ card, holder }) => present(card.copies.get(holder)));
    const places = held.length ? yield* this.#match(F, copies, held.map(({ holder }) => holder)) : [];

    for (const [j, { card }] of held.entries()) card.ciphertext = F[places[j]];
    const remaining = F.filter((_, place) => !places.includes(place));
    for (const [j, { handle, card }] of loose.entries()) {
      card.ciphertext = remaining[j];
      card.copies.clear();
      this.redealt.add(handle);
    }
    family.keepers = this.keepers;
  }

  /** For each copy, the place in F with the same tag. @param {Pair[]} F @param {Pair[]} copies @param {number[]} holders @returns {Work<number[]>} */
  *#match(F, copies, holders) {
    const { keepers } = this;
    const bases = [...F, ...copies].flat();
    const blinding = yield {
      stage: "blinding",
      awaited: keepers,
      size: () => bases.length,
      claim: (_seat, Q) => ({ secrets: 1, equations: bases.map((base, j) => equation(Q[j], [0, base])) }),
    };
    const t = scalar("redeal-term", this.dealer.table, blinding.head);
    const blinded = inPairs(bases.map((base, j) => add(column(blinding.points, j), sum([t, base]))));

    /** The indices of the blinded pairs that a seat opens. @param {number} seat */
    const openedBy = (seat) => range(blinded.length).filter((j) => (j < F.length ? keepers.includes(seat) : holders[j - F.length] === seat));
    const awaited = sorted([...keepers, ...holders]);
    const { points } = yield this.#shares("opening", awaited, (seat) => openedBy(seat).map((j) => blinded[j][0]));

    const tags = blinded.map(([, second]) => second);
    for (const [i, seat] of awaited.entries()) {
      for (const [k, j] of openedBy(seat).entries()) tags[j] = (j < F.length ? minus : add)(tags[j], points[i][k]);
    }
    return tags.slice(F.length).map((tag) => present(range(F.length).find((place) => samePoint(tags[place], tag))));
  }
}
