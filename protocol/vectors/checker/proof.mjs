// dealer.md: chance, openings and the proof

import { littleEndian, need, range, remembered } from "./basics.mjs";
import { unpack } from "./encoding.mjs";
import { decodePoint, digest, encodePoint, G, H, inGroup, isIdentity, L, mod, negate, scalar, sum } from "./curve.mjs";

export function draw(seed, bounds) {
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
  need(!isIdentity(point) && inGroup(point), "a point does not have order L");
  return point;
});

export function checkCard(commitment, face, blinding) {
  need(typeof face === "string", "a face is not text");
  const point = sum([scalar("card", face), H], [nonZeroScalar(blinding), G]);
  need(encodePoint(point).equals(commitment), "a card's opening is false");
}

export function checkSeal(commitment, table, seat, value, blinding) {
  need(value !== null && digest("sealed", table, seat, value, blinding).equals(commitment), "a sealed value's opening is false");
}

export function checkProof(table, asked, seat, faces, C, proof) {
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
  need(c === scalar("shuffle-challenge", table, asked, seat, faces, C, rawB, firstMessages), "a shuffle's proof does not hold");
}

export const checkPackedProof = remembered((packed) => checkProof(...unpack(packed)));
