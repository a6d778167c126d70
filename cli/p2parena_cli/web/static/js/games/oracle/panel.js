// The open question: what it asks, the combinations that I hold, and the buttons that make the move.

import { capital, h } from "../../dom.js";
import { chip } from "./cards.js";
import { showCard } from "./closer.js";
import { piercing, spellWords } from "./fight.js";
import { glyph } from "./signs.js";

/** @import {Ask, Attack, Option, Player, Ruleset, State, View} from "./shapes.js" */

/**
 * @typedef {object} Draft What has been picked so far.
 * @property {Option[]} options
 * @property {Set<number>} picked
 * @property {number | null} target
 * @property {string | null} spell
 * @property {number | null} suggested
 * @property {(option: Option) => boolean} fits Whether it uses exactly the picked cards.
 * @property {(option: Option, event: MouseEvent) => void} pickCardsOf
 * @property {(index: number) => void} choose
 */
/** @typedef {{option: Option, words: string, detail?: string, primary?: boolean}} Commit */

const MAX_HINTS = 5;
const MAX_CARDS_IN_HINTS = 10;
const RECENT_LINES = 6;
/** A name cannot pass for a warning, because every step that has a name in it ends in a bracket. */
const WARNING = /\. Warning: ([^()]*)$/;

/** @param {Option} option */
const warningOf = ({ text }) => text.match(WARNING)?.[1];

/** @param {Option} attack */
const damageOf = ({ steps }) => Number.parseInt(steps[1].split(" for ")[1], 10);

/** One way to make each of the best combinations, for those who do not know them yet. @param {Option[]} options */
export function bestCombinations(options) {
  const blocks = options.filter(({ move }) => move.do === "block");
  if (blocks.length) return blocks.slice(0, Math.min(MAX_HINTS, MAX_CARDS_IN_HINTS / (blocks[0].move.cards?.length ?? 1)));
  /** @type {Map<string, Option>} */
  const best = new Map();
  for (const option of options.filter(({ move }) => move.do === "attack")) {
    const sort = `${option.move.kind} ${damageOf(option)}`;
    // The highest is the hardest to block.
    if ((option.move.value ?? 0) > (best.get(sort)?.move.value ?? 0)) best.set(sort, option);
  }
  return [...best.values()].sort((one, other) => damageOf(other) - damageOf(one)).slice(0, MAX_HINTS);
}

/** @param {Iterable<number>} handles @param {Player} me */
const facesOf = (handles, me) =>
  [...handles].map((handle) => [...me.hand, ...me.bar].find((each) => each.handle === handle)?.face ?? null);

/** @param {Draft} draft @param {View} view @param {Player} me */
function hints(draft, view, me) {
  /** @param {Option} option */
  const hint = (option) =>
    h(
      "button",
      { "aria-pressed": draft.fits(option), onclick: (/** @type {MouseEvent} */ event) => draft.pickCardsOf(option, event) },
      option.move.kind
        ? [h("b", capital(option.move.kind)), " ", h("span", `${damageOf(option)} damage`)]
        : facesOf(option.move.cards ?? [], me).map((face) => chip(face, view.spells)),
    );
  const best = bestCombinations(draft.options);
  const title = view.attack ? "Blocks" : "Attacks";
  const shortcut = h("kbd", { title: "Press A for the next of these" }, "A");
  return best.length > 0 && h(".hints", { role: "group", "aria-label": title, is: { blocks: view.attack } }, best.map(hint), shortcut);
}

/** @param {string} face @param {View} view */
const reading = (face, view) =>
  h("button.reading", { onclick: () => showCard(face, view.spells) }, h("span", spellWords(view.spells[face])), glyph("look"));

/** @param {Option} option @param {Draft} draft @param {Attack} attack @param {Player} me @param {Ruleset} ruleset @returns {Commit | false} */
function defence(option, draft, attack, me, ruleset) {
  /** @param {number} damage @param {string} [otherwise] */
  const cost = (damage, otherwise) => (damage >= me.life + me.shield ? "That kills you" : otherwise);
  if (option.move.do === "take") return { option, words: `Take ${attack.damage} damage`, detail: cost(attack.damage) };
  if (!draft.fits(option)) return false;
  if (option.move.do === "throw") {
    return { option, words: `Throw ${draft.picked.size}`, detail: cost(attack.damage, `Take ${attack.damage} damage`) };
  }
  const through = piercing(attack.cards.map(({ face }) => face), ruleset);
  const detail = through ? cost(through, `${through} gets through`) : `${capital(attack.kind)}, value ${option.move.value}`;
  return { option, words: "Block", detail, primary: true };
}

