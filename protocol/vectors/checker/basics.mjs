// Refusals, and small tools for bytes and lists.

export class Invalid extends Error {}
export class Unreadable extends Error {}

export function need(condition, reason) {
  if (!condition) throw new Invalid(reason);
}

export function passes(check) {
  try {
    check();
    return true;
  } catch (error) {
    if (error instanceof Invalid) return false;
    throw error;
  }
}

export function within(place, check) {
  try {
    return check();
  } catch (error) {
    if (error instanceof Invalid) error.message = `${place}: ${error.message}`;
    throw error;
  }
}

export const bytes = (text) => Buffer.from(text, "hex");
export const hex = (raw) => raw.toString("hex");
export const range = (length) => Array.from({ length }, (_, index) => index);
export const bigEndian = (raw) => BigInt(`0x0${hex(raw)}`);
export const littleEndian = (raw) => bigEndian(Buffer.from(raw).reverse());
export const toBigEndian = (n, size) => bytes(BigInt.asUintN(8 * size, BigInt(n)).toString(16).padStart(2 * size, "0"));
export const toLittleEndian = (n) => toBigEndian(n, 32).reverse();
export const byCodePoint = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
export const ascending = (items) => items.every((item, index) => index === 0 || items[index - 1] < item);

export function remembered(compute) {
  const known = new Map();
  return (...raws) => {
    const key = raws.map(hex).join();
    if (known.size > 2 ** 14) known.clear();
    if (!known.has(key)) known.set(key, compute(...raws));
    return known.get(key);
  };
}
