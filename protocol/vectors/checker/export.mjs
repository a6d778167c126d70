// export.md: the file, and the types of its values

import { Unreadable } from "./basics.mjs";
import { BOOLEAN, COUNTER, integer, is, oneOf, row } from "./encoding.mjs";
import { parseJson } from "./json.mjs";

/** @typedef {{seat: bigint, handles: bigint[]}} Part */
/**
 * @typedef {{kind: "chance", bounds: bigint[]} | {kind: "shuffle" | "show", parts: Part[]} | {kind: "ask", seats: bigint[]}
 *   | {kind: "mix" | "flip", handles: bigint[]} | {kind: "deal", pairs: bigint[][]} | {kind: "end"}} Arguments
 */
/** @typedef {Arguments & {faces: unknown[], eliminated: bigint[]}} Request */
/** @typedef {{head: string, events: object[], requests: Request[]}} Step */
/** @typedef {{winners: bigint[], details: object}} Result */
/**
 * @typedef {object} Export
 * @property {Step[]} steps
 * @property {Result | null} result
 * @property {object} ruleset
 * @property {Record<string, unknown>} verdict
 * @property {Record<string, unknown>[]} story
 */
/** @typedef {(value: unknown) => boolean} Type */

export const MAX_EXPORT_BYTES = 256 * 2 ** 20;

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
/** @param {Type} type @returns {Type} */
const listOf = (type) => (value) => Array.isArray(value) && value.every((item) => type(item));
/** An object with at least these keys. @param {Record<string, Type>} types @returns {Type} */
const having = (types) => (value) => isObject(value) && Object.entries(types).every(([key, type]) => type(value[key]));

/** Half a surrogate pair would be hashed as U+FFFD, and so pass for other text. @type {Type} */
const TEXT = (value) => typeof value === "string" && !/\p{Surrogate}/u.test(value);
/** @type {Type} */
const RECORD = (value) => isObject(value) && Object.entries(value).every(([key, item]) => TEXT(key) && DATA(item));
/** @type {Type} */
export const DATA = oneOf(is(null), BOOLEAN, integer(-(2n ** 63n), 2n ** 64n - 1n), TEXT, RECORD, listOf((item) => DATA(item)));

const COUNTERS = listOf(COUNTER);
const PARTS = listOf(having({ seat: COUNTER, handles: COUNTERS }));
/** The keys of each kind of request, other than those that all have. */
export const ARGUMENTS = {
  chance: { bounds: listOf(integer(1n, 2n ** 64n)) },
  shuffle: { parts: PARTS },
  ask: { seats: COUNTERS },
  show: { parts: PARTS },
  mix: { handles: COUNTERS },
  deal: { pairs: listOf(row(COUNTER, COUNTER)) },
  flip: { handles: COUNTERS },
  end: {},
};
const REQUEST = oneOf(
  ...Object.entries(ARGUMENTS).map(([kind, types]) => having({ kind: is(kind), faces: listOf(DATA), eliminated: COUNTERS, ...types })),
);

/** @type {Record<string, Type>} */
const STEP = { head: TEXT, events: listOf(RECORD), requests: listOf(REQUEST) };
/** @type {Record<string, Type>} */
const FILE = {
  steps: listOf(isObject),
  result: oneOf(is(null), having({ winners: COUNTERS, details: RECORD })),
  ruleset: RECORD,
  verdict: isObject,
  story: listOf(isObject),
};

/** @param {Record<string, unknown>} object @param {Record<string, Type>} types @param {string} whose */
function checkTypes(object, types, whose) {
  const wrong = Object.keys(types).find((key) => !types[key](object[key]));
  if (wrong) throw new Unreadable(`${whose} \`${wrong}\` is missing, or has a value of the wrong type`);
}

/** @param {Buffer} raw @returns {Export} */
export function readExport(raw) {
  if (raw.length > MAX_EXPORT_BYTES) throw new Unreadable("it is over its limit");
  const file = parseJson(raw);
  if (!isObject(file) || file.export_version !== 1n) throw new Unreadable("it is not a p2parena export of version 1");
  checkTypes(file, FILE, "its");
  const exported = /** @type {Export} */ (file);
  for (const [number, step] of exported.steps.entries()) checkTypes(step, STEP, `in step ${number},`);
  return exported;
}
