// export.md: the verdict on a transcript and its export

import { hex, Invalid, Unreadable, within } from "./basics.mjs";
import { fingerprint } from "./curve.mjs";
import { readExport } from "./export.mjs";
import { StandIn } from "./standin.mjs";
import { walk } from "./transcript.mjs";

/** @import { Terms } from "./standin.mjs" */
/** @typedef {"attested" | "unfinished" | "invalid" | "unreadable"} Status */
/** @typedef {{seat: number, why: string, eliminated?: true}} Removal */

/**
 * A verdict with the keys of schemas/verdict.json, other than `file`.
 * @param {Status} status
 * @param {string | null} reason
 * @param {StandIn | null} rules Says how far the transcript was read.
 * @param {number[]} winners
 * @param {Removal[]} removed
 */
export function verdict(status, reason, rules = null, winners = [], removed = []) {
  const terms = rules?.terms;
  const places = terms?.places ?? [];
  return {
    status,
    table: terms ? hex(terms.table) : null,
    game: terms?.game ?? null,
    rules_version: terms ? Number(terms.version) : null,
    protocol_version: terms?.protocol ?? null,
    names: places.map(({ name }) => name),
    players: places.map(({ name, key, bot, runner }) => ({ name, fingerprint: fingerprint(key), bot, run_by: runner === null ? null : Number(runner) })),
    steps: Math.max((rules?.applied ?? 0) - 1, 0),
    winners,
    removed,
    reason,
  };
}

/** @param {Buffer} transcript @param {StandIn} rules */
function judge(transcript, rules) {
  const chain = walk(transcript, [1, 2], rules);
  const terms = /** @type {Terms} */ (rules.terms);
  /** @type {number[]} */
  const winners = within(`after step ${chain.number}`, () => rules.finish(terms, chain.closed, chain.lastOrdinary));
  /** @type {[number, string][]} */
  const dropped = chain.removed;
  /** @type {number[]} */
  const eliminated = chain.eliminated;
  /** @type {Removal[]} */
  const removed = dropped.map(([seat, why]) => (eliminated.includes(seat) ? { seat, why, eliminated: true } : { seat, why }));
  if (chain.closed) return verdict("attested", null, rules, winners, removed);
  return verdict("unfinished", `step ${chain.number} is the last, and is not the closing step`, rules, winners, removed);
}

/** @param {Buffer} transcript @param {Buffer} exported */
export function attest(transcript, exported) {
  /** @type {StandIn | null} */
  let rules = null;
  try {
    rules = new StandIn(readExport(exported));
    return judge(transcript, rules);
  } catch (error) {
    if (error instanceof Invalid) return verdict("invalid", error.message, rules);
    if (error instanceof Unreadable) return verdict("unreadable", `the ${rules ? "transcript" : "export"}: ${error.message}`, rules);
    throw error;
  }
}
