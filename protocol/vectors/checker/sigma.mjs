// shared-deck.md: points, the proof and the equations of a mix

import { littleEndian, need, range, remembered, toLittleEndian } from "./basics.mjs";
import * as curve from "./curve.mjs";

/** @typedef {[x: bigint, y: bigint, z: bigint, t: bigint]} Point Extended coordinates, as in curve.mjs. */
/** @typedef {Point[]} Pair */
/** @typedef {{known: [bigint, Point][], secret: [number, Point][]}} Equation */
/** @typedef {{secrets: number, equations: Equation[]}} Claim */
/** @typedef {[table: Buffer, asked: Buffer, seat: number, stage: string]} Context */

const { decodePoint, digest, G, L, P, scalar } = curve;
const MONTGOMERY_A = 486662n;

// curve.mjs has no types of its own.
const mod = /** @type {(n: bigint, modulus: bigint) => bigint} */ (/** @type {unknown} */ (curve.mod));
const power = /** @type {(base: bigint, exponent: bigint) => bigint} */ (/** @type {unknown} */ (curve.power));
const encodePoint = /** @type {(point: Point) => Buffer} */ (/** @type {unknown} */ (curve.encodePoint));
const IDENTITY = /** @type {Point} */ (curve.IDENTITY);
export const add = /** @type {(a: Point, b: Point) => Point} */ (/** @type {unknown} */ (curve.add));
export const isIdentity = /** @type {(point: Point) => boolean} */ (/** @type {unknown} */ (curve.isIdentity));
export const negate = /** @type {(point: Point) => Point} */ (curve.negate);
export const sum = /** @type {(...terms: (bigint | Point)[][]) => Point} */ (curve.sum);

/** @type {WeakMap<Point, Buffer>} */
const encodings = new WeakMap();

/** @param {Point} point */
export function encoded(point) {
  const raw = encodings.get(point) ?? encodePoint(point);
  encodings.set(point, raw);
  return raw;
}

/** @param {Point[]} points @returns {Point} */
export const total = (points) => points.reduce((a, b) => add(a, b), IDENTITY);

/** @param {Point[]} points @returns {Pair[]} */
export const inPairs = (points) => range(points.length / 2).map((j) => points.slice(2 * j, 2 * j + 2));

/** @param {Buffer} raw */
const inThirtyTwos = (raw) => range(raw.length / 32).map((j) => raw.subarray(32 * j, 32 * j + 32));

/** @type {(hash: Buffer) => Point} */
const fromUniform = remembered((/** @type {Buffer} */ hash) => {
  const sign = littleEndian(hash) >> 255n;
  const r = BigInt.asUintN(255, littleEndian(hash)) % P;
  let u = mod(-MONTGOMERY_A * power((1n + 2n * r * r) % P, P - 2n), P);
  if (power((u ** 3n + MONTGOMERY_A * u * u + u) % P, (P - 1n) / 2n) === P - 1n) u = mod(-u - MONTGOMERY_A, P);
  const y = mod((u - 1n) * power(u + 1n, P - 2n), P);
  return sum([8n, decodePoint(toLittleEndian(y | (sign << 255n)))]);
});

/** @param {string} label @param {unknown[]} fields */
export const hashToPoint = (label, ...fields) => fromUniform(digest(label, ...fields));

/** @type {(raw: Buffer) => Point} */
const validPoint = remembered((/** @type {Buffer} */ raw) => {
  const point = decodePoint(raw);
  need(curve.inGroup(point), "a point is outside the group");
  return point;
});

/** @param {Buffer} raw @param {number} count */
export function readPoints(raw, count) {
  need(raw.length === 32 * count, "a body has the wrong number of points");
  return inThirtyTwos(raw).map((point) => validPoint(point));
}

/** An equation with one point on its left. @param {Point} point @param {[number, Point][]} secret @returns {Equation} */
export const equation = (point, ...secret) => ({ known: [[1n, point]], secret });

/** @param {Context} context @param {Claim} claim @param {Buffer} proof */
export function checkClaim(context, { secrets, equations }, proof) {
  need(proof.length === 32 * (secrets + 1), "a proof has the wrong length");
  /** @type {bigint[]} */
  const [c, ...z] = inThirtyTwos(proof).map(littleEndian);
  need(c < L && z.every((response) => response < L), "a scalar is not below L");
  const T = equations.map(({ known, secret }) =>
    sum(...secret.map(([index, point]) => [z[index], point]), ...known.map(([n, point]) => [mod(-c * n, L), point])),
  );
  const written = equations.map(({ known, secret }) => [
    known.map(([n, point]) => [toLittleEndian(mod(n, L)), encoded(point)]),
    secret.map(([index, point]) => [index, encoded(point)]),
  ]);
  need(c === scalar("sigma", ...context, written, T.map(encoded)), "a proof does not hold");
}

/**
 * The claim that `points` starts with the pairs of `old`, reordered and encrypted again under the joint key K.
 * @param {Context} context @param {Point} K @param {Pair[]} old @param {Point[]} points @returns {Claim}
 */
export function mixClaim(context, K, old, points) {
  const n = old.length;
  const [mixed, C] = [inPairs(points.slice(0, 2 * n)), points.slice(2 * n, 3 * n)];
  const [start, ...H] = range(n + 1).map((j) => hashToPoint("mix-generator", j));
  const chain = [start, ...points.slice(3 * n)];
  const lists = [old.map((pair) => pair.map(encoded)), points.slice(0, 3 * n).map(encoded)];
  const seed = toLittleEndian(scalar("mix-weights", ...context, encoded(K), ...lists));
  /** @type {bigint[]} */
  const u = range(n).map((j) => scalar("mix-weight", seed, j));
  const product = u.reduce((a, b) => (a * b) % L);
  /** @type {(before: Point[], after: Point[], last: [number, Point]) => Equation} */
  const weighted = (before, after, last) => ({
    known: before.map((point, j) => [u[j], point]),
    secret: [...after.map((point, j) => /** @type {[number, Point]} */ ([j, point])), last],
  });
  /** @type {(pairs: Pair[], which: number) => Point[]} */
  const halves = (pairs, which) => pairs.map((pair) => pair[which]);
  return {
    secrets: 2 * n + 4,
    equations: [
      { known: [[1n, total(C)], [-1n, total(H)]], secret: [[2 * n, G]] },
      { known: [[1n, chain[n]], [-product, start]], secret: [[2 * n + 1, G]] },
      weighted(C, H, [2 * n + 2, G]),
      weighted(halves(old, 0), halves(mixed, 0), [2 * n + 3, G]),
      weighted(halves(old, 1), halves(mixed, 1), [2 * n + 3, K]),
      ...range(n).map((j) => equation(chain[j + 1], [j, chain[j]], [n + j, G])),
    ],
  };
}
