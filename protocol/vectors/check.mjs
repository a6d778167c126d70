// A verifier for the tiny game, written from the pages in protocol/, and a run of it over the vectors.
// Usage: node check.mjs
// Integers are BigInt on the wire, bytes are Buffers, and seats and handles are numbers once checked.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

class Invalid extends Error {}
class Unreadable extends Error {}

function need(condition, reason) {
  if (!condition) throw new Invalid(reason);
}

function passes(check) {
  try {
    check();
    return true;
  } catch (error) {
    if (error instanceof Invalid) return false;
    throw error;
  }
}

const bytes = (text) => Buffer.from(text, "hex");
const hex = (raw) => raw.toString("hex");
const range = (length) => Array.from({ length }, (_, index) => index);
const bigEndian = (raw) => BigInt(`0x0${hex(raw)}`);
const littleEndian = (raw) => bigEndian(Buffer.from(raw).reverse());
const toBigEndian = (n, size) => bytes(BigInt.asUintN(8 * size, BigInt(n)).toString(16).padStart(2 * size, "0"));
const toLittleEndian = (n) => toBigEndian(n, 32).reverse();
const byCodePoint = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const ascending = (items) => items.every((item, index) => index === 0 || items[index - 1] < item);

function remembered(compute) {
  const known = new Map();
  return (...raws) => {
    const key = raws.map(hex).join();
    if (!known.has(key)) known.set(key, compute(...raws));
    return known.get(key);
  };
}

// encoding.md: values

function prefix(n, forms, fits = (size) => BigInt(n) < 1n << BigInt(8 * size)) {
  const [tag, size] = forms.find((form) => fits(form[1]));
  return Buffer.concat([Buffer.of(tag), toBigEndian(n, size)]);
}

const UNSIGNED = [[0xcc, 1], [0xcd, 2], [0xce, 4], [0xcf, 8]];
const SIGNED = [[0xd0, 1], [0xd1, 2], [0xd2, 4], [0xd3, 8]];
const TEXT = [[0xd9, 1], [0xda, 2], [0xdb, 4]];
const BYTES = [[0xc4, 1], [0xc5, 2], [0xc6, 4]];
const ARRAY = [[0xdc, 2], [0xdd, 4]];

function pack(value) {
  if (value === null) return Buffer.of(0xc0);
  if (typeof value === "boolean") return Buffer.of(value ? 0xc3 : 0xc2);
  if (typeof value === "number" || typeof value === "bigint") {
    const n = BigInt(value);
    if (n >= -32n && n < 128n) return toBigEndian(n, 1);
    return n > 0n ? prefix(n, UNSIGNED) : prefix(n, SIGNED, (size) => BigInt.asIntN(8 * size, n) === n);
  }
  if (typeof value === "string") {
    const raw = Buffer.from(value);
    return Buffer.concat([raw.length < 32 ? Buffer.of(0xa0 + raw.length) : prefix(raw.length, TEXT), raw]);
  }
  if (Buffer.isBuffer(value)) return Buffer.concat([prefix(value.length, BYTES), value]);
  const start = value.length < 16 ? Buffer.of(0x90 + value.length) : prefix(value.length, ARRAY);
  return Buffer.concat([start, ...value.map(pack)]);
}

function unpack(raw, type = () => true) {
  let at = 0;
  let values = 1;
  function take(size) {
    need(at + size <= raw.length, "a value is cut off");
    return raw.subarray(at, (at += size));
  }
  function array(count) {
    need(count <= 4096, "an array is too long");
    need((values += count) <= 131072, "there are too many values");
    return range(count).map(read);
  }
  function read() {
    const [tag] = take(1);
    const size = (forms) => forms.find((form) => form[0] === tag)?.[1];
    const length = (forms) => Number(bigEndian(take(size(forms))));
    if (tag < 0x80 || tag >= 0xe0) return BigInt.asIntN(8, BigInt(tag));
    if (tag >= 0x90 && tag < 0xa0) return array(tag - 0x90);
    if (tag >= 0xa0 && tag < 0xc0) return take(tag - 0xa0).toString();
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (size(UNSIGNED)) return bigEndian(take(size(UNSIGNED)));
    if (size(SIGNED)) return BigInt.asIntN(8 * size(SIGNED), bigEndian(take(size(SIGNED))));
    if (size(TEXT)) return take(length(TEXT)).toString();
    if (size(BYTES)) return take(length(BYTES));
    need(size(ARRAY), "a map, float or extension");
    return array(length(ARRAY));
  }
  const value = read();
  // Bad UTF-8 decodes to U+FFFD, so this catches it too.
  need(pack(value).equals(raw), "not the one encoding of its value");
  need(type(value), "a field has the wrong type");
  return value;
}

