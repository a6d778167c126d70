// What appears over a room: a passing message, a question, the rules or the standing orders.

import { h } from "./dom.js";
import { rulebookNodes } from "./rulebook.js";

const TOAST_MS = 6000;
let toastTimer;

export function toast(text) {
  const node = document.getElementById("toast");
  node.textContent = text;
  node.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (node.hidden = true), TOAST_MS);
}

export function open(dialog) {
  dialog.onclose = () => dialog.remove();
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
}

/** `choices` are [selector, words, action]. */
export function confirm(title, text, choices) {
  const button = ([selector, words, action]) => h(selector, { onclick: () => (dialog.close(), action?.()) }, words);
  const dialog = h(
    "dialog.confirm",
    { "aria-label": title },
    h("", h("h2", title), h("p", text), h(".row", choices.map(button))),
  );
  open(dialog);
}

/** `orders` are {name, on, text}, and `set(name, on)` switches one. */
export function showOrders(orders, set) {
  const order = ({ name, on, text }) =>
    h(
      "label.order",
      h("input", { type: "checkbox", checked: on, onchange: ({ target }) => set(name, target.checked) }),
      text,
    );
  const about = h(
    "p.muted",
    "Routine questions that your peer answers for you. A change holds from the next question.",
  );
  const done = h("button", { onclick: () => dialog.close() }, "Done");
  const dialog = h(
    "dialog.confirm",
    { "aria-label": "Standing orders" },
    h("", h("h2", "Standing orders"), about, orders.map(order), done),
  );
  open(dialog);
}

export const showRules = (game) => showSheet(game.title, rulebookNodes(game.rulebook_tokens));

export function showSheet(title, ...contents) {
  const text = h("article.prose", { tabindex: 0 }, contents);
  const jump = (heading) => h("button.chip", { onclick: () => heading.scrollIntoView() }, heading.textContent);
  const headings = [...text.querySelectorAll("h2")];
  function goTo({ target }) {
    headings[target.selectedIndex - 1]?.scrollIntoView();
    target.selectedIndex = 0;
  }
  const contentsList = h(
    "select",
    { "aria-label": "Go to a section", onchange: goTo },
    ["Go to…", ...headings.map((heading) => heading.textContent)].map((words) => h("option", words)),
  );
  const dialog = h(
    "dialog.rules",
    { "aria-label": title },
    h("header", h("h2", title), headings.length > 0 && contentsList, h("button", { onclick: () => dialog.close() }, "Close")),
    h("nav.row", headings.map(jump)),
    text,
  );
  open(dialog);
}
