// The question about an absent player, and the strips above a board that say what a player can do.

import { confirm } from "./dialogs.js";
import { avatar, h } from "./dom.js";
import { peopleRunBy } from "./phone-words.js";
import { send } from "./socket.js";

const LIST = new Intl.ListFormat("en-GB");

let clockError = 0;

/** A phone's clock is not the one that stamps the messages. @param {number} now The Unix time by that one. */
export function setClock(now) {
  clockError = Date.now() / 1000 - now;
}

/** @param {number} seconds What was left at the Unix time `at`. @param {number} at */
export const secondsLeft = (seconds, at) =>
  Math.max(0, Math.min(seconds, Math.ceil(seconds + at + clockError - Date.now() / 1000)));

/** @param {import("./messages.js").Absent} question @param {import("./messages.js").Start} start */
export function absentCard({ seat, agreed, waiting, seconds, at }, { names, players, seat: mine }) {
  const name = names[seat];
  const phones = peopleRunBy(players, seat);
  const others = phones.length > 0 && ` So is anyone who plays through that computer: ${LIST.format(phones)}.`;
  /** @param {number[]} seats @param {string} wish */
  const say = (seats, wish) => {
    const who = LIST.format(seats.map((each) => (each === mine ? "You" : names[each])));
    return seats.length > 0 && `${who} ${seats.length > 1 || seats[0] === mine ? "say" : "says"} ${wish}. `;
  };
  const left = seconds && secondsLeft(seconds, at);
  let next = "The table waits, unless someone says to play on.";
  if (waiting.length > 0) next = "So the table waits.";
  if (left) next = "Whoever does not say wait is taken to agree.";
  else if (left === 0) next = `${name} is dropped if more than half of the table agrees.`;
  /** @param {string} type @param {number[]} seats @param {string} words */
  const answer = (type, seats, words) => {
    const isMine = seats.some((each) => each === mine);
    return h("button", { key: type, "aria-pressed": isMine, onclick: () => send(type, { seat }) }, words);
  };
  return h(
    "section.absent",
    { key: `absent-${seat}`, "aria-label": `${name} is away` },
    h(
      "header",
      avatar(name, seat),
      h("h2", h("bdi", name), " is away"),
      left ? h("span.countdown", { role: "timer" }, `${left} s`) : null,
    ),
    h("p", "If you play on, they are out of this game for good.", others),
    h(".row", answer("wait", waiting, "Wait"), answer("play-on", agreed, "Play on")),
    h("p", { role: "status" }, h("strong", say(agreed, "play on"), say(waiting, "wait")), next),
  );
}

/** @param {() => void} leave */
export function eliminatedStrip(leave) {
  return h(
    "section.strip.eliminated",
    { key: "eliminated", role: "status" },
    h(".words", h("strong", "You are out of this game, and free to go."), " Or stay to watch, chat and see who wins."),
    h("button", { onclick: leave }, "Leave the table"),
  );
}

function putAway() {
  confirm("Put this game away?", "You leave the table, and the game is no longer listed. Its files are kept.", [
    ["button.primary", "Keep waiting"],
    ["button", "Put it away", () => send("leave", { put_away: true })],
  ]);
}

/** @param {import("./messages.js").Alert} alert @param {boolean} isUnfinished */
export function alertStrip({ code, text }, isUnfinished) {
  return h(
    "section.strip.alert",
    { key: "alert", role: "status" },
    h("p.words", text),
    code === "maybe-over" && isUnfinished && h("button", { onclick: putAway }, "Leave and put it away"),
  );
}
