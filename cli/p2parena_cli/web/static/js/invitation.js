// The invite code, in the lobby and at any time after it.

import { open, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { askForTheCode } from "./phone-panel.js";

/** @param {import("./messages.js").Invitation} invitation @param {string} words */
export function invitationCard({ code, addresses }, words) {
  const copy = () =>
    navigator.clipboard.writeText(code).then(
      () => toast("The code is copied."),
      () => toast("The browser would not copy it. Select the code and copy it yourself."),
    );
  const listed = addresses.map((each, index) => [index > 0 && " or ", h("code", each)]);
  return h(
    ".invitation",
    h(".row", h("strong.code", code), h("button", { onclick: copy }, "Copy")),
    h("", h("p", words), listed.length > 0 && h("p.muted", "If they cannot find the table, its address is ", listed)),
  );
}

/** @param {import("./messages.js").Invitation} invitation */
export function showInvitation(invitation) {
  const card = invitationCard(invitation, "With this code a friend can watch, and a player can return to their seat.");
  const done = h("button", { onclick: () => dialog.close() }, "Done");
  const forPhones = h("button", { onclick: askForTheCode }, "QR code for phones");
  forPhones.addEventListener("click", () => dialog.close());
  const contents = h("", h("h2", "Invite code"), card, h(".row", done, forPhones));
  const dialog = h("dialog.confirm.roomy", { "aria-label": "Invite code" }, contents);
  open(dialog);
}
