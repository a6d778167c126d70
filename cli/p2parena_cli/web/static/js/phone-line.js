// Keeps a phone's socket alive. A locked screen kills it, and often leaves it looking open.

import { line, send } from "./socket.js";
import { setClock } from "./waits.js";

const PING_MS = 2000;
const SILENCE_MS = 7000;
const WAKING_MS = 400;
const SEAT_IS_GONE = "This place is no longer yours: you left or were removed, or another phone has it now.";

/** @typedef {{type: string, room?: string, build?: string, now?: number, phone?: import("./messages.js").Phone}} Message */

/** @type {Message | null} */
let firstRoom = null;
let heardAt = 0;

function reconnect() {
  heardAt = Date.now();
  line.reconnect();
}

function checkAtOnce() {
  if (document.hidden) return;
  const askedAt = Date.now();
  if (!send("ping")) reconnect();
  else setTimeout(() => heardAt < askedAt && reconnect(), WAKING_MS);
}

function checkAsUsual() {
  if (document.hidden) return;
  if (Date.now() - heardAt > SILENCE_MS) reconnect();
  else send("ping");
}

/** @param {Message} room */
function begin(room) {
  firstRoom = room;
  line.endless = true;
  document.body.classList.add("on-a-phone");
  const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
  offline.textContent = `Looking for ${room.phone?.owner}'s computer. Your seat is kept. If this lasts, check the Wi-Fi or scan the QR code again.`;
  setInterval(checkAsUsual, PING_MS);
  document.addEventListener("visibilitychange", checkAtOnce);
  addEventListener("pageshow", checkAtOnce);
  addEventListener("online", checkAtOnce);
  send("ping");
}

/** Call it with every message. It does nothing on the page of a player who has a computer. @param {Message} message */
export function heard(message) {
  heardAt = Date.now();
  if (message.type === "pong" && message.now) setClock(message.now);
  if (message.type !== "room" || !message.phone) return;
  if (!firstRoom) begin(message);
  else if (message.build !== firstRoom.build) location.reload();
  if (message.room === "closed") line.stop();
}

/** A refused socket looks like a lost one, so this asks which it is. @param {(room: object) => void} show */
export async function findOutWhy(show) {
  if (!firstRoom || document.hidden) return;
  const response = await fetch("about").catch(() => null);
  if (response?.status === 403) show({ ...firstRoom, room: "closed", text: SEAT_IS_GONE });
}