// encoding.md: types and data

const integer = (low, high) => (v) => typeof v === "bigint" && low <= v && v <= high;
const exactly = (size) => (v) => Buffer.isBuffer(v) && v.length === size;
const upTo = (size) => (v) => Buffer.isBuffer(v) && v.length <= size;
const text = (size) => (v) => typeof v === "string" && [...v].length <= size;
const is = (wanted) => (v) => v === wanted;
const list = (type, most = 4096) => (v) => Array.isArray(v) && v.length <= most && v.every((item) => type(item));
const row = (...types) => (v) => Array.isArray(v) && v.length === types.length && types.every((t, i) => t(v[i]));
const oneOf = (...types) => (v) => types.some((type) => type(v));
const BOOLEAN = (v) => typeof v === "boolean";
const HASH = exactly(32);
const SIGNATURE = exactly(64);
const COUNTER = integer(0, 2 ** 53 - 1);
const SEAT = integer(0, 31);
const SEATS = (v) => list(SEAT)(v) && ascending(v);

function DATA(value, depth = 16) {
  if (!Array.isArray(value)) return !Buffer.isBuffer(value);
  const [tag, ...items] = value;
  if (depth === 0 || !items.every((item) => DATA(item, depth - 1))) return false;
  if (tag !== 1n) return tag === 0n;
  const keys = items.filter((_, index) => index % 2 === 0);
  const inOrder = (key, i) => typeof key === "string" && (i === 0 || byCodePoint(keys[i - 1], key) < 0);
  return items.length % 2 === 0 && keys.every(inOrder);
}

function flatten(data) {
  if (data === null || typeof data !== "object") return data;
  if (Array.isArray(data)) return [0, ...data.map(flatten)];
  return [1, ...Object.keys(data).sort(byCodePoint).flatMap((key) => [key, flatten(data[key])])];
}

const same = (a, b) => pack(a).equals(pack(b));

// encoding.md: hashes, the group and signatures

const P = 2n ** 255n - 19n;
const L = 2n ** 252n + 27742317777372353535851937790883648493n;
const mod = (n, m) => ((n % m) + m) % m;
const sha = (bits, raw) => createHash(`sha${bits}`).update(raw).digest();
const digest = (label, ...fields) => sha(256, pack([`p2parena/${label}`, ...fields]));
const scalar = (label, ...fields) => littleEndian(sha(512, pack([`p2parena/${label}`, ...fields]))) % L;
const fingerprint = (key) => hex(digest("fingerprint", key).subarray(0, 8)).match(/..../g).join("-");

function power(base, exponent) {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result * result * (bit === "1" ? base : 1n)) % P;
  return mod(result, P);
}

const D = mod(-121665n * power(121666n, P - 2n), P);
const ROOT_OF_MINUS_ONE = power(2n, (P - 1n) / 4n);
const IDENTITY = [0n, 1n, 1n, 0n];

// Extended coordinates (X, Y, Z, T): x = X/Z, y = Y/Z and x·y = T/Z.
function add([x1, y1, z1, t1], [x2, y2, z2, t2]) {
  const a = ((y1 - x1) * (y2 - x2)) % P;
  const b = ((y1 + x1) * (y2 + x2)) % P;
  const c = (2n * D * t1 * t2) % P;
  const d = (2n * z1 * z2) % P;
  const [e, f, g, h] = [b - a, d - c, d + c, b + a];
  return [(e * f) % P, (g * h) % P, (f * g) % P, (e * h) % P];
}

const negate = ([x, y, z, t]) => [-x, y, z, -t];
const isIdentity = ([x, y, z]) => x % P === 0n && (y - z) % P === 0n;

