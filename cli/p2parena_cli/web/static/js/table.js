// A seat at a table: all that surrounds the board, whatever the game.

import { confirm, showOrders, showRules, toast } from "./dialogs.js";
import { h, patch } from "./dom.js";
import { ending } from "./ending.js";
import { lookOf } from "./games/looks.js";
import { lobby } from "./lobby.js";
import { waitingWords } from "./presence.js";
import { signalTurn, sound } from "./signal.js";
import { send } from "./socket.js";
import { chatPanel, newStory, storyPanel, tell } from "./story.js";

const MAX_ANIMATED_EVENTS = 12;
const LATEST = ["lobby", "roster", "game", "start", "failure", "orders", "stake", "waiting"];

export function tableRoom({ games }) {
  const state = { story: newStory(), view: null, ask: null, waiting: null, behind: false, result: null };
  const [bar, banner, stage] = [h("header.bar"), h(".banner"), h("main.stage", { tabindex: -1 })];
  const [story, chat] = [storyPanel(), chatPanel()];
  const clock = setInterval(() => state.waiting?.seconds && patch(bar, barContents()), 1000);
  let board = null;
  let fresh = [];
  let answering = null;

  const game = () => state.game ?? games.find(({ id }) => id === state.roster?.game) ?? { title: "p2parena" };
  const playing = () => Number.isInteger(state.start?.seat) && !state.result && !state.failure;

  function choose(option) {
    answering = state.ask;
    send("choose", { id: answering.id, option });
    state.ask = null;
    draw();
  }

  function receive(message, live) {
    const { type } = message;
    if (LATEST.includes(type)) state[type] = message;
    else if (type === "view") state.view = message.view;
    else if (type === "ask") Object.assign(state, { ask: message, view: message.view });
    else if (type === "answered") state.ask = answering = null;
    else if (type === "result") Object.assign(state, { result: message, ask: null });
    else if (type === "error" && message.code === "bad-option") state.ask ??= answering;
    else if (type === "pace") state.behind = message.behind;
    else if (type === "chat") chat.add(message);
    else if (["event", "removal", "notice"].includes(type)) tell(state.story, message);
    if (live && type === "event") fresh.push(message.event);
    if (live && (type === "notice" || type === "removal")) toast(message.text);
  }

  const orders = () => showOrders(state.orders.orders, (name, on) => send("order", { name, on }));

  function leave() {
    const { resumable, warning } = state.stake ?? {};
    if (!playing() || !(resumable || warning)) return send("leave");
    if (!resumable) {
      return confirm("Leave the table?", warning, [
        ["button.primary", "Stay and watch"],
        ["button", "Leave anyway", () => send("leave")],
      ]);
    }
    confirm("Leave the table?", `A game that you leave is saved, and you can resume it. ${warning}`, [
      ["button.primary", "Keep playing"],
      ["button", "Save and leave", () => send("leave")],
      ["button.danger", "Resign", () => send("resign")],
    ]);
  }

  function status() {
    const { ask, waiting, behind, result, start } = state;
    if (result) return "The game is over.";
    const text = waiting && start && waitingWords(waiting, start);
    const trouble = waiting && (waiting.unreachable.length > 0 || waiting.blocking.length > 0);
    if (ask) return trouble ? `Your turn. ${text}` : "Your turn";
    if (behind && !trouble) return "Playing out the moves…";
    return text || (start ? "The table is at work…" : "In the lobby");
  }

  function barContents() {
    return [
      h("h1", game().title),
      h("p.status", { role: "status", is: { mine: state.ask } }, status()),
      state.behind && h("button.skip", { onclick: () => send("skip") }, "Skip ahead"),
      h(
        "nav",
        state.orders && playing() && h("button.quiet", { key: "orders", onclick: orders }, "Standing orders"),
        "rulebook" in game() &&
          h(
            "button.quiet",
            { key: "rules", onclick: () => showRules(game()) },
            "Rules and cards",
          ),
        h(
          "button.quiet",
          { key: "sound", onclick: () => (sound.toggle(), draw()) },
          sound.on ? "Sound on" : "Sound off",
        ),
        h("button.quiet", { key: "leave", onclick: leave }, "Leave"),
      ),
    ];
  }

  function bannerContents() {
    const home = h("button", { onclick: () => send("leave") }, "Start page");
    if (state.failure) return h("section.ending.failed", { role: "alert" }, h("h2", state.failure.message), home);
    const keep = state.result?.transcript && [
      h("button.primary", { onclick: () => send("replay") }, "Watch the replay"),
      h("a.button", { href: "transcript", download: true }, "Save the transcript"),
    ];
    return state.result && ending(state, keep, home);
  }

  function draw() {
    const look = lookOf(state.start?.game);
    patch(bar, barContents());
    patch(banner, bannerContents());
    const hadFocus = stage.contains(document.activeElement);
    if (state.view) {
      board ??= look.board({ start: state.start, choose, redraw: draw });
      patch(stage, board.draw(state));
      for (const event of fresh.slice(-MAX_ANIMATED_EVENTS)) board.animate(event, stage);
      fresh = [];
    } else {
      patch(stage, lobby(state));
    }
    // When the control in use goes away, the keyboard carries on from the next thing to choose.
    const adrift = hadFocus && (document.activeElement === stage || !stage.contains(document.activeElement));
    if (adrift) (stage.querySelector("[data-first]") ?? stage).focus({ preventScroll: true });
    story.show(state.story.lines, look);
    chat.draw(playing());
    signalTurn(Boolean(state.ask), game().title);
  }

  stage.addEventListener("keydown", ({ key }) => key === "Escape" && board?.back());
  const node = h(".table", bar, h(".middle", banner, stage), h("aside.side", story.node, chat.node));
  return { node, receive, draw, close: () => clearInterval(clock) };
}
