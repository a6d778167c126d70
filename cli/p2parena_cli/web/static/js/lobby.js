// A table that is filling up.

import { toast } from "./dialogs.js";
import { avatar, counted, h, range } from "./dom.js";

function invitation({ code, addresses }) {
  const copy = () =>
    navigator.clipboard.writeText(code).then(
      () => toast("The code is copied."),
      () => toast("The browser would not copy it. Select the code and copy it yourself."),
    );
  return h(
    ".invitation",
    h("p.muted", "Tell your friends this invite code"),
    h(".row", h("strong.code", code), h("button", { onclick: copy }, "Copy")),
    h(
      "p.muted",
      "If they cannot find the table, its address is ",
      addresses.map((each, index) => [index > 0 && " or ", h("code", each)]),
    ),
  );
}

function place(player, seat) {
  if (!player) return h("li.place.empty", h("span.avatar"), h("span.muted", "Empty seat"));
  const note = player.bot ? "A bot of the host's, who could read its hand. It leaves with the host" : `Key ${player.fingerprint}`;
  return h(
    "li.place",
    { key: seat },
    avatar(player.name, seat),
    h("", h("strong", player.name), h("small", note), h("small", player.deck)),
  );
}

export function lobby({ lobby: invite, roster }) {
  const missing = roster ? roster.seats - roster.players.length : 0;
  return h(
    "section.lobby",
    h("h2", missing ? `Waiting for ${counted(missing, "more player")}` : "Setting the table…"),
    invite && invitation(invite),
    roster &&
      h(
        "ol.places",
        range(roster.seats).map((seat) => place(roster.players[seat], seat)),
      ),
    roster &&
      h(
        "p.muted",
        `A player who cannot be reached has ${roster.grace} s to return. `,
        roster.turn_limit ? `A decision may take ${roster.turn_limit} s.` : "Thinking is not timed.",
      ),
  );
}