// The sum of n·point over the terms [n, point], with no n negative.
function sum(...terms) {
  let total = IDENTITY;
  for (let bit = BigInt(Math.max(...terms.map(([n]) => n.toString(2).length))) - 1n; bit >= 0n; bit--) {
    total = add(total, total);
    for (const [n, point] of terms) if ((n >> bit) & 1n) total = add(total, point);
  }
  return total;
}

function encodePoint([x, y, z]) {
  const inverse = power(z, P - 2n);
  return toLittleEndian(mod(y * inverse, P) | ((mod(x * inverse, P) & 1n) << 255n));
}

const decodePoint = remembered((raw) => {
  const sign = littleEndian(raw) >> 255n;
  const y = BigInt.asUintN(255, littleEndian(raw));
  const square = mod((y * y - 1n) * power((D * y * y + 1n) % P, P - 2n), P);
  let x = power(square, (P + 3n) / 8n);
  if ((x * x) % P !== square) x = (x * ROOT_OF_MINUS_ONE) % P;
  need(y < P && (x * x) % P === square && !(x === 0n && sign), "a point is not canonical");
  if ((x & 1n) !== sign) x = P - x;
  return [x, y, 1n, (x * y) % P];
});

const G = decodePoint(bytes("5866666666666666666666666666666666666666666666666666666666666666"));
const H = decodePoint(bytes("667f08ea876bb7092ae2465d6a407b315ff6c021a2d7dbd709a68d6d6c786383"));

const checkSignature = remembered((key, signature, payload) => {
  const [rawR, s] = [signature.subarray(0, 32), littleEndian(signature.subarray(32))];
  const [A, R] = [decodePoint(key), decodePoint(rawR)];
  need(s < L, "S is not below L");
  need(!isIdentity(sum([8n, A])) && !isIdentity(sum([8n, R])), "a point has small order");
  const k = littleEndian(sha(512, Buffer.concat([rawR, key, payload]))) % L;
  need(isIdentity(sum([s, G], [k, negate(A)], [1n, negate(R)])), "a signature does not hold");
});

// dealer.md: chance, openings and the proof

function draw(seed, bounds) {
  let taken = 0;
  return bounds.map(BigInt).map((bound) => {
    for (;;) {
      const word = digest("stream", seed, Math.floor(taken / 4)).readBigUInt64BE(8 * (taken++ % 4));
      if (word < 2n ** 64n - (2n ** 64n % bound)) return word % bound;
    }
  });
}

function nonZeroScalar(raw) {
  const n = littleEndian(raw);
  need(n > 0n && n < L, "a scalar is zero, or not below L");
  return n;
}

const primeOrderPoint = remembered((raw) => {
  const point = decodePoint(raw);
  need(!isIdentity(point) && isIdentity(sum([L, point])), "a point does not have order L");
  return point;
});

function checkCard(commitment, face, blinding) {
  need(typeof face === "string", "a face is not text");
  const point = sum([scalar("card", face), H], [nonZeroScalar(blinding), G]);
  need(encodePoint(point).equals(commitment), "a card's opening is false");
}

function checkSeal(commitment, table, seat, value, blinding) {
  need(value !== null && digest("sealed", table, seat, value, blinding).equals(commitment), "a false opening");
}

function checkProof(table, asked, seat, faces, C, proof) {
  const n = faces.length;
  need(n >= 1 && C.length === n && proof.length === 128 * n, "a proof has the wrong size");
  const items = range(4 * n).map((index) => proof.subarray(32 * index, 32 * index + 32));
  const c = nonZeroScalar(items[0]);
  const responses = items.slice(n).map(nonZeroScalar);
  const x = scalar("shuffle-x", table, asked, seat, faces, C);
  const product = faces.reduce((total, face) => mod(total * (scalar("card", face) - x), L), 1n);
  const rawB = [...items.slice(1, n), encodePoint(sum([product, H]))];
  const B = [H, ...rawB.map((raw) => primeOrderPoint(raw))];
  const firstMessages = range(n).flatMap((i) => {
    const [za, zr, zs] = responses.slice(3 * i);
    need((za + c * x) % L !== 0n, "a multiple of H is zero");
    const T = sum([(za + c * x) % L, H], [c, negate(primeOrderPoint(C[i]))], [zr, G]);
    const U = sum([za, B[i]], [c, negate(B[i + 1])], [zs, G]);
    return [encodePoint(T), encodePoint(U)];
  });
  need(c === scalar("shuffle-challenge", table, asked, seat, faces, C, rawB, firstMessages), "a bad proof");
}

