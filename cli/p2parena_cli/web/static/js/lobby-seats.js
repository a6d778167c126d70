// Who is in the lobby, and what the host can do about it.

import { confirm } from "./dialogs.js";
import { avatar, counted, h } from "./dom.js";
import { phoneSign, runnerOf, whoRunsWhom } from "./phone-words.js";
import { send } from "./socket.js";

/** @typedef {import("./messages.js").Player} Player */
/** @typedef {import("./messages.js").Roster} Roster */

/** @param {Player} player @param {number} seat @param {Roster} roster */
function mark(player, seat, roster) {
  if (player.away) return h("span.readiness.away", "Away");
  if (player.ready) return h("span.readiness.ready", "Ready");
  // By starting, the host says that they are ready.
  return !(seat === 0 && roster.starts === "when-told") && h("span.readiness", "Not ready");
}

/** @param {Player[]} players @param {number} seat */
function whoIs(players, seat) {
  const runner = runnerOf(players, seat);
  if (runner) return `On a phone, run by ${runner}'s computer`;
  return players[seat].bot ? "A bot of the host's, who could read its hand" : `Key ${players[seat].fingerprint}`;
}

/** Seat numbers shift as people come and go, so it is looked up last. @param {Player} player @param {() => Roster} latest */
function remove({ name, bot, fingerprint }, latest) {
  const now = () => {
    const seat = latest().players.findIndex((each) => each.fingerprint === fingerprint);
    if (seat > 0) send("remove", { seat });
  };
  if (bot) return now();
  confirm(`Remove ${name}?`, "They are told that you removed them. With the invite code they can join again.", [
    ["button.primary", "Let them stay"],
    ["button.danger", "Remove", now],
  ]);
}

/** @param {string} chosen @param {string[]} names */
function opponentsField(chosen, names) {
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    send("change", { opponents: target.value });
    // Until it is reset, an option that was picked by hand no longer follows the roster.
    target.form?.reset();
  }
  const options = [...new Set([...names, chosen])].map((name) =>
    h("option", { value: name, selected: name === chosen }, `The ${name} bot`),
  );
  const select = h("select", { key: names.join(), name: "opponents", onchange }, options);
  return h("form", h("label.field.opponents", h("span", "Opponents"), select));
}

/** @param {() => Roster} latest @param {string[]} botNames Those that can play the game. */
export function seatsPanel(latest, botNames) {
  const roster = latest();
  const { players, expected, seats } = roster;
  const hosting = roster.seat === 0;
  const free = seats - players.length - expected.length;
  const bots = players.filter((player) => player.bot).length;

  /** @param {Player} player @param {number} seat */
  const place = (player, seat) =>
    h(
      "li.place",
      { key: player.fingerprint, is: { mine: seat === roster.seat, away: player.away } },
      avatar(player.name, seat),
      h(
        ".about",
        h(
          ".row",
          h("strong", h("bdi", player.name)),
          seat === roster.seat && h("span.tag", "You"),
          seat === 0 && h("span.tag", "Host"),
          mark(player, seat, roster),
        ),
        h("small", whoIs(players, seat)),
        h("small", player.deck),
      ),
      hosting &&
        seat > 0 &&
        h(
          "button.quiet.remove",
          { "aria-label": `Remove ${player.name}`, title: "Remove", onclick: () => remove(player, latest) },
          "×",
        ),
    );
  /** @param {string} words */
  const vacancy = (words) => h("li.place.empty", h("span.avatar"), h("span.about.muted", words));
  const oneMoreBot = () => send("change", { bots: bots + 1 });
  const addBot = hosting && h("button", { disabled: free < 1, onclick: oneMoreBot }, "Add a bot");
  const room = roster.starts === "when-full" ? counted(free, "empty seat") : `Room for ${free} more`;
  return h(
    "section.panel.company",
    h("header", h("h2", "Players"), addBot),
    h(
      "ol",
      players.map(place),
      expected.map((name) => vacancy(`${name} is on the way`)),
      free > 0 && vacancy(room),
    ),
    hosting && roster.opponents && opponentsField(roster.opponents, botNames),
    whoRunsWhom(players).map((sentence) => h("p.run-by", phoneSign(), sentence)),
  );
}
