// The story so far, and the chat. Lines are added and removed at the end only, so a long game stays quick.

import { h, seatColour } from "./dom.js";
import { send } from "./socket.js";

const MAX_CHAT_CHARACTERS = 500;
const MAX_CHAT_LINES = 1000;
const NEAR_END_PX = 40;

/** The lines of a story, with its events and its removals also by themselves. */
export function newStory(lines = []) {
  const story = { lines: [], events: [], removals: [] };
  for (const line of lines) tell(story, line);
  return story;
}

export function tell(story, message) {
  story.lines.push(message);
  if (message.type === "event") story.events.push(message);
  else if (message.type === "removal") story.removals.push(message);
}

function scroller(selector, label) {
  const node = h(selector, { role: "log", "aria-label": label, tabindex: 0 });
  let following = true;
  let top = 0;
  let height = 0;
  const follow = () => following && (node.scrollTop = node.scrollHeight);
  node.onscroll = () => {
    // Only scrolling up lets go of the end: new lines can arrive before this event does.
    const atEnd = node.scrollHeight - node.scrollTop - node.clientHeight < NEAR_END_PX;
    following = atEnd || (following && (node.scrollTop >= top || node.scrollHeight !== height));
    [top, height] = [node.scrollTop, node.scrollHeight];
  };
  new ResizeObserver(follow).observe(node);
  return { node, follow };
}

export function storyPanel() {
  const { node, follow } = scroller(".lines", "The story so far");
  const line = ({ type, event, text }, look) =>
    h("p", { hidden: !text, "data-tone": type === "event" ? look.tone(event) : "alarm" }, text);
  return {
    node: h("section.story", h("h2", "The story so far"), node),
    show(story, look) {
      for (let count = node.children.length; count > story.length; count--) node.lastChild.remove();
      for (const message of story.slice(node.children.length)) node.append(line(message, look));
      follow();
    },
  };
}

export function chatPanel() {
  const { node, follow } = scroller(".lines", "Chat");
  const input = h("input", {
    "aria-label": "Say something",
    placeholder: "Say something",
    maxlength: MAX_CHAT_CHARACTERS,
    autocomplete: "off",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) send("chat", { text: input.value });
    input.value = "";
  };
  const form = h("form", { onsubmit }, input, h("button", "Send"));
  return {
    node: h("section.chat", h("h2", "Chat"), node, form),
    add({ seat, name, text }) {
      node.append(h("p", h("b", { vars: { seat: seatColour(seat) } }, h("bdi", name)), " ", h("bdi", text)));
      if (node.children.length > MAX_CHAT_LINES) node.firstChild.remove();
    },
    draw(canSpeak) {
      form.hidden = !canSpeak;
      follow();
    },
  };
}
