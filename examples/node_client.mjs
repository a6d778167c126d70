// Plays a whole game at random over JSON lines, knowing nothing of the game.
//   node node_client.mjs [COMMAND ...]    by default: p2parena play
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [program, ...words] = process.argv.length > 2 ? process.argv.slice(2) : ["p2parena", "play"];
const peer = spawn(program, [...words, "--ui", "json"], { stdio: ["pipe", "pipe", "inherit"] });
peer.on("exit", (status) => (process.exitCode = status ?? 1));

let names = [];
for await (const line of createInterface({ input: peer.stdout })) {
  const message = JSON.parse(line);
  if (message.type === "start") names = message.names;
  if (message.type === "event" && message.text) console.log(message.text);
  if (message.type === "ask") {
    const option = Math.floor(Math.random() * message.options.length);
    peer.stdin.write(JSON.stringify({ type: "choose", id: message.id, option }) + "\n");
  }
  if (message.type === "result") {
    console.log(`Won by ${message.winners.map((seat) => names[seat]).join(", ") || "nobody"}.`);
    console.log(message.transcript);
  }
}
