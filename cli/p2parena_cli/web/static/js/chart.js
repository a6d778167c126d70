// Life over the game, with marks where something decisive happened.

import { h, s, seatColour } from "./dom.js";
import { MARK_SIGNS, MARK_WORDS } from "./moments.js";

// Marks closer than this part of the timeline hang one under another.
const MARK_WIDTH = 0.03;
const MAX_LANES = 4;
const NEAR_PX = 20;

function line(frames, seat, top) {
  let path = "";
  let last = null;
  frames.forEach(({ life }, index) => {
    const y = life ? top - Math.max(0, life[seat]) : last;
    if (y !== last) path += path ? `H${index}V${y}` : `M${index} ${y}`;
    last = y;
  });
  return s("path", { d: `${path}H${frames.length - 1}`, vars: { seat: seatColour(seat) } });
}

/** `marks` are {frame, kind, text}. */
export function chart(frames, marks, seek) {
  const last = Math.max(1, frames.length - 1);
  const top = frames.reduce((most, { life }) => Math.max(most, ...(life ?? [])), 1);
  const seats = frames.findLast(({ life }) => life)?.life ?? [];
  const lanes = [];
  const mark = ({ frame, kind, text }) => {
    const free = lanes.findIndex((taken) => (frame - taken) / last > MARK_WIDTH);
    const lane = free < 0 ? lanes.length % MAX_LANES : free;
    lanes[lane] = frame;
    const words = `${MARK_WORDS[kind]}: ${text}`;
    return h(`span.mark.${kind}`, { vars: { at: frame / last, lane }, title: words, "data-frame": frame }, MARK_SIGNS[kind]);
  };
  const box = {
    viewBox: `0 0 ${last} ${top}`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": "Each player's life over the game",
  };
  // The whole chart is one target. A click near a mark goes to the mark, and any other to its own place.
  function onclick({ target, currentTarget, clientX }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const at = ((clientX - left) / width) * last;
    const [nearest] = marks.map(({ frame }) => frame).sort((one, other) => Math.abs(one - at) - Math.abs(other - at));
    const isNear = (Math.abs(nearest - at) / last) * width <= NEAR_PX;
    seek(Number(target.dataset.frame ?? (isNear ? nearest : Math.round(at))));
  }
  return h(
    ".drawing",
    { onclick },
    h(".marks", { "aria-hidden": true }, marks.map(mark)),
    seats.length > 0 &&
      h(
        ".chart",
        h("small", `${top} life`),
        s(
          "svg",
          box,
          seats.map((_, seat) => line(frames, seat, top)),
        ),
        h(".cursor"),
      ),
  );
}
