// Which drawing stands for a card. A card from house rules gets the sign of its type.

import { s } from "../../dom.js";
import { shape } from "./art.js";
import { CONJURATIONS, CREATURES, MAGES } from "./drawings.js";

/** @import {Drawing} from "./drawings.js" */

/** @type {Map<string | null, Drawing>} */
const DRAWINGS = new Map([
  ["cinder-witch", MAGES.witch],
  ["grove-warden", MAGES.warden],
  ["iron-marshal", MAGES.marshal],
  ["storm-seer", MAGES.seer],
  ["soot-imp", CREATURES.imp],
  ["grave-shambler", CREATURES.shambler],
  ["kiln-hound", CREATURES.hound],
  ["dusk-leech", CREATURES.leech],
  ["furnace-tyrant", CREATURES.demon],
  ["hedge-stoat", CREATURES.stoat],
  ["cliff-kestrel", CREATURES.falcon],
  ["marsh-adder", CREATURES.snake],
  ["tusked-boar", CREATURES.boar],
  ["orchard-spider", CREATURES.spider],
  ["moss-bear", CREATURES.bear],
  ["pike-recruit", CREATURES.pikeman],
  ["fen-archer", CREATURES.archer],
  ["sabre-duellist", CREATURES.duellist],
  ["gate-veteran", CREATURES.knight],
  ["quarry-giant", CREATURES.giant],
  ["spark-mote", CREATURES.spark],
  ["aether-eel", CREATURES.eel],
  ["glass-sentinel", CREATURES.crystal],
  ["thunder-roc", CREATURES.eagle],
  ["ley-stone", CONJURATIONS.stone],
  ["wild-den", CONJURATIONS.den],
  ["muster-tent", CONJURATIONS.tent],
  ["rally-pennant", CONJURATIONS.pennant],
  ["mending-cairn", CONJURATIONS.cairn],
  ["bone-brazier", CONJURATIONS.brazier],
  ["smoke-bank", CONJURATIONS.cloud],
  ["iron-palings", CONJURATIONS.palings],
  ["bramble-hedge", CONJURATIONS.hedge],
  ["slate-rampart", CONJURATIONS.rampart],
  ["cinder-curtain", CONJURATIONS.flames],
]);

/** @param {Drawing[number]} part */
const stroke = (part) =>
  typeof part === "string" ? s("path.shape", { d: part }) : s("path.line", { d: part[1], "stroke-width": part[0] });

/** The paths, for a square of 48. @param {string | null} card @param {string} type @returns {SVGElement[]} */
export const outline = (card, type) => DRAWINGS.get(card)?.map(stroke) ?? [shape(type, "translate(4 4) scale(1.67)")];

/** @param {string | null} card @param {string} type */
export const silhouette = (card, type) =>
  s("svg.silhouette", { viewBox: "0 0 48 48", "aria-hidden": true }, outline(card, type));
