// The chat. It also shows what has not been sent, and the notices that come while there is no story.

import { h, patch, seatColour } from "./dom.js";
import { outbox } from "./outbox.js";
import { scroller } from "./story.js";

const MAX_CHAT_CHARACTERS = 500;
const MAX_CHAT_LINES = 1000;

// There is one for all panels, so that a half-typed line outlasts a new game or a new socket.
const input = h("input", {
  "aria-label": "Say something",
  placeholder: "Say something",
  maxlength: MAX_CHAT_CHARACTERS,
  autocomplete: "off",
});

export function chatPanel() {
  let wasTyping = document.activeElement === input;
  const { node, follow } = scroller(".lines", "Chat");
  const [said, unsent, watchers] = [h(".said"), h(".unsent"), h("span.watchers")];
  const form = h("form", { onsubmit: submit }, input, h("button", "Send"));
  node.append(said, unsent);
  /** @type {string[]} */
  let names = [];

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    if (input.value.trim()) outbox.say(input.value);
    input.value = "";
    drawUnsent();
  }

  function drawUnsent() {
    const lines = outbox.lines.map((line) =>
      h("p", { key: line.receipt }, h("bdi", line.text), h("small", outbox.stateOf(line))),
    );
    patch(unsent, lines);
    unsent.classList.toggle("stuck", outbox.connection !== "up" || outbox.lines.some((line) => line.problem));
    follow();
  }

  /** @param {HTMLElement} line */
  function append(line) {
    said.append(line);
    if (said.children.length > MAX_CHAT_LINES) said.firstChild.remove();
  }

  /** By name, because seat numbers change from one table to the next. @param {HTMLElement} speaker */
  function colour(speaker) {
    const seat = names.indexOf(speaker.textContent ?? "");
    speaker.style.setProperty("--seat", seat < 0 ? "var(--muted)" : seatColour(seat));
  }

  return {
    node: h("section.chat", h("header", h("h2", "Chat"), watchers), node, form),

    /** @param {{name: string, text: string, earlier: boolean}} chat */
    add({ name, text, earlier }) {
      const speaker = h("b", h("bdi", name));
      colour(speaker);
      append(h("p", { is: { earlier } }, speaker, " ", h("bdi", text)));
    },

    /** @param {string} text */
    note: (text) => append(h("p.note", text)),

    /** @param {{canSpeak: boolean, speakers: string[], spectators: number}} table */
    draw({ canSpeak, speakers, spectators }) {
      form.hidden = !canSpeak;
      if (wasTyping && canSpeak) {
        input.focus();
        wasTyping = false;
      }
      if (speakers.join("\n") !== names.join("\n")) {
        names = speakers;
        said.querySelectorAll("b").forEach(colour);
      }
      patch(watchers, spectators > 0 && `${spectators} watching and reading`);
      drawUnsent();
    },
  };
}
