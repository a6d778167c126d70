// Which items are picked, and which options that leaves. Items with the same move are picked together.

import { recall, remember } from "../../memory.js";

/** @import {Area, Ask, Item, Move, Part} from "./shapes.js" */
/** @typedef {ReturnType<typeof readPicks>} Picks */

/** Equal data gives equal text, in whatever order its keys are. @param {unknown} value @returns {string} */
function spelt(value) {
  if (Array.isArray(value)) return `[${value.map(spelt)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, each]) => `${JSON.stringify(key)}:${spelt(each)}`);
  return `{${entries.sort()}}`;
}

/** @param {Move} tie @param {Move} move */
function matches(tie, move) {
  return Object.entries(tie).every(([key, wanted]) => {
    const value = move[key];
    const held = Array.isArray(value) ? [value, ...value] : [value];
    if (!Object.hasOwn(move, key)) return false;
    return wanted instanceof Object ? held.map(spelt).includes(spelt(wanted)) : held.includes(wanted);
  });
}

/** @param {Part} part @returns {Item[]} */
export function itemsOf(part) {
  if (part.kind === "grid") return part.rows.flat();
  if (part.kind === "pile") return part.top ? [part.top] : [];
  return part.kind === "row" ? part.items : [];
}

/** @param {Item} item */
export const tieOf = (item) => spelt(item.move ?? null);

/** The options of each tie that has any. @param {Area[]} layout @param {Ask | null | undefined} ask */
function tiesIn(layout, ask) {
  /** @type {Map<string, Set<number>>} */
  const ties = new Map();
  for (const item of layout.flatMap(({ parts }) => parts.flatMap(itemsOf))) {
    const tie = item.move;
    if (!ask || !tie || ties.has(tieOf(item))) continue;
    ties.set(tieOf(item), new Set(ask.options.flatMap(({ move }, index) => (matches(tie, move) ? [index] : []))));
  }
  return new Map([...ties].filter(([, options]) => options.size > 0));
}

/**
 * The picks as they stand. Its methods only change what is remembered, so read them again after each.
 * @param {Area[]} layout
 * @param {Ask | null | undefined} ask
 */
export function readPicks(layout, ask) {
  const ties = tiesIn(layout, ask);
  /** @param {string[]} picks */
  const leftBy = (picks) => [...(ask?.options.keys() ?? [])].filter((index) => picks.every((tie) => ties.get(tie)?.has(index)));
  /** While others decide at the same time, a new layout can take away what was picked. @type {string[]} */
  const picked = (recall("layout-picks") ?? []).filter((/** @type {string} */ tie) => ties.has(tie));
  const remaining = leftBy(picked);
  const narrowing = [...ties.values()].filter((options) => !remaining.every((index) => options.has(index)));

  /** @param {string[]} picks */
  const keep = (picks) => remember("layout-picks", picks);

  return {
    count: picked.length,
    remaining,
    hasItems: ties.size > 0,
    /** Whether each remaining option can be reached by picking more. */
    canReachAll: remaining.every((index) => narrowing.some((options) => options.has(index))),
    /** @param {Item} item */
    isOpen: (item) => ties.has(tieOf(item)),
    /** @param {Item} item */
    isPicked: (item) => picked.includes(tieOf(item)),

    /** A new pick always holds. Of the earlier ones, the latest that go with it stay. @param {Item} item */
    toggle(item) {
      const tie = tieOf(item);
      if (picked.includes(tie)) return keep(picked.filter((each) => each !== tie));
      const kept = [tie];
      for (const earlier of [...picked].reverse()) if (leftBy([earlier, ...kept]).length > 0) kept.unshift(earlier);
      keep(kept);
    },

    /** @param {number} option */
    spell: (option) => keep([...ties].filter(([, options]) => options.has(option)).map(([tie]) => tie)),
    clear: () => keep([]),
  };
}
