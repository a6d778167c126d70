// A JSON reader that keeps what JSON.parse loses: long integers, and the difference between 1 and 1.0

import { isUtf8 } from "node:buffer";

import { Unreadable } from "./basics.mjs";

// Both limits turn what would exhaust the stack or the heap into a verdict.
const MAX_DEPTH = 200;
const MAX_VALUES = 2 ** 23;

const SPACE = /[ \t\n\r]*/y;
const WORD = /true|false|null/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const INTEGER = /^-?\d{1,20}$/;

class Parser {
  at = 0;
  values = 0;

  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  /** @returns {never} */
  fail() {
    throw new Unreadable(this.at < this.text.length ? `it is not JSON, at character ${this.at}` : "its JSON ends too early");
  }

  /** @param {RegExp} pattern */
  match(pattern) {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  /** Whether this character comes next. If so, it is passed. @param {string} character */
  takes(character) {
    this.match(SPACE);
    if (this.text[this.at] !== character) return false;
    this.at++;
    return true;
  }

  /** Reads on from an opening quote. @returns {string} */
  string() {
    const start = this.at - 1;
    while (this.text[this.at] !== '"') {
      if (this.at >= this.text.length) this.fail();
      this.at += this.text[this.at] === "\\" ? 2 : 1;
    }
    try {
      return JSON.parse(this.text.slice(start, ++this.at));
    } catch {
      this.at = start;
      this.fail();
    }
  }

  /** @param {string} close @param {() => void} readItem */
  items(close, readItem) {
    if (this.takes(close)) return;
    do readItem();
    while (this.takes(","));
    if (!this.takes(close)) this.fail();
  }

  /** @param {number} depth @returns {unknown} */
  value(depth) {
    if (depth > MAX_DEPTH || ++this.values > MAX_VALUES) throw new Unreadable("it nests too deep, or has too many values");
    if (this.takes('"')) return this.string();
    if (this.takes("[")) {
      /** @type {unknown[]} */
      const list = [];
      this.items("]", () => list.push(this.value(depth + 1)));
      return list;
    }
    if (this.takes("{")) {
      const entries = new Map();
      this.items("}", () => {
        const key = this.takes('"') ? this.string() : this.fail();
        if (!this.takes(":")) this.fail();
        if (entries.has(key)) throw new Unreadable(`an object has a key twice, before character ${this.at}`);
        entries.set(key, this.value(depth + 1));
      });
      return Object.fromEntries(entries);
    }
    const token = this.match(WORD) ?? this.match(NUMBER) ?? this.fail();
    return INTEGER.test(token) ? BigInt(token) : JSON.parse(token);
  }
}

/** An integer of up to 20 digits becomes a BigInt, and any other number a Number. @param {Buffer} raw */
export function parseJson(raw) {
  if (!isUtf8(raw)) throw new Unreadable("it is not JSON in UTF-8");
  const parser = new Parser(raw.toString().replace(/^\ufeff/, ""));
  const value = parser.value(0);
  parser.match(SPACE);
  if (parser.at < parser.text.length) parser.fail();
  return value;
}