const checkPackedProof = remembered((packed) => checkProof(...unpack(packed)));

// vectors/README.md: the tiny game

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

// dealer.md: handles, asking, bodies and leaving

const OPENINGS = list(row(COUNTER, DATA, HASH));
const BODIES = {
  commit: row(HASH),
  reveal: row(HASH, HASH),
  shuffle: row(list(HASH, 200), upTo(40960)),
  show: row(OPENINGS),
  move: row(DATA, OPENINGS, list(HASH, 128)),
};

class Dealer {
  handles = 0;
  faceUp = new Map();
  hidden = new Map();
  promises = new Map();
  eliminated = new Set();
  left = new Set();
  events = [];
  draws = [];
  result = null;

  constructor(table, seats) {
    Object.assign(this, { table, seats, hiddenFaces: range(seats).map(() => []), rules: tiny(this) });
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

  part(seat) {
    return this.request.parts.find((part) => part.seat === seat);
  }

  runOn(outcome) {
    for (const { seat, old, faces } of this.request?.kind === "shuffle" ? this.request.parts : []) {
      for (const card of old) this.hidden.delete(card);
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
      const { kind, parts } = this.request;
      if (kind === "chance") {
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
    [this.stage, this.awaited] = [null, []];
  }

  checkOpenings(seat, openings) {
    const handles = openings.map(([handle]) => Number(handle));
    need(ascending(handles), "openings are out of order");
    for (const [handle, value, blinding] of openings) {
      const held = this.hidden.get(Number(handle));
      need(held?.seat === seat, "a handle is not the seat's to open");
      if (held.card) checkCard(held.commitment, value, blinding);
      else checkSeal(held.commitment, this.table, seat, value, blinding);
    }
    return handles;
  }

  check(seat, body) {
    const fields = unpack(body, BODIES[this.stage]);
    switch (this.stage) {
      case "commit":
        return { seat, promise: fields[0] };
      case "reveal":
        need(digest("commitment", this.table, seat, fields[0]).equals(this.promises.get(seat)), "a false reveal");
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
        const stillHidden = (shows) => [...new Set(shows)].filter((h) => !this.faceUp.has(h)).sort((a, b) => a - b);
        const option = this.request
          .options((handle) => this.faceUp.has(handle) || opened.includes(handle))
          .find((o) => same(flatten(o.move), move) && same(stillHidden(o.shows), opened) && o.seals === seals.length);
        need(option, "no option matches the move");
        return { seat, move: option.move, openings, seals };
      }
    }
  }

  apply(bodies, head) {
    const answers = bodies.map(({ seat, promise, cards = [], openings = [], seals = [], move }) => {
      if (promise) this.promises.set(seat, promise);
      cards.forEach((commitment, i) => this.hidden.set(this.part(seat).new[i], { seat, commitment, card: true }));
      for (const [handle, value] of openings) {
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
    if (spoiled || !this.awaited.length) this.ask(head);
  }
}

// log.md

const PLACE = row(HASH, text(24), HASH, BOOLEAN, DATA);
const WAIT = integer(1000, 604_800_000);
const CHARTER = row(
  is("p2parena/charter"), is(1n), text(64), COUNTER, DATA,
  WAIT, oneOf(is(0n), WAIT), list(PLACE, 32),
);
const BAD_NAME = /^$|^ | $|[\0-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff]/;
const FIELDS = {
  entry: [HASH, upTo(40960)],
  ack: [COUNTER, COUNTER, HASH],
  proposal: [COUNTER, COUNTER, HASH],
  call: [COUNTER, COUNTER, HASH, SEATS],
  resignation: [HASH],
  beat: [COUNTER, HASH, HASH, SEATS, BOOLEAN],
  chat: [COUNTER, text(500)],
};
const PAYLOAD = oneOf(...Object.entries(FIELDS).map(([kind, f]) => row(is(`p2parena/${kind}`), HASH, SEAT, ...f)));
const SLOT_FIELDS = { entry: 1, ack: 2, proposal: 1 };
const CERTIFICATE = [COUNTER, COUNTER, HASH, list(SIGNATURE, 32)];
const RECORD = oneOf(
  row(is("step"), list(row(SEAT, upTo(40960), SIGNATURE), 32)),
  row(is("regroup"), COUNTER, row(...CERTIFICATE), list(upTo(41984), 32), list(list(upTo(41984), 2), 32)),
  row(is("certificate"), ...CERTIFICATE),
);

const stepHead = (parent, bodies, events) => digest("step", parent, bodies, events);

function readKeys(charter) {
  const label = pack("p2parena/charter");
  const protocol = charter.subarray(1, 1 + label.length).equals(label) ? charter[1 + label.length] : 1;
  if (protocol < 128 && protocol !== 1) throw new Unreadable();
  const [, , game, version, ruleset, , , places] = unpack(charter, CHARTER);
  if (game !== "tiny" || version !== 1n) throw new Unreadable();
  need(places.length >= 2 && same(ruleset, flatten({})), "the rules refuse the seats or the ruleset");
  need(places.every(([, name, , , deck]) => !BAD_NAME.test(name) && deck === null), "a bad name or deck");
  const distinct = (column) => new Set(places.map((place) => hex(pack(place[column])))).size === places.length;
  need(distinct(0) && distinct(1), "a key or a name is there twice");
  return places.map(([key]) => key);
}

class Chain {
  events = Buffer.alloc(32);
  steps = [];
  removed = [];
  closed = false;
  afterRegroup = false;

  constructor(charter) {
    this.keys = readKeys(charter);
    this.head = this.table = sha(256, charter);
    this.members = this.voters = range(this.keys.length);
    this.dealer = new Dealer(this.table, this.keys.length);
    this.noteStep();
  }

  get number() {
    return this.steps.length - 1;
  }

  noteStep() {
    const { result, request, stage, awaited, asked } = this.dealer;
    const [events, draws] = [this.dealer.events.splice(0), this.dealer.draws.splice(0)];
    const outcome = result && flatten([result.winners, result.details]);
    if (events.length || result) this.events = digest("events", this.events, events.map(flatten), outcome);
    const question = request && { ...request, stage, awaited, asked: hex(asked) };
    this.steps.push({ head: hex(this.head), draws, events, digest: hex(this.events), request: question });
  }

  checkSigned(kind, seat, fields, signature) {
    checkSignature(this.keys[seat], signature, pack([`p2parena/${kind}`, this.table, seat, ...fields]));
  }

  read(signed) {
    const [label, table, seat, ...fields] = unpack(signed.subarray(64), PAYLOAD);
    need(table.equals(this.table) && seat < this.keys.length, "a message is not of this table");
    const message = { kind: label.slice("p2parena/".length), seat: Number(seat), fields };
    this.checkSigned(message.kind, message.seat, fields, signed.subarray(0, 64));
    return message;
  }

  checkCertificate([epoch, number, head, signatures]) {
    need(number === BigInt(this.number) && head.equals(this.head), "a certificate is for another step");
    need(signatures.length === this.members.length, "a certificate has the wrong number of acks");
    this.members.forEach((seat, i) => this.checkSigned("ack", seat, [epoch, number, head], signatures[i]));
  }

  ordinary(entries) {
    const { dealer } = this;
    need(!this.closed, "a step follows the close");
    need(same(entries.map(([seat]) => seat), this.afterRegroup ? [] : dealer.awaited), "the wrong seats speak");
    const bodies = entries.map(([seat, body, signature]) => {
      this.checkSigned("entry", Number(seat), [dealer.asked, body], signature);
      return dealer.check(Number(seat), body);
    });
    this.head = stepHead(this.head, entries.map(([seat, body]) => [seat, body]), this.events);
    Object.assign(this, { voters: this.members, closed: dealer.result !== null, afterRegroup: false });
    if (bodies.length) dealer.apply(bodies, this.head);
    this.noteStep();
  }

  convict(evidence) {
    need(evidence.length > 0, "evidence is empty");
    const [{ kind, seat, fields }, second] = evidence.map((signed) => this.read(signed));
    if (second) {
      const slot = (message) => [message.kind, message.seat, message.fields.slice(0, SLOT_FIELDS[kind])];
      const oneSlot = kind in SLOT_FIELDS && same(slot({ kind, seat, fields }), slot(second));
      need(oneSlot && !same(fields, second.fields), "no contradiction");
    } else if (kind === "resignation") {
      need(this.steps.some(({ head }) => head === hex(fields[0])), "a resignation is of another chain");
      return [seat, "resigned"];
    } else {
      const { dealer } = this;
      need(kind === "entry" && fields[0].equals(dealer.asked) && dealer.awaited.includes(seat), "no evidence");
      need(!passes(() => dealer.check(seat, fields[1])), "an entry in evidence is legal");
    }
    return [seat, "cheated"];
  }

  regroup([epoch, base, signedCalls, evidence]) {
    need(!this.closed, "a regroup follows the close");
    this.checkCertificate(base);
    need(epoch > base[0], "a regroup's epoch is not after its base's");
    const convictions = evidence.map((item) => this.convict(item));
    const convicted = convictions.map(([seat]) => seat);
    need(ascending(convicted) && convicted.every((seat) => this.members.includes(seat)), "misplaced evidence");
    const without = (seats, gone) => seats.filter((seat) => !gone.includes(seat));
    const voters = without(this.voters, convicted);
    const majority = (items) => 2 * items.length > voters.length;

    const calls = signedCalls.map((signed) => this.read(signed));
    const counts = ({ kind, seat, fields }) => kind === "call" && voters.includes(seat) && fields[0] >= epoch;
    need(calls.every(counts) && ascending(calls.map(({ seat }) => seat)) && majority(calls), "bad calls");
    const naming = (seat) => calls.filter(({ fields: f }) => f[2].equals(this.head) && f[3].includes(BigInt(seat)));
    const silent = without(this.members, convicted).filter((seat) => majority(naming(seat)));
    const dropped = [[...convicted, ...silent], convicted].find(
      (seats) => seats.length && majority(without(this.members, seats)),
    );
    need(dropped, "a regroup drops nobody");

    const why = new Map(convictions);
    this.removed.push(...dropped.sort((a, b) => a - b).map((seat) => [seat, why.get(seat) ?? "silent"]));
    this.head = digest("regroup", this.head, epoch, base, signedCalls, evidence);
    Object.assign(this, { members: without(this.members, dropped), voters, afterRegroup: true });
    this.dealer.leave(dropped, this.head);
    this.noteStep();
  }
}

// transcript.md

function* records(file) {
  const line = Buffer.from("p2parena transcript 1\n");
  if (!file.subarray(0, line.length).equals(line)) throw new Unreadable();
  for (let at = line.length; at < file.length; ) {
    need(at + 4 <= file.length, "the file is cut off");
    const size = file.readUInt32BE(at);
    at += 4 + size;
    if (size > 3 * 2 ** 20 || at - line.length > 2 ** 30) throw new Unreadable();
    need(at <= file.length, "the file is cut off");
    yield file.subarray(at - size, at);
  }
}

function walk(file) {
  let chain = null;
  let certified = false;
  for (const raw of records(file)) {
    if (!chain) {
      chain = new Chain(raw);
      continue;
    }
    const [tag, ...fields] = unpack(raw, RECORD);
    if (tag === "certificate") {
      need(!certified, "a step has two certificates");
      chain.checkCertificate(fields);
    } else {
      need(certified === (chain.number === 0 || (chain.afterRegroup && tag === "step")), "a misplaced certificate");
      if (tag === "step") chain.ordinary(fields[0]);
      else chain.regroup(fields);
    }
    certified = tag === "certificate";
  }
  need(certified, "the last step has no certificate");
  return chain;
}

function verify(file) {
  try {
    const { closed, dealer, removed, steps } = walk(file);
    return { status: closed ? "finished" : "unfinished", winners: closed ? dealer.result.winners : [], removed, steps };
  } catch (error) {
    if (error instanceof Invalid) return { status: "invalid" };
    if (error instanceof Unreadable) return { status: "unreadable" };
    throw error;
  }
}

// The vectors

function anyValue(json) {
  if (Array.isArray(json)) return json.map(anyValue);
  if (typeof json === "number") return BigInt(json);
  if (json === null || typeof json !== "object") return json;
  return "hex" in json ? bytes(json.hex) : BigInt(json.int);
}

const equal = assert.deepEqual;
const judged = (check) => (v, file) => equal(passes(() => check(v, file)), v.valid);
const stepZero = (file) => new Chain(bytes(file.charters[0].charter));
const fieldsOf = (record) => unpack(bytes(record), RECORD).slice(1);

const CHECKS = {
  encoding: {
    valid(v) {
      equal(hex(pack(anyValue(v.value))), v.hex);
      equal(unpack(bytes(v.hex)), anyValue(v.value));
    },
    invalid: (v) => assert.throws(() => unpack(bytes(v.hex)), Invalid),
  },
  data: {
    valid: (v) => equal([hex(pack(flatten(v.data))), DATA(unpack(bytes(v.hex)))], [v.hex, true]),
    invalid: (v) => equal(DATA(unpack(bytes(v.hex))), false),
  },
  hashes: {
    hashes(v) {
      equal(hex(digest(v.label, ...anyValue(v.fields))), v.digest);
      equal(hex(toLittleEndian(scalar(v.label, ...anyValue(v.fields)))), v.scalar);
    },
    fingerprints: (v) => equal(fingerprint(bytes(v.key)), v.fingerprint),
  },
  signatures: {
    signatures: judged((v) => checkSignature(bytes(v.key), bytes(v.signature), bytes(v.payload))),
  },
  chance: {
    draws(v) {
      const [table, secrets] = [bytes(v.table), v.secrets.map(bytes)];
      equal(secrets.map((secret, seat) => hex(digest("commitment", table, seat, secret))), v.commitments);
      equal(hex(digest("chance", table, secrets)), v.seed);
      equal(draw(bytes(v.seed), anyValue(v.bounds)), anyValue(v.numbers));
    },
  },
  commitments: {
    cards: judged((v) => checkCard(bytes(v.commitment), v.face, bytes(v.blinding))),
    seals: judged((v) => checkSeal(bytes(v.commitment), bytes(v.table), v.seat, flatten(v.value), bytes(v.blinding))),
  },
  proofs: {
    proofs: judged((v) => {
      const statement = [bytes(v.table), bytes(v.asked), v.seat, v.faces, v.commitments.map(bytes)];
      equal(hex(toLittleEndian(scalar("shuffle-x", ...statement))), v.x);
      checkProof(...statement, bytes(v.proof));
    }),
  },
  log: {
    charters: judged((v) => equal(hex(new Chain(bytes(v.charter)).table), v.table)),
    heads(v) {
      const bodies = v.bodies.map(([seat, body]) => [seat, bytes(body)]);
      equal(hex(stepHead(bytes(v.parent), bodies, bytes(v.events))), v.head);
    },
    messages: judged((v, file) => stepZero(file).read(bytes(v.signed))),
    certificates: judged((v, file) => stepZero(file).checkCertificate(fieldsOf(v.record))),
    regroups(v, file) {
      const chain = stepZero(file);
      const made = passes(() => chain.regroup(fieldsOf(v.record)));
      const { head, members, voters, removed } = chain;
      equal(made ? { head: hex(head), members, voters, removed } : null, v.step);
    },
  },
  transcripts: {
    games: (v) => equal(JSON.parse(JSON.stringify(verify(bytes(v.hex)))), { ...v.verdict, steps: v.steps }),
    faulty: (v) => equal(verify(bytes(v.hex)).status, v.status),
  },
};

let [passed, failed] = [0, 0];
for (const [name, checks] of Object.entries(CHECKS)) {
  const file = JSON.parse(readFileSync(new URL(`${name}.json`, import.meta.url), "utf8"));
  for (const [listName, cases] of Object.entries(file)) {
    for (const vector of cases) {
      try {
        checks[listName](vector, file);
        passed++;
      } catch (error) {
        console.error(`${name}.json, ${listName}, ${vector.name}: ${error.message}`);
        failed++;
      }
    }
  }
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
