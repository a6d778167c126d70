// vectors/README.md: runs of the shared deck

import assert from "node:assert/strict";

import { bytes, hex, littleEndian, passes } from "./basics.mjs";
import { G } from "./curve.mjs";
import { Dealer } from "./dealer.mjs";
import { sorted } from "./shared.mjs";
import { encoded, sum } from "./sigma.mjs";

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

/** A program in place of a game's rules. @param {Line[]} program @param {Dealer} dealer */
function* play(program, dealer) {
  for (const { cards = [], eliminate, mix, flip, deal, show } of program) {
    for (const face of cards) dealer.bringIn(face);
    if (eliminate !== undefined) dealer.eliminated.add(eliminate);
    if (mix) yield dealer.mixRequest(mix);
    if (flip) yield { kind: "flip", cards: flip };
    if (deal) yield { kind: "deal", pairs: deal };
    if (show) {
      const shownBy = (/** @type {number} */ seat) => sorted(show.filter(([shower]) => shower === seat).map(([, card]) => card));
      yield { kind: "show", parts: sorted(show.map(([seat]) => seat)).map((seat) => ({ seat, handles: shownBy(seat) })) };
    }
  }
  return { winners: [], details: {} };
}

/** @param {Run} run */
export function checkRun(run) {
  /** @type {bigint[]} */
  const secretKeys = run.keys.map((key) => littleEndian(bytes(key)));
  const dealer = new Dealer(bytes(run.table), secretKeys.length, { play: play.bind(null, run.program) });
  const { deck } = dealer;
  for (const { stage, awaited, asked, head, bodies = [], leave, illegal = [], seen } of run.steps) {
    assert.deepEqual([dealer.stage === "show" ? "showing" : dealer.stage, dealer.awaited, hex(dealer.asked)], [stage, awaited, asked]);
    for (const { seat, body, why } of illegal) {
      assert.ok(awaited.includes(seat) && !passes(() => dealer.check(seat, bytes(body))), `the stage ${stage} does not refuse ${why}`);
    }
    if (leave) {
      dealer.leave(leave, bytes(head));
    } else {
      assert.deepEqual(bodies.map(([seat]) => seat), awaited);
      dealer.apply(bodies.map(([seat, body]) => dealer.check(seat, bytes(body))), bytes(head));
    }
    assert.deepEqual(secretKeys.map((key, seat) => deck.seenBy(seat, key)), seen);
  }
  assert.equal(dealer.request, null, "the program has not ended");
  for (const [seat, key] of deck.keys) assert.deepEqual(encoded(key), encoded(sum([secretKeys[seat], G])));
  assert.deepEqual(dealer.faceUp, new Map(run.face_up));
  assert.deepEqual(deck.redealt, new Set(run.redealt));
}
