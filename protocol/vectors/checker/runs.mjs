// vectors/README.md: runs of the shared deck

import assert from "node:assert/strict";

import { ascending, bytes, hex, littleEndian, need, passes } from "./basics.mjs";
import { G } from "./curve.mjs";
import { COUNTER, DATA, list, row, same, SIGNATURE, unpack } from "./encoding.mjs";
import { SharedDeck } from "./shared.mjs";
import { encoded, sum } from "./sigma.mjs";

/** @import { Deal, Flip, Mix } from "./shared.mjs" */
/** @typedef {{cards?: string[], eliminate?: number, mix?: number[], flip?: number[], deal?: number[][], show?: number[][]}} Line */
/**
 * @typedef {object} Step
 * @property {string} stage
 * @property {number[]} awaited
 * @property {string} asked
 * @property {string} head
 * @property {[number, string][]} [bodies]
 * @property {number[]} [leave]
 * @property {{seat: number, body: string, why: string}[]} [illegal]
 * @property {[number, string][][]} seen
 */
/** @typedef {{table: string, keys: string[], program: Line[], steps: Step[], face_up: [number, string][], redealt: number[]}} Run */

const SHOWING = row(list(row(COUNTER, DATA, SIGNATURE)));

/** As much of a dealer as a run needs, with a program in place of the rules. */
class ProgramDealer {
  /** @type {Map<number, unknown>} */
  faceUp = new Map();
  /** @type {Set<number>} */
  eliminated = new Set();
  /** @type {Set<number>} */
  left = new Set();
  handles = 0;
  /** @type {Mix | Deal | Flip | {kind: "show", pairs: number[][]} | null} */
  request = null;
  /** @type {string | null} */
  stage = null;
  /** @type {number[]} */
  awaited = [];

  /** @param {Buffer} table @param {number} seats @param {Line[]} program */
  constructor(table, seats, program) {
    this.table = table;
    this.asked = table;
    this.seats = seats;
    this.lines = [...program];
    this.deck = new SharedDeck(this);
    this.runOn();
    this.ask(table);
  }

  runOn() {
    this.request = null;
    while (!this.request) {
      const line = this.lines.shift();
      if (!line) return;
      for (const face of line.cards ?? []) this.faceUp.set(this.handles++, face);
      if (line.eliminate !== undefined) this.eliminated.add(line.eliminate);
      if (line.mix) this.request = { kind: "mix", old: line.mix, new: line.mix.map(() => this.handles++) };
      if (line.flip) this.request = { kind: "flip", cards: line.flip };
      if (line.deal) this.request = { kind: "deal", pairs: line.deal };
      if (line.show) this.request = { kind: "show", pairs: line.show };
    }
  }

  get toShow() {
    return this.request?.kind === "show" ? this.request.pairs : [];
  }

  /** @param {Buffer} head */
  ask(head) {
    this.asked = head;
    for (; this.request; this.runOn()) {
      this.deck.ask(this.request);
      const showing = [...new Set(this.toShow.map(([seat]) => seat))].filter((seat) => !this.left.has(seat));
      this.stage = this.deck.round?.stage ?? "showing";
      this.awaited = this.deck.round?.awaited ?? showing.sort((a, b) => a - b);
      if (this.awaited.length) return;
    }
    [this.stage, this.awaited] = [null, []];
  }

  /** @param {number} seat @param {Buffer} body @returns {number[][]} Each handle with its serial. */
  checkShowing(seat, body) {
    /** @type {[bigint, unknown, Buffer][]} */
    const openings = unpack(body, SHOWING)[0];
    const handles = openings.map(([handle]) => Number(handle));
    const wanted = this.toShow.filter(([shower]) => shower === seat).map(([, handle]) => handle);
    need(ascending(handles) && same(handles, wanted.sort((a, b) => a - b)), "other handles are shown");
    return openings.map(([handle, serial, proof]) => {
      this.deck.checkOpening([this.table, this.asked, seat, "showing"], Number(handle), serial, proof);
      return [Number(handle), Number(serial)];
    });
  }

  /** @param {number} seat @param {Buffer} body */
  isLegal(seat, body) {
    return passes(() => (this.deck.round ? this.deck.check(this.asked, seat, body) : this.checkShowing(seat, body)));
  }

  /** @param {[number, Buffer][]} bodies @param {Buffer} head */
  apply(bodies, head) {
    if (!this.deck.round) {
      for (const [handle, serial] of bodies.flatMap(([seat, body]) => this.checkShowing(seat, body))) this.deck.turnUp(handle, serial);
      this.runOn();
    } else if (this.deck.apply(bodies.map(([seat, body]) => this.deck.check(this.asked, seat, body)), head)) {
      this.runOn();
    }
    const { round } = this.deck;
    if (round) [this.stage, this.awaited, this.asked] = [round.stage, round.awaited, head];
    else this.ask(head);
  }

  /** @param {number[]} seats @param {Buffer} head */
  leave(seats, head) {
    for (const seat of seats) this.left.add(seat);
    this.awaited = this.awaited.filter((seat) => !this.left.has(seat));
    if (this.deck.round || !this.awaited.length) this.ask(head);
  }
}

/** @param {Run} run */
export function checkRun(run) {
  /** @type {bigint[]} */
  const secretKeys = run.keys.map((key) => littleEndian(bytes(key)));
  const dealer = new ProgramDealer(bytes(run.table), secretKeys.length, run.program);
  const { deck } = dealer;
  for (const { stage, awaited, asked, head, bodies = [], leave, illegal = [], seen } of run.steps) {
    assert.deepEqual([dealer.stage, dealer.awaited, hex(dealer.asked)], [stage, awaited, asked]);
    for (const { seat, body, why } of illegal) {
      assert.ok(awaited.includes(seat) && !dealer.isLegal(seat, bytes(body)), `the stage ${stage} does not refuse ${why}`);
    }
    if (leave) {
      dealer.leave(leave, bytes(head));
    } else {
      assert.deepEqual(bodies.map(([seat]) => seat), awaited);
      dealer.apply(bodies.map(([seat, body]) => [seat, bytes(body)]), bytes(head));
    }
    assert.deepEqual(secretKeys.map((key, seat) => deck.seenBy(seat, key)), seen);
  }
  assert.equal(dealer.request, null, "the program has not ended");
  for (const [seat, key] of deck.keys) assert.deepEqual(encoded(key), encoded(sum([secretKeys[seat], G])));
  assert.deepEqual(dealer.faceUp, new Map(run.face_up));
  assert.deepEqual(deck.redealt, new Set(run.redealt));
}
