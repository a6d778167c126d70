// encoding.md: hashes, the group and signatures

import { createHash, createPrivateKey, createPublicKey, diffieHellman } from "node:crypto";

import { bytes, hex, littleEndian, need, range, remembered, toLittleEndian } from "./basics.mjs";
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
  const powers = [1n];
  while (powers.length < 16) powers.push((powers.at(-1) * base) % P);
  for (const digit of exponent.toString(16)) {
    for (let bit = 0; bit < 4; bit++) result = (result * result) % P;
    result = (result * powers[parseInt(digit, 16)]) % P;
  }
  return mod(result, P);
}

// By Euclid's algorithm, which is quicker than a power.
function invert(n) {
  let [a, b, x, y] = [mod(n, P), P, 1n, 0n];
  while (a > 1n) {
    const q = b / a;
    [a, b, x, y] = [b - q * a, a, y - q * x, x];
  }
  return x;
}

const D = mod(-121665n * power(121666n, P - 2n), P);
const TWO_D = 2n * D;
const ROOT_OF_MINUS_ONE = power(2n, (P - 1n) / 4n);
export const IDENTITY = [0n, 1n, 1n, 0n];

// Extended coordinates (X, Y, Z, T): x = X/Z, y = Y/Z and x·y = T/Z.
export function add([x1, y1, z1, t1], [x2, y2, z2, t2]) {
  const a = ((y1 - x1) * (y2 - x2)) % P;
  const b = ((y1 + x1) * (y2 + x2)) % P;
  const c = (TWO_D * t1 * t2) % P;
  const d = (2n * z1 * z2) % P;
  const [e, f, g, h] = [b - a, d - c, d + c, b + a];
  return [(e * f) % P, (g * h) % P, (f * g) % P, (e * h) % P];
}

export const negate = ([x, y, z, t]) => [-x, y, z, -t];
export const isIdentity = ([x, y, z]) => x % P === 0n && (y - z) % P === 0n;

// Doubling does not read T, so only the last of a series works it out.
function doubled(point, times) {
  let [x, y, z, t] = point;
  for (let left = times; left > 0; left--) {
    const xx = x * x;
    const yy = y * y;
    const e = (2n * x * y) % P;
    const g = (yy - xx) % P;
    const f = (2n * z * z - g) % P;
    const h = (yy + xx) % P;
    x = (e * f) % P;
    y = (g * h) % P;
    z = (f * g) % P;
    if (left === 1) t = (e * h) % P;
  }
  return [x, y, z, t];
}

// The sum of n·point over the terms [n, point], with no n negative. Each n is cut into odd windows of up to four bits.
export function sum(...terms) {
  const addends = range(256).map(() => []);
  for (const [n, point] of terms) {
    const [bits, twice, odd] = [n.toString(2), doubled(point, 1), [point]];
    for (const { 0: window, index } of bits.matchAll(/1(?:[01]{0,2}1)?/g)) {
      const place = parseInt(window, 2) >> 1;
      while (odd.length <= place) odd.push(add(odd.at(-1), twice));
      addends[bits.length - index - window.length].push(odd[place]);
    }
  }
  let total = IDENTITY;
  let reached = Math.max(addends.findLastIndex((points) => points.length), 0);
  for (let bit = reached; bit >= 0; bit--) {
    if (bit && !addends[bit].length) continue;
    total = addends[bit].reduce((a, b) => add(a, b), doubled(total, reached - bit));
    reached = bit;
  }
  return total;
}

const x25519Key = (fields) => ({ format: "jwk", key: { kty: "OKP", crv: "X25519", x: "", ...fields } });
const MINUS_ONE = createPrivateKey(x25519Key({ d: toLittleEndian(5n * L - 1n).toString("base64url") }));

// Whether L·point is the identity, by Node's own X25519, which is several times quicker than `sum`.
// 5L − 1 is a multiple of 8, and is −1 mod L. So it clears the part of small order and negates the rest,
// and the point keeps its Montgomery u exactly if it had no such part. X25519 refuses a point that has nothing else.
export function inGroup(point) {
  if (isIdentity(doubled(point, 3))) return isIdentity(point);
  const [, y, z] = point;
  const u = toLittleEndian(mod((z + y) * invert(z - y), P));
  const publicKey = createPublicKey(x25519Key({ x: u.toString("base64url") }));
  return diffieHellman({ privateKey: MINUS_ONE, publicKey }).equals(u);
}

export function encodePoint([x, y, z]) {
  const inverse = invert(z);
  return toLittleEndian(mod(y * inverse, P) | ((mod(x * inverse, P) & 1n) << 255n));
}

export const decodePoint = remembered((raw) => {
  const sign = littleEndian(raw) >> 255n;
  const y = BigInt.asUintN(255, littleEndian(raw));
  const square = mod((y * y - 1n) * invert(D * y * y + 1n), P);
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
