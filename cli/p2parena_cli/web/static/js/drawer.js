// The story and the chat. A wide window has them beside the board. A small one has a strip that opens them.

import { h, patch } from "./dom.js";
import { store, stored } from "./tab-storage.js";

/** As in drawer.css. */
const small = matchMedia("(max-width: 1000px), (max-height: 500px)");
const MAX_UNREAD_SHOWN = 9;

/** @typedef {"story" | "chat"} Tab */
/** @typedef {{name: string, text: string}} Said */

/** It is kept here so that a new socket does not close the chat on someone who is typing. @type {Tab | null} */
let opened = null;

export function closeDrawer() {
  opened = null;
}

/** @param {Said[]} said */
function markRead(said) {
  store("read", { count: said.length, last: said.at(-1)?.text });
}

/** A page that comes back is told the whole chat again, so it counts from the last line that it showed. @param {Said[]} said */
function unread(said) {
  const read = stored("read");
  return read && said[read.count - 1]?.text === read.last ? said.length - read.count : said.length;
}

/**
 * @param {{cards?: HTMLElement, story: HTMLElement, chat?: HTMLElement}} parts
 * @param {() => void} redraw
 */
export function newDrawer({ cards, story, chat }, redraw) {
  const handle = h(".handle");
  const node = h("aside.side", { "aria-label": chat ? "Story and chat" : "Story" }, handle, cards, story, chat);
  const shade = h(".shade", { onclick: () => show(null) });
  /** @type {Said[]} */
  const said = [];
  /** @type {{tab: Tab, name?: string, text: string} | null} */
  let latest = null;

  /** @param {Tab | null} tab */
  function show(tab) {
    opened = tab;
    redraw();
    if (!node.contains(document.activeElement)) handle.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {Tab} tab @param {...unknown} words */
  const tabButton = (tab, ...words) =>
    h("button.tab", { key: tab, "aria-pressed": opened === tab, onclick: () => show(tab) }, words);

  function chatButton() {
    const count = unread(said);
    const shown = count > MAX_UNREAD_SHOWN ? `${MAX_UNREAD_SHOWN}+` : count;
    return chat && tabButton("chat", "Chat", count > 0 && h("span.unread", shown, h("span.unseen", " unread")));
  }

  /** @param {boolean} hasStory */
  function strip(hasStory) {
    const line = latest && (hasStory || latest.tab === "chat") ? latest : null;
    const tab = line?.tab ?? (hasStory ? "story" : "chat");
    const words = line?.text ?? (hasStory ? "The story so far" : "Nobody has said anything yet.");
    const speaker = line?.name && h("b", h("bdi", line.name), " ");
    return [h("button.latest", { onclick: () => show(tab) }, h("span", speaker, h("bdi", words))), chatButton()];
  }

  node.addEventListener("keydown", (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && opened && show(null));
  return {
    nodes: [shade, node],

    /** @param {string | undefined} text A line of the story. */
    told(text) {
      if (text) latest = { tab: "story", text };
    },

    /** @param {string} text A notice that stands in the chat. */
    noted(text) {
      latest = { tab: "chat", text };
    },

    /** @param {Said} line */
    heard({ name, text }) {
      said.push({ name, text });
      latest = { tab: "chat", name, text };
    },

    /** @param {boolean} hasStory */
    draw(hasStory) {
      if (!small.matches) opened = null;
      else if (opened === "story" && !hasStory) opened = "chat";
      if (chat && (opened === "chat" || !small.matches)) markRead(said);
      node.dataset.open = opened ?? "";
      shade.hidden = !opened;
      const close = h("button.shut", { onclick: () => show(null) }, "Close");
      const tabs = () => [hasStory && tabButton("story", "Story"), chatButton(), close];
      patch(handle, small.matches && (opened ? tabs() : strip(hasStory)));
    },
  };
}
