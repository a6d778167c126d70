// encoding.md: hashes, the group and signatures

import { createHash } from "node:crypto";

import { bytes, hex, littleEndian, need, remembered, toLittleEndian } from "./basics.mjs";
import { pack } from "./encoding.mjs";

export const P = 2n ** 255n - 19n;
export const L = 2n ** 252n + 27742317777372353535851937790883648493n;
export const mod = (n, m) => ((n % m) + m) % m;
export const sha = (bits, raw) => createHash(`sha${bits}`).update(raw).digest();
export const digest = (label, ...fields) => sha(256, pack([`p2parena/${label}`, ...fields]));
export const scalar = (label, ...fields) => littleEndian(sha(512, pack([`p2parena/${label}`, ...fields]))) % L;
export const fingerprint = (key) => hex(digest("fingerprint", key).subarray(0, 8)).match(/..../g).join("-");

export function power(base, exponent) {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result * result * (bit === "1" ? base : 1n)) % P;
  return mod(result, P);
}

const D = mod(-121665n * power(121666n, P - 2n), P);
const ROOT_OF_MINUS_ONE = power(2n, (P - 1n) / 4n);
export const IDENTITY = [0n, 1n, 1n, 0n];

// Extended coordinates (X, Y, Z, T): x = X/Z, y = Y/Z and x·y = T/Z.
export function add([x1, y1, z1, t1], [x2, y2, z2, t2]) {
  const a = ((y1 - x1) * (y2 - x2)) % P;
  const b = ((y1 + x1) * (y2 + x2)) % P;
  const c = (2n * D * t1 * t2) % P;
  const d = (2n * z1 * z2) % P;
  const [e, f, g, h] = [b - a, d - c, d + c, b + a];
  return [(e * f) % P, (g * h) % P, (f * g) % P, (e * h) % P];
}

export const negate = ([x, y, z, t]) => [-x, y, z, -t];
export const isIdentity = ([x, y, z]) => x % P === 0n && (y - z) % P === 0n;

// The sum of n·point over the terms [n, point], with no n negative.
export function sum(...terms) {
  let total = IDENTITY;
  for (let bit = BigInt(Math.max(...terms.map(([n]) => n.toString(2).length))) - 1n; bit >= 0n; bit--) {
    total = add(total, total);
    for (const [n, point] of terms) if ((n >> bit) & 1n) total = add(total, point);
  }
  return total;
}

export function encodePoint([x, y, z]) {
  const inverse = power(z, P - 2n);
  return toLittleEndian(mod(y * inverse, P) | ((mod(x * inverse, P) & 1n) << 255n));
}

export const decodePoint = remembered((raw) => {
  const sign = littleEndian(raw) >> 255n;
  const y = BigInt.asUintN(255, littleEndian(raw));
  const square = mod((y * y - 1n) * power((D * y * y + 1n) % P, P - 2n), P);
  let x = power(square, (P + 3n) / 8n);
  if ((x * x) % P !== square) x = (x * ROOT_OF_MINUS_ONE) % P;
  need(y < P && (x * x) % P === square && !(x === 0n && sign), "a point is not canonical");
  if ((x & 1n) !== sign) x = P - x;
  return [x, y, 1n, (x * y) % P];
});

export const G = decodePoint(bytes("5866666666666666666666666666666666666666666666666666666666666666"));
export const H = decodePoint(bytes("667f08ea876bb7092ae2465d6a407b315ff6c021a2d7dbd709a68d6d6c786383"));

export const checkSignature = remembered((key, signature, payload) => {
  const [rawR, s] = [signature.subarray(0, 32), littleEndian(signature.subarray(32))];
  const [A, R] = [decodePoint(key), decodePoint(rawR)];
  need(s < L, "S is not below L");
  need(!isIdentity(sum([8n, A])) && !isIdentity(sum([8n, R])), "a point has small order");
  const k = littleEndian(sha(512, Buffer.concat([rawR, key, payload]))) % L;
  need(isIdentity(sum([s, G], [k, negate(A)], [1n, negate(R)])), "a signature does not hold");
});
