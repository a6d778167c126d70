// The part of Markdown that rulebooks use. It has no links, images or HTML, as a ruleset can add words.

import { h } from "./dom.js";

const INLINE = /\\([^\w\s]|_)|`([^`]+)`|\*\*((?:\\.|[^*\\])+)\*\*|\*(?=\w)((?:\\.|[^*\\])+)\*/g;
const ITEM = /^\s*(?:[-*]|(\d+)\.) +/;

function inline(text) {
  const parts = [];
  let from = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, escaped, code, strong, stressed] = match;
    const part = code ? h("code", code) : strong ? h("strong", inline(strong)) : stressed && h("em", inline(stressed));
    parts.push(text.slice(from, match.index), escaped ?? part);
    from = match.index + whole.length;
  }
  return [...parts, text.slice(from)];
}

function table(lines) {
  const cells = (line) => [...line.matchAll(/\|((?:\\.|[^|\\])*)(?=\|)/g)].map((match) => match[1].trim());
  const row = (tag) => (line) =>
    h(
      "tr",
      cells(line).map((cell) => h(tag, inline(cell))),
    );
  return h("table", h("thead", row("th")(lines[0])), h("tbody", lines.slice(2).map(row("td"))));
}

function list(lines) {
  const items = [];
  for (const line of lines) {
    if (ITEM.test(line)) items.push(line.replace(ITEM, ""));
    else items[items.length - 1] += ` ${line.trim()}`;
  }
  const start = lines[0].match(ITEM)[1];
  return h(
    start ? "ol" : "ul",
    { start },
    items.map((item) => h("li", inline(item))),
  );
}

function block(text) {
  const lines = text.split("\n");
  const heading = text.match(/^(#{1,4}) +(.*)/);
  if (heading) return h(`h${heading[1].length}`, inline(heading[2]));
  if (text.startsWith("```")) return h("pre", text.replace(/^```.*\n?/gm, ""));
  if (text.startsWith("|")) return table(lines);
  return ITEM.test(text) ? list(lines) : h("p", inline(lines.join(" ")));
}

export function markdown(text) {
  return text
    .replace(/^#{1,4} .*$/gm, "\n$&\n")
    .trim()
    .split(/\n{2,}/)
    .map(block);
}
