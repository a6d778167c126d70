// Chooses how many columns the stretch shows, and how large its pieces are, so that every piece has a place.

/** @typedef {{width: number, height: number}} Size In pixels. */
/** @typedef {Size & {named: boolean}} Tile */
/** @typedef {{tile: Tile, widths: number[], heights: number[]}} Fit The least that each column and each row needs. */

const GAP = 2;
const PADDING = 4;
const EMPTY_WIDTH = 42;
const MAX_DEPTH = 12;

const LARGE_PLATE = { width: 136, height: 52, named: true };
const PLATE = { width: 112, height: 42, named: true };
const [LARGE, MEDIUM, SMALL] = [64, 52, 42].map((side) => ({ width: side, height: side, named: false }));

/** Best first. Seven columns reach both neighbours. @type {[number, Tile][]} */
const CHOICES = [
  [9, LARGE_PLATE],
  [7, LARGE_PLATE],
  [7, PLATE],
  [7, LARGE],
  [7, MEDIUM],
  [7, SMALL],
  [5, MEDIUM],
  [5, SMALL],
  [3, SMALL],
];

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** Each way to share this many lines of pieces among the three rows, the most even first. @param {number} depth */
function sharings(depth) {
  const found = [];
  for (let inner = 1; inner < depth - 1; inner++) {
    for (let middle = 1; inner + middle < depth; middle++) found.push([inner, middle, depth - inner - middle]);
  }
  return found.sort((one, other) => Math.max(...one) - Math.max(...other));
}

/** @param {number[][]} crowds The number of pieces in each row of each column. @param {Tile} tile @param {Size} room */
function narrowest(crowds, tile, room) {
  const lines = Math.floor((room.height - 3 * PADDING) / (tile.height + GAP));
  const fits = sharings(Math.min(MAX_DEPTH, Math.max(3, lines))).map((depths) => {
    const lanes = crowds.map((counts) => Math.max(...counts.map((count, row) => Math.ceil(count / depths[row]))));
    const used = depths.map((_, row) => Math.max(1, ...crowds.map((counts, x) => Math.ceil(counts[row] / (lanes[x] || 1)))));
    return {
      tile,
      widths: lanes.map((count) => (count ? count * (tile.width + GAP) + PADDING : Math.max(EMPTY_WIDTH, tile.width / 2))),
      heights: used.map((count) => count * (tile.height + GAP) + PADDING),
    };
  });
  return fits.reduce((best, each) => (sum(each.widths) < sum(best.widths) ? each : best));
}

/**
 * If nothing fits, the last choice stands, and its crowded zones scroll.
 * @param {(across: number) => number[][]} crowdsOf The crowds of so many columns about the middle one.
 * @param {Size} room
 * @returns {Fit}
 */
export function fitStretch(crowdsOf, room) {
  const fits = CHOICES.map(([across, tile]) => narrowest(crowdsOf(across), tile, room));
  return fits.find(({ widths, heights }) => sum(widths) <= room.width && sum(heights) <= room.height) ?? fits[fits.length - 1];
}
