// encoding.md: values, types and data
// Integers are BigInt on the wire, bytes are Buffers, and seats and handles are numbers once checked.

import { ascending, bigEndian, byCodePoint, need, range, toBigEndian } from "./basics.mjs";

function prefix(n, forms, fits = (size) => BigInt(n) < 1n << BigInt(8 * size)) {
  const [tag, size] = forms.find((form) => fits(form[1]));
  return Buffer.concat([Buffer.of(tag), toBigEndian(n, size)]);
}

const UNSIGNED = [[0xcc, 1], [0xcd, 2], [0xce, 4], [0xcf, 8]];
const SIGNED = [[0xd0, 1], [0xd1, 2], [0xd2, 4], [0xd3, 8]];
const TEXT = [[0xd9, 1], [0xda, 2], [0xdb, 4]];
const BYTES = [[0xc4, 1], [0xc5, 2], [0xc6, 4]];
const ARRAY = [[0xdc, 2], [0xdd, 4]];

export function pack(value) {
  if (value === null) return Buffer.of(0xc0);
  if (typeof value === "boolean") return Buffer.of(value ? 0xc3 : 0xc2);
  if (typeof value === "number" || typeof value === "bigint") {
    const n = BigInt(value);
    if (n >= -32n && n < 128n) return toBigEndian(n, 1);
    return n > 0n ? prefix(n, UNSIGNED) : prefix(n, SIGNED, (size) => BigInt.asIntN(8 * size, n) === n);
  }
  if (typeof value === "string") {
    const raw = Buffer.from(value);
    return Buffer.concat([raw.length < 32 ? Buffer.of(0xa0 + raw.length) : prefix(raw.length, TEXT), raw]);
  }
  if (Buffer.isBuffer(value)) return Buffer.concat([prefix(value.length, BYTES), value]);
  const start = value.length < 16 ? Buffer.of(0x90 + value.length) : prefix(value.length, ARRAY);
  return Buffer.concat([start, ...value.map(pack)]);
}

export function unpack(raw, type = () => true) {
  let at = 0;
  let values = 1;
  function take(size) {
    need(at + size <= raw.length, "a value is cut off");
    return raw.subarray(at, (at += size));
  }
  function array(count, depth) {
    // No type nests nearly as deep, and the stack is finite.
    need(depth < 200, "arrays nest too deep");
    need(count <= 4096, "an array is too long");
    need((values += count) <= 131072, "there are too many values");
    return range(count).map(() => read(depth + 1));
  }
  function read(depth) {
    const [tag] = take(1);
    const size = (forms) => forms.find((form) => form[0] === tag)?.[1];
    const length = (forms) => Number(bigEndian(take(size(forms))));
    if (tag < 0x80 || tag >= 0xe0) return BigInt.asIntN(8, BigInt(tag));
    if (tag >= 0x90 && tag < 0xa0) return array(tag - 0x90, depth);
    if (tag >= 0xa0 && tag < 0xc0) return take(tag - 0xa0).toString();
    if (tag === 0xc0) return null;
    if (tag === 0xc2 || tag === 0xc3) return tag === 0xc3;
    if (size(UNSIGNED)) return bigEndian(take(size(UNSIGNED)));
    if (size(SIGNED)) return BigInt.asIntN(8 * size(SIGNED), bigEndian(take(size(SIGNED))));
    if (size(TEXT)) return take(length(TEXT)).toString();
    if (size(BYTES)) return take(length(BYTES));
    need(size(ARRAY), "a map, float or extension");
    return array(length(ARRAY), depth);
  }
  const value = read(0);
  // Bad UTF-8 decodes to U+FFFD, so this catches it too.
  need(pack(value).equals(raw), "not the one encoding of its value");
  need(type(value), "a field has the wrong type");
  return value;
}

export const integer = (low, high) => (v) => typeof v === "bigint" && low <= v && v <= high;
const exactly = (size) => (v) => Buffer.isBuffer(v) && v.length === size;
export const upTo = (size) => (v) => Buffer.isBuffer(v) && v.length <= size;
export const text = (size) => (v) => typeof v === "string" && [...v].length <= size;
export const is = (wanted) => (v) => v === wanted;
export const list = (type, most = 4096) => (v) => Array.isArray(v) && v.length <= most && v.every((item) => type(item));
export const row = (...types) => (v) => Array.isArray(v) && v.length === types.length && types.every((t, i) => t(v[i]));
export const oneOf = (...types) => (v) => types.some((type) => type(v));
export const BOOLEAN = (v) => typeof v === "boolean";
export const HASH = exactly(32);
export const SIGNATURE = exactly(64);
export const COUNTER = integer(0, 2 ** 53 - 1);
export const SEAT = integer(0, 31);
export const SEATS = (v) => list(SEAT)(v) && ascending(v);

export function DATA(value, depth = 16) {
  if (!Array.isArray(value)) return !Buffer.isBuffer(value);
  const [tag, ...items] = value;
  if (depth === 0 || !items.every((item) => DATA(item, depth - 1))) return false;
  if (tag !== 1n) return tag === 0n;
  const keys = items.filter((_, index) => index % 2 === 0);
  const inOrder = (key, i) => typeof key === "string" && (i === 0 || byCodePoint(keys[i - 1], key) < 0);
  return items.length % 2 === 0 && keys.every(inOrder);
}

export function flatten(data) {
  if (data === null || typeof data !== "object") return data;
  if (Array.isArray(data)) return [0, ...data.map(flatten)];
  return [1, ...Object.keys(data).sort(byCodePoint).flatMap((key) => [key, flatten(data[key])])];
}

export const same = (a, b) => pack(a).equals(pack(b));
