// The story so far. Lines are added and removed at the end only, so a long game stays quick.

import { h } from "./dom.js";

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

export function scroller(selector, label) {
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
  const line = ({ type, event, text, eliminated }, look) =>
    h("p", { hidden: !text, "data-tone": type === "event" ? look.tone(event) : eliminated ? "minor" : "alarm" }, text);
  return {
    node: h("section.story", h("h2", "The story so far"), node),
    show(story, look) {
      for (let count = node.children.length; count > story.length; count--) node.lastChild.remove();
      for (const message of story.slice(node.children.length)) node.append(line(message, look));
      follow();
    },
  };
}
