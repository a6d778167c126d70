// log.md: the charter, messages, steps and regroups

import { ascending, hex, need, passes, range, Unreadable, within } from "./basics.mjs";
import {
  BOOLEAN, COUNTER, DATA, flatten, HASH, integer, is, list, oneOf, pack, row, same, SEAT, SEATS, SIGNATURE, text,
  unpack, upTo,
} from "./encoding.mjs";
import { checkSignature, digest, sha } from "./curve.mjs";
import { Dealer } from "./dealer.mjs";
import { TINY } from "./tiny.mjs";

const PLACE = row(HASH, text(24), HASH, BOOLEAN, DATA);
const WAIT = integer(1000, 604_800_000);
const FIRST_FIELDS = [text(64), COUNTER, DATA, WAIT, oneOf(is(0n), WAIT), list(PLACE, 32)];
const MODE = oneOf(is("strict"), is("friendly"));
const LATER_FIELDS = [MODE, list(oneOf(is(null), SEAT), 32), oneOf(is(null), HASH), COUNTER];
const CHARTER = oneOf(
  row(is("p2parena/charter"), is(1n), ...FIRST_FIELDS),
  row(is("p2parena/charter"), is(2n), ...FIRST_FIELDS, ...LATER_FIELDS),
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
  word: [COUNTER, SEATS, SEATS, integer(0, 32), oneOf(is("no-room"), is("in-room"), is("moved-on")), COUNTER],
};
const PAYLOAD = oneOf(...Object.entries(FIELDS).map(([kind, f]) => row(is(`p2parena/${kind}`), HASH, SEAT, ...f)));
const SLOT_FIELDS = { entry: 1, ack: 2, proposal: 1 };
const CERTIFICATE = [COUNTER, COUNTER, HASH, list(SIGNATURE, 32)];
export const RECORD = oneOf(
  row(is("step"), list(row(SEAT, upTo(40960), SIGNATURE), 32)),
  row(is("regroup"), COUNTER, row(...CERTIFICATE), list(upTo(41984), 32), list(list(upTo(41984), 2), 32)),
  row(is("certificate"), ...CERTIFICATE),
);

export const stepHead = (parent, bodies, events) => digest("step", parent, bodies, events);

function readKeys(charter, protocols, rules) {
  const label = pack("p2parena/charter");
  const protocol = charter.subarray(1, 1 + label.length).equals(label) ? charter[1 + label.length] : 1;
  if (protocol < 128 && !protocols.includes(protocol)) throw new Unreadable(`protocol version ${protocol} is unknown`);
  const [, , game, version, ruleset, , , places, , runners] = unpack(charter, CHARTER);
  const runner = (seat, bot) => (runners ? (runners[seat] ?? null) : bot && seat ? 0n : null);
  const players = places.map(([key, name, , bot, deck], seat) => ({ key, name, bot, deck, runner: runner(seat, bot) }));
  rules.accept({ table: sha(256, charter), protocol, game, version, ruleset, places: players });
  need(places.length >= 2 && Array.isArray(ruleset) && ruleset[0] === 1n, "too few seats, or a ruleset that is no record");
  need(places.every(([, name, , , deck]) => !BAD_NAME.test(name) && pack(deck).length <= 8192), "a bad name or deck");
  const distinct = (column) => new Set(places.map((place) => hex(pack(place[column])))).size === places.length;
  need(distinct(0) && distinct(1), "a key or a name is there twice");
  if (runners) {
    need(runners.length === places.length, "the runners are not one for each seat");
    need(runners.every((runner) => runner === null || runners[runner] === null), "a runner does not run itself");
  }
  return places.map(([key]) => key);
}

export class Chain {
  events = Buffer.alloc(32);
  steps = [];
  removed = [];
  eliminated = [];
  closed = false;
  afterRegroup = false;
  lastOrdinary = 0;

  // Besides what the dealer uses, `rules` has `accept(terms)`, and may have `beginStep(head)` and `endStep(dealer)`.
  constructor(charter, protocols = [1, 2], rules = TINY) {
    this.rules = rules;
    this.keys = readKeys(charter, protocols, rules);
    this.protocol = unpack(charter)[1];
    this.head = this.table = sha(256, charter);
    this.members = this.voters = range(this.keys.length);
    rules.beginStep?.(this.head);
    this.dealer = new Dealer(this.table, this.keys.length, rules);
    this.noteStep();
  }

  get number() {
    return this.steps.length - 1;
  }

  noteStep() {
    this.rules.endStep?.(this.dealer);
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
    need(label !== "p2parena/word" || this.protocol > 1n, "version 1 has no words");
    const message = { kind: label.slice("p2parena/".length), seat: Number(seat), fields };
    this.checkSigned(message.kind, message.seat, fields, signed.subarray(0, 64));
    return message;
  }

  checkCertificate([epoch, number, head, signatures]) {
    need(number === BigInt(this.number) && head.equals(this.head), "a certificate is for another step");
    need(signatures.length === this.members.length, "a certificate has the wrong number of acks");
    this.members.forEach((seat, i) => {
      within(`the ack of seat ${seat}`, () => this.checkSigned("ack", seat, [epoch, number, head], signatures[i]));
    });
  }

  ordinary(entries) {
    const { dealer } = this;
    need(!this.closed, "a step follows the close");
    need(same(entries.map(([seat]) => seat), this.afterRegroup ? [] : dealer.awaited), "the wrong seats speak");
    const bodies = entries.map(([seat, body, signature]) => within(`the entry of seat ${seat}`, () => {
      this.checkSigned("entry", Number(seat), [dealer.asked, body], signature);
      return dealer.check(Number(seat), body);
    }));
    this.head = stepHead(this.head, entries.map(([seat, body]) => [seat, body]), this.events);
    Object.assign(this, { voters: this.members, closed: dealer.result !== null, afterRegroup: false });
    this.rules.beginStep?.(this.head);
    if (bodies.length) dealer.apply(bodies, this.head);
    this.noteStep();
    this.lastOrdinary = this.number;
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
      // Without the options of a question, no move can be shown to be legal.
      const unjudged = dealer.stage === "move" && !dealer.request.options;
      need(unjudged || !passes(() => dealer.check(seat, fields[1])), "an entry in evidence is legal");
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
    this.eliminated.push(...dropped.filter((seat) => this.dealer.eliminated.has(seat)));
    this.head = digest("regroup", this.head, epoch, base, signedCalls, evidence);
    Object.assign(this, { members: without(this.members, dropped), voters, afterRegroup: true });
    this.rules.beginStep?.(this.head);
    this.dealer.leave(dropped, this.head);
    this.noteStep();
  }
}
