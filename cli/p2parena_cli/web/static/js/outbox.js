// The lines of chat that this page has sent and its process has not taken yet.

import { send } from "./socket.js";

const MAX_LINES = 50;

/** @typedef {{receipt: number, text: string, problem: string | null}} Line */
/** @typedef {"up" | "down" | "gone"} Connection */

export const outbox = {
  /** @type {Line[]} */
  lines: [],
  /** @type {Connection} */
  connection: "down",

  /** @param {string} text */
  say(text) {
    const line = { receipt: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER), text, problem: null };
    this.lines = [...this.lines, line].slice(-MAX_LINES);
    if (this.connection === "up") post(line);
  },

  /** @param {{receipt: number, problem: string | null}} reply */
  settle({ receipt, problem }) {
    const line = this.lines.find((each) => each.receipt === receipt);
    if (line && problem) line.problem = problem;
    else this.lines = this.lines.filter((each) => each !== line);
  },

  /** The process passes over a line that it has taken before. @param {Connection} connection */
  connected(connection) {
    this.connection = connection;
    if (connection === "up") this.lines.filter((line) => !line.problem).forEach(post);
  },

  /** @param {Line} line */
  stateOf(line) {
    if (line.problem) return `Not sent. ${line.problem}`;
    return { up: "Sending…", down: "Not sent yet: p2parena cannot be reached.", gone: "Not sent." }[this.connection];
  },
};

/** @param {Line} line */
function post({ receipt, text }) {
  send("chat", { text, receipt });
}
