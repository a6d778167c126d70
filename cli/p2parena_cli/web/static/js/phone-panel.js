// The owner's side of the phones: the QR code, the requests, and who is on a phone.

import { confirm, open } from "./dialogs.js";
import { h } from "./dom.js";
import { phoneSign } from "./phone-words.js";
import { send } from "./socket.js";

/** @import {KnownPhone, Phones} from "./messages.js" */

let wantsTheCode = false;
/** @type {string | null} */
let latestUrl = null;

/** @param {string} url @param {unknown} [buttons] */
function code(url, buttons) {
  return h(
    ".phone-code",
    h("img", { src: `phones.svg?${encodeURIComponent(url)}`, alt: "The QR code for phones" }),
    h(
      ".words",
      h("h2", "Friends on this Wi-Fi can scan this"),
      h("p", "They type a name, and you let them in. Or they type ", h("code", url)),
      h(
        "p.muted",
        "This computer runs their seats, so it must stay on, and you could see their cards. ",
        "The phones' pages are not encrypted: anyone who can listen to the Wi-Fi could read or take those seats.",
      ),
      h(".row", buttons),
    ),
  );
}

const withdraw = () => send("phones", { on: false });

/** @param {Phones | undefined} phones */
export function phonesInTheLobby(phones) {
  const stop = h("button", { onclick: withdraw }, "Withdraw the code");
  const invite = h("button.with-sign", { onclick: () => send("phones") }, phoneSign(), "Let friends join from phones");
  return h(
    "section.phones-welcome",
    { is: { panel: phones?.url } },
    phones?.url ? code(phones.url, stop) : invite,
    phones?.problem && h("p.refusal", { role: "alert" }, phones.problem),
  );
}

/** The code is shown as soon as there is one. */
export function askForTheCode() {
  if (latestUrl) return showTheCode(latestUrl);
  wantsTheCode = true;
  send("phones");
}

/** @param {string} url */
function showTheCode(url) {
  const done = h("button.primary", { onclick: () => dialog.close() }, "Done");
  const stop = h("button", { onclick: withdraw }, "Withdraw the code");
  stop.addEventListener("click", () => dialog.close());
  const dialog = h("dialog.for-phones", { "aria-label": "Phones" }, code(url, [done, stop]));
  open(dialog);
}

/** @param {KnownPhone} phone */
function request({ id, name, watching, returning }) {
  const wish = returning ? " wants their place back" : ` asks to ${watching ? "watch" : "play"}`;
  return h(
    "section.phone-request",
    { key: `phone-${id}`, "aria-label": `${name}${wish}` },
    h("h2", { "aria-live": "polite" }, phoneSign(), h("span", h("bdi", name), wish)),
    returning && h("p", "This is a new phone. Make sure that it is theirs, since it will see their cards."),
    h(
      ".row",
      h("button", { onclick: () => send("turn-away", { phone: id }) }, "Turn away"),
      h("button.primary", { onclick: () => send("let-in", { phone: id }) }, "Let in"),
    ),
  );
}

/** @param {KnownPhone} phone */
function seated({ id, name, state, watching, holds_up: holdsUp }) {
  const remove = () =>
    confirm(`Remove ${name}?`, "Their phone loses its place. If they are in a game, their seat resigns for good.", [
      ["button.primary", "Let them stay"],
      ["button.danger", "Remove", () => send("turn-away", { phone: id })],
    ]);
  const how = holdsUp ? "away, and the table waits" : state === "away" ? "screen off or away" : watching && "watching";
  return h(
    "li",
    { key: id, is: { "holds-up": holdsUp } },
    h("span", h("bdi", name), how && h("small", ` ${how}`)),
    h("button.quiet", { "aria-label": `Remove ${name}'s phone`, onclick: remove }, "×"),
  );
}

/** @param {Phones | undefined} phones @param {boolean} inLobby The lobby shows the code itself. */
export function phoneCards(phones, inLobby) {
  latestUrl = phones?.url ?? null;
  if (!phones) return null;
  if (wantsTheCode && phones.url) {
    wantsTheCode = false;
    showTheCode(phones.url);
  }
  const asking = phones.phones.filter(({ state }) => state === "asking");
  const others = phones.phones.filter(({ state }) => state !== "asking");
  const list = h(
    "section.phone-list",
    { is: { urgent: others.some((phone) => phone.holds_up) || phones.problem } },
    h("h2", "Phones on this computer"),
    !inLobby && phones.problem && h("p.refusal", { role: "alert" }, phones.problem),
    h("ul", others.map(seated)),
  );
  return [asking.map(request), others.length > 0 && list];
}
