// Where zones lie on the drawn ring: four tables in a square, mitred at the corners. A zone is 1 deep.

export const ROWS = ["A", "B", "C"];
const SMALLEST_HOLE = 3;

export const columnOf = (zone) => Number(zone.slice(1));
export const wrap = (index, length) => ((index % length) + length) % length;

/** The place of this column, or of the next one if the ring has closed over it. */
export const placeOf = (columns, column) =>
  Math.max(
    0,
    columns.findIndex((each) => each >= column),
  );

function turned([x, y], side) {
  return [
    [x, y],
    [-y, x],
    [-x, -y],
    [y, -x],
  ][side];
}

/** `home` is the column in the middle of the near table. Columns run clockwise. */
export function layOut(columns, home) {
  const count = columns.length;
  const sizes = [0, 2, 1, 3].map((rank) => Math.floor(count / 4) + (rank < count % 4 ? 1 : 0));
  const inner = Math.max(sizes[0], SMALLEST_HOLE) / 2;
  const places = new Map();
  let index = placeOf(columns, home) - Math.floor(sizes[0] / 2);
  sizes.forEach((size, side) => {
    for (let slot = 0; slot < size; slot++) places.set(columns[wrap(index++, count)], { side, slot, size });
  });

  /** `across` runs from 0 to 1 over the column, and `depth` from 0 at the inner edge to 3 at the outer. */
  function point(column, across, depth) {
    const { side, slot, size } = places.get(column);
    const edge = (at) => (at === 0 ? inner + depth : at === size ? -inner - depth : inner * (1 - (2 * at) / size));
    return turned([edge(slot) * (1 - across) + edge(slot + 1) * across, inner + depth], side);
  }

  const path = (points) => `M${points.map((each) => each.map((value) => value.toFixed(3)).join(" ")).join("L")}`;
  const band = (column, from, to) =>
    `${path(
      [
        [0, from],
        [1, from],
        [1, to],
        [0, to],
      ].map((at) => point(column, ...at)),
    )}Z`;
  const rowOf = (zone) => ROWS.indexOf(zone[0]);

  function border(zone, beyond) {
    const [column, row] = [columnOf(zone), rowOf(zone)];
    const depth = Math.max(row, rowOf(beyond));
    if (column === columnOf(beyond)) return path([point(column, 0.1, depth), point(column, 0.9, depth)]);
    const across = isNext(columns, zone, beyond) ? 1 : 0;
    return path([point(column, across, row + 0.1), point(column, across, row + 0.9)]);
  }

  /** Where the `index`th of `total` pieces in a zone stands, and how much room it has. */
  function stand(zone, index, total) {
    const [column, row] = [columnOf(zone), rowOf(zone)];
    const [from, to] = [0, 1].map((across) => point(column, across, row + 0.5));
    const width = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const lines = Math.max(1, Math.round(Math.sqrt(total / width)));
    const perLine = Math.ceil(total / lines);
    const at = point(column, ((index % perLine) + 0.5) / perLine, row + (Math.floor(index / perLine) + 0.5) / lines);
    return { at, room: Math.min(1 / lines, width / perLine) };
  }

  return { inner, point, border, stand, zone: (zone) => band(columnOf(zone), rowOf(zone), rowOf(zone) + 1) };
}

/** Whether `beyond` is in the next column clockwise. */
export function isNext(columns, zone, beyond) {
  return columns[wrap(columns.indexOf(columnOf(zone)) + 1, columns.length)] === columnOf(beyond);
}
