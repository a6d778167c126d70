// A phone's page before it is let in, and after its seat has gone.

import { h } from "./dom.js";
import { phoneSign, whatTheOwnerCanDo } from "./phone-words.js";
import { send } from "./socket.js";

/** @param {{room: "waiting" | "closed", text: string, phone: import("./messages.js").Phone}} room */
export function phoneWaitingRoom({ room, text, phone }) {
  const waiting = room === "waiting";
  const node = h(
    "main.doorstep",
    { is: { waiting } },
    phoneSign(),
    h("div", { role: "status" }, h("h1", text)),
    waiting
      ? [
          h("p.muted", "You asked as ", h("bdi", phone.name), "."),
          whatTheOwnerCanDo(phone.owner),
          h("button", { onclick: () => send("leave") }, "Never mind"),
        ]
      : h("p.muted", "To come back, scan the QR code again."),
  );
  return { node, receive() {}, draw() {} };
}
