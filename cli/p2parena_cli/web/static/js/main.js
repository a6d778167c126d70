// Hands each message to the room that the page is in.

import { closeDialogs, toast } from "./dialogs.js";
import { leagueRoom } from "./league/room.js";
import { outbox } from "./outbox.js";
import { findOutWhy, heard } from "./phone-line.js";
import { phoneWaitingRoom } from "./phone-waiting.js";
import { replayRoom } from "./replay.js";
import { signalTurn } from "./signal.js";
import { connect } from "./socket.js";
import { startRoom } from "./start.js";
import { tableRoom } from "./table.js";

const ROOMS = { start: startRoom, table: tableRoom, replay: replayRoom, league: leagueRoom, waiting: phoneWaitingRoom, closed: phoneWaitingRoom };
const DRAW_DELAY_MS = 15;

let room = null;
let live = false;
let drawing = false;

function receive(message) {
  heard(message);
  if (message.type === "pong") return;
  if (message.type === "room") {
    document.getElementById("offline").hidden = true;
    room?.close?.();
    closeDialogs();
    signalTurn(false, "p2parena");
    if (message.room !== "table") outbox.lines = [];
    room = ROOMS[message.room](message);
    document.getElementById("room").replaceChildren(room.node);
  } else if (message.type === "live") {
    live = true;
    outbox.connected("up");
  } else if (message.type === "receipt") {
    outbox.settle(message);
  } else {
    if (message.type === "error" && !room.showsErrors?.()) toast(message.message);
    room.receive(message, live);
  }
  drawSoon();
}

function drawSoon() {
  if (live && !drawing) {
    drawing = true;
    // Not an animation frame: a hidden tab gets none, and must still signal the turn.
    setTimeout(() => {
      drawing = false;
      room.draw();
    }, DRAW_DELAY_MS);
  }
}

addEventListener("resize", drawSoon);
connect(receive, (connected, forGood) => {
  live = false;
  outbox.connected(forGood ? "gone" : "down");
  if (!connected) room?.draw();
  if (!connected) findOutWhy(receive);
  document.getElementById("offline").hidden = connected;
});
