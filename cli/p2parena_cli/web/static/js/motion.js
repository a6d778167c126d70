// Brief motion over a board. None of it carries anything that the board and the story do not.

import { h } from "./dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");

function centre(node) {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function play(node, frames, options) {
  document.body.append(h(".motion", { "aria-hidden": true }, node));
  const layer = node.parentNode;
  layer.animate(frames, { fill: "both", easing: "ease-out", ...options }).onfinish = () => layer.remove();
}

const at = ([x, y]) => `${x}px ${y}px`;
const still = (...nodes) => calm.matches || document.hidden || nodes.some((node) => !node);

/** Words that rise from a node and fade. `tone` is "harm", "help" or "plain". */
export function float(over, words, tone, delay = 0) {
  if (still(over)) return;
  const [x, y] = centre(over);
  const frames = [
    { translate: at([x, y + 10]), opacity: 0 },
    { translate: at([x, y - 4]), opacity: 1, offset: 0.2 },
    { translate: at([x, y - 14]), opacity: 1, offset: 0.8 },
    { translate: at([x, y - 30]), opacity: 0 },
  ];
  play(h(`span.float.${tone}`, words), frames, { duration: 1200, delay });
}

export function fly(node, from, to, delay = 0) {
  if (still(from, to)) return;
  const frames = [
    { translate: at(centre(from)), opacity: 0 },
    { opacity: 1, offset: 0.15 },
    { opacity: 1, offset: 0.8 },
    { translate: at(centre(to)), opacity: 0 },
  ];
  play(node, frames, { duration: 600, delay, easing: "ease-in-out" });
}

export function shake(node) {
  if (!still(node)) node.animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, 300);
}