/** @param {Option} attack */
const attackWords = (attack) => `${capital(attack.move.kind)} · ${damageOf(attack)} damage`;

/** @param {Option} option @param {Draft} draft @param {View} view @param {Player} me @returns {Commit | false} */
function turnMove(option, draft, view, me) {
  const { move } = option;
  const { picked, spell, target } = draft;
  switch (move.do) {
    case "attack":
      return move.target === target && draft.fits(option) && { option, words: `Attack ${view.players[move.target].name}`, detail: attackWords(option), primary: true };
    case "acquire":
      return move.face === spell && { option, words: `Acquire ${view.spells[move.face].name}`, detail: capital(option.steps[1].split(": ").at(-1)), primary: true };
    case "charge":
      return draft.fits(option) && { option, words: "Charge", detail: "Ends your turn" };
    case "discard":
      return draft.fits(option) && { option, words: `Discard ${picked.size}`, detail: "Ends your turn" };
    case "fetch":
      return !picked.size && !spell && { option, words: `Move ${view.spells[me.bottom[me.bottom.length - 1]].name} to your bar`, detail: "From under your deck. Your turn goes on" };
    default:
      return { option, words: "End your turn" };
  }
}

/** @param {Draft} draft @param {View} view */
function guidance({ options, picked, spell, fits }, view) {
  /** @param {string} kind */
  const of = (kind) => options.filter(({ move }) => move.do === kind);
  const plays = [...of("attack"), ...of("block")];
  if (picked.size && plays.length) return plays.some(fits) ? "" : `Those cards make no ${view.attack ? "block" : "attack"} yet.`;
  if (picked.size || spell) return "";
  if (view.attack) return plays.length ? "Pick cards to block with." : "You have no block. You may pick cards to throw away.";
  const ways = [of("attack").length && "cards to attack with", of("acquire").length && "a spell from the oracle"].filter(Boolean);
  return ways.length ? `Pick ${ways.join(", or ")}.` : "";
}

/** @param {Commit | undefined} first @param {Draft} draft @param {View} view @param {Player} me */
function note(first, draft, view, me) {
  const warning = first && warningOf(first.option);
  if (warning) return h("span.warning", h("bdi", first.words), `: ${warning}`);
  const spell = facesOf(draft.picked, me).findLast((face) => face?.endsWith("*"));
  return h("span.muted", guidance(draft, view) || (spell && spellWords(view.spells[spell])));
}

/** @param {Commit[]} commits @param {Draft} draft */
function buttons(commits, { suggested, choose }) {
  const foremost = commits.find(({ option }) => option.index === suggested) ?? commits.find(({ primary }) => primary);
  return commits.map((commit) => {
    const { option, words, detail } = commit;
    const warning = warningOf(option);
    const fatal = warning?.includes("decks you out");
    return h(
      "button",
      { key: `${option.move.do} ${option.move.kind}`, is: { primary: commit === foremost, rash: fatal }, onclick: () => choose(option.index) },
      h("span", words),
      detail && h("small", detail),
      warning && h("small", fatal ? "Decks you out" : "Ends your deck"),
    );
  });
}

/** @param {Ask} ask @param {View & {seat: number}} view @param {Ruleset} ruleset @param {Draft} draft */
export function movesPanel(ask, view, ruleset, draft) {
  const me = view.players[view.seat];
  const commits = draft.options.flatMap(
    (option) => (view.attack ? defence(option, draft, view.attack, me, ruleset) : turnMove(option, draft, view, me)) || [],
  );
  const unaimed = draft.target === null && draft.options.find((option) => option.move.do === "attack" && draft.fits(option));
  const first = unaimed ? { option: unaimed, words: "Attack" } : commits[0];
  return h(
    "section.moves",
    { "aria-label": "Your move" },
    h("p.prompt", h("b", ask.text), " ", h("span.note", { "aria-live": "polite" }, note(first, draft, view, me))),
    draft.spell ? reading(draft.spell, view) : hints(draft, view, me),
    h(".commits", unaimed && h("span.preview", h("b", "Now pick a rival"), " ", h("small", attackWords(unaimed))), buttons(commits, draft), !first && h("span.blank", "Nothing is played until you confirm it here.")),
  );
}

/** With no question, the panel keeps its place and tells the latest of the story. @param {State} state @param {Player} me */
export function idlePanel({ story }, me) {
  const told = story.events.slice(-4 * RECENT_LINES).filter(({ event, text }) => text && event.kind !== "draw");
  const lines = told.slice(-RECENT_LINES).map(({ text }) => text);
  if (me.out) lines.push("You are out, but can stay and watch.");
  return h("section.moves.idle", h(".recent", lines.reverse().map((line) => h("p", line))));
}
