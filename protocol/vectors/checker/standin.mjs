// export.md: an export in the place of a game's rules, and whether it fits its transcript

import { hex, need } from "./basics.mjs";
import { flatten, same } from "./encoding.mjs";
import { DATA } from "./export.mjs";
import { Requests } from "./requests.mjs";

/** @import { Dealer } from "./dealer.mjs" */
/** @import { Export, Request } from "./export.mjs" */
/** @typedef {{key: Buffer, name: string, bot: boolean, runner: bigint | null}} Place */
/** @typedef {{table: Buffer, protocol: number, game: string, version: bigint, ruleset: unknown, places: Place[]}} Terms */

/** @param {unknown} claimed Any JSON, or undefined. @param {unknown} data */
const sameData = (claimed, data) => DATA(claimed) && same(flatten(claimed), flatten(data));

/** The rules as the log and the dealer call them, played back from an export. */
export class StandIn {
  /** What step 0 says, once it has been read. @type {Terms | null} */
  terms = null;
  /** How many steps have been applied, counting step 0. */
  applied = 0;
  /** What is left of this step's requests, the next one last. @type {Request[]} */
  #waiting = [];
  #export;

  /** @param {Export} exported */
  constructor(exported) {
    this.#export = exported;
  }

  /** Any game will do. @param {Terms} terms */
  accept(terms) {
    this.terms = terms;
  }

  /** @param {Buffer} head */
  beginStep(head) {
    const step = this.#export.steps[this.applied];
    need(step, "the export has fewer steps than the transcript");
    const cause = this.applied ? "so an entry, an earlier event or the result is not what was signed" : "so it is of another table";
    need(step.head === hex(head), `the export has another head, ${cause}`);
    this.#waiting = step.requests.toReversed();
  }

  /** @param {Dealer} dealer */
  *play(dealer) {
    const requests = new Requests(dealer);
    for (;;) {
      const request = requests.make(this.#take());
      if (!request) return this.#result;
      yield request;
    }
  }

  /** @param {Dealer} dealer */
  settled(dealer) {
    if (this.#waiting.at(-1)?.kind !== "end") return null;
    new Requests(dealer).make(this.#take());
    return this.#result;
  }

  /** @param {Dealer} dealer */
  endStep(dealer) {
    need(!this.#waiting.length, "the export has a request left over");
    for (const event of this.#export.steps[this.applied].events) dealer.emit(event);
    this.applied++;
  }

  /**
   * The checks that must wait for the end of the transcript. Returns the winners.
   * @param {Terms} terms @param {boolean} closed @param {number} lastOrdinary The number of the last ordinary step.
   */
  finish({ table, game, ruleset, places }, closed, lastOrdinary) {
    const { steps, result, verdict } = this.#export;
    need(steps.length === this.applied, "the export has more steps than the transcript");
    need(steps.slice(lastOrdinary).every(({ events }) => !events.length), "the export has events that no step signs");
    need(closed === (result !== null), closed ? "the export has no result" : "the export has a result that no closing step signs");
    need(same(flatten(this.#export.ruleset), ruleset), "the export's ruleset is not that of step 0");
    this.#checkStory(closed);
    const winners = result?.winners ?? [];
    need(winners.every((seat) => seat < places.length), "a winner is not a seat of this table");
    const verified = { table: hex(table), game, names: places.map(({ name }) => name), steps: this.applied - 1, winners };
    for (const [key, value] of Object.entries(verified)) need(sameData(verdict[key], value), `the export's verdict is wrong about \`${key}\``);
    return winners.map(Number);
  }

  #take() {
    const request = this.#waiting.pop();
    need(request, "the rules would run on, and the export has no request left");
    return /** @type {Request} */ (request);
  }

  /** An export leaves out a result that no closing step signs. If one comes all the same, its head or `finish` refuses. */
  get #result() {
    return this.#export.result ?? { winners: [], details: {} };
  }

  /** @param {boolean} closed */
  #checkStory(closed) {
    const told = this.#export.story.filter(({ type }) => type === "event");
    const signed = this.#export.steps.flatMap(({ events }, step) => events.map((event) => ({ event, step })));
    for (const [i, { event, step }] of signed.entries()) {
      need(told[i]?.step === BigInt(step) && sameData(told[i].event, event), `the export's story differs from an event of step ${step}`);
    }
    need(!closed || told.length === signed.length, "the export's story has events that no step signs");
  }
}
