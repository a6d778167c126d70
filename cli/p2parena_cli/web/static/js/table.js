// A seat at a table: all that surrounds the board, whatever the game.

import { chatPanel } from "./chat.js";
import { chooseGame } from "./choose-game.js";
import { confirm, showOrders, showRules, toast } from "./dialogs.js";
import { h, patch } from "./dom.js";
import { ending } from "./ending.js";
import { lookOf } from "./games/looks.js";
import { showInvitation } from "./invitation.js";
import { lobby } from "./lobby.js";
import { waitingWords } from "./presence.js";
import { scoreCard } from "./score.js";
import { signalTurn, sound } from "./signal.js";
import { send, upload } from "./socket.js";
import { newStory, storyPanel, tell } from "./story.js";
import { absentStrip, alertStrip, eliminatedStrip, isAnswered } from "./waits.js";

const MAX_ANIMATED_EVENTS = 12;
const LATEST = ["lobby", "roster", "game", "start", "failure", "orders", "stake", "waiting"];
const LATEST_OF_THE_ROOM = ["phase", "invitation", "alert", "score", "spectators"];

export function tableRoom({ games }) {
  const state = { story: newStory(), view: null, ask: null, waiting: null, behind: false, result: null };
  const [bar, banner, stage] = [h("header.bar"), h(".banner"), h("main.stage", { tabindex: -1 })];
  const [story, chat] = [storyPanel(), chatPanel()];
  const cards = h(".cards");
  const deckInput = h("input", { type: "file", hidden: true, onchange: sendDeck });
  const absences = new Map();
  const clock = setInterval(() => (state.waiting?.seconds || absences.size) && drawAboveTheBoard(), 1000);
  let board = null;
  let fresh = [];
  let answering = null;

  const game = () => state.game ?? games.find(({ id }) => id === state.roster?.game) ?? { title: "p2parena" };
  const phase = () => (state.failure ? null : state.phase?.phase);
  const inLobby = () => (state.phase ? state.phase.phase === "lobby" : !state.start);
  const playing = () => Number.isInteger(state.start?.seat) && !state.result && !state.failure && !inLobby();
  const questions = () => (phase() === "game" ? [...absences.values()] : []);
  const eliminated = () => playing() && state.stake?.eliminated && !state.behind;

  async function sendDeck() {
    try {
      await upload("deck", deckInput.files[0]);
      send("deck", { upload: true });
    } catch (error) {
      state.problem = error.message;
      draw();
    }
    deckInput.value = "";
  }

  function choose(option) {
    answering = state.ask;
    send("choose", { id: answering.id, option });
    state.ask = null;
    draw();
  }

  function receive(message, live) {
    const { type } = message;
    if (LATEST.includes(type) || LATEST_OF_THE_ROOM.includes(type)) state[type] = message;
    else if (type === "absent") absences.set(message.seat, message);
    else if (type === "absence-over") absences.delete(message.seat);
    else if (type === "error" && inLobby()) state.problem = message.message;
    else if (type === "view") state.view = message.view;
    else if (type === "ask") Object.assign(state, { ask: message, view: message.view });
    else if (type === "answered") state.ask = answering = null;
    else if (type === "result") Object.assign(state, { result: message, ask: null });
    else if (type === "error" && message.code === "bad-option") state.ask ??= answering;
    else if (type === "pace") state.behind = message.behind;
    else if (type === "chat") chat.add(message);
    else if (type === "notice" && belongsInChat(message)) chat.note(message.text);
    else if (["event", "removal", "notice"].includes(type)) tell(state.story, message);
    if (live && type === "event") fresh.push(message.event);
    if (live && isNews(message)) toast(message.text);
  }

  const belongsInChat = ({ code }) => code === "chat-not-sent" || inLobby() || !state.start || phase() === "between";

  /** Whether it needs a toast, because it has no place of its own in plain sight. */
  function isNews(message) {
    if (message.type === "notice") return !belongsInChat(message) && message.code !== state.alert?.code;
    return message.type === "absence-over" || (message.type === "removal" && !message.eliminated);
  }

  const orders = () => showOrders(state.orders.orders, (name, on) => send("order", { name, on }));

  function leave() {
    const { resumable, warning } = state.stake ?? {};
    const guests = inLobby() && state.roster?.seat === 0 && state.roster.players.slice(1).some(({ bot }) => !bot);
    if (guests && !state.failure) {
      return confirm("Close the lobby?", "You are the host, so this lobby closes for everyone in it.", [
        ["button.primary", "Stay"],
        ["button", "Close it and leave", () => send("leave")],
      ]);
    }
    if (state.failure || inLobby() || !(resumable || warning)) return send("leave");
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
    if (state.failure) return "You are no longer at the table.";
    if (inLobby()) return "In the lobby";
    if (phase() === "between") return "The game is over. Anyone can call the next.";
    if (result) return phase() === "game" ? "The game goes on without you." : "The game is over.";
    const text = waiting && start && waitingWords(waiting, start);
    const trouble = waiting && (waiting.unreachable.length > 0 || waiting.blocking.length > 0);
    if (ask) return trouble ? `Your turn. ${text}` : "Your turn";
    if (behind && !trouble) return "Playing out the moves…";
    return text || "The table is at work…";
  }

  function barContents() {
    return [
      h("h1", game().title),
      h("p.status", { role: "status", is: { mine: state.ask } }, status()),
      state.behind && h("button.skip", { onclick: () => send("skip") }, "Skip ahead"),
      h(
        "nav",
        state.invitation &&
          !inLobby() &&
          !state.failure &&
          h("button.quiet", { key: "invite", onclick: () => showInvitation(state.invitation) }, "Invite code"),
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
    return [
      state.result && !inLobby() && (state.phase ? endingInARoom() : ending(state, keepsakes("button.primary"), home)),
      state.alert?.code && alertStrip(state.alert, playing()),
      eliminated() && eliminatedStrip(leave),
      questions().map((question) => absentStrip(question, state.start)),
    ];
  }

  function keepsakes(selector) {
    const replay = () => send("replay");
    const ask = () =>
      confirm("Leave for the replay?", "You can come back with the invite code. The start page keeps this game for later.", [
        ["button.primary", "Stay with the others"],
        ["button", "Leave and watch", replay],
      ]);
    return (
      state.result.transcript && [
        h(selector, { key: "replay", onclick: state.phase ? ask : replay }, "Watch the replay"),
        h("a.button", { href: "transcript", download: true }, "Save the transcript"),
      ]
    );
  }

  function endingInARoom() {
    if (phase() !== "between") {
      return ending(state, h("p", "You can stay for the result and the next game."), keepsakes("button"));
    }
    const next = state.alert?.code !== "next-game-begun" && [
      h("button.primary", { key: "again", onclick: () => send("again") }, "Play again"),
      h("button", { key: "another", onclick: () => chooseGame("again", games, state.start.game) }, "Another game…"),
    ];
    const late = state.result.status !== "finished" && h("p", state.phase.outcome);
    return ending(state, late, next, keepsakes("button"));
  }

  function cardsContents() {
    const advice = !inLobby() && !state.result && !state.failure && state.waiting?.advice;
    return [
      advice && h("section.advice", { role: "status" }, h("h2", "While you wait"), h("p", advice)),
      state.score && phase() !== "game" && scoreCard(state.score, inLobby() ? state.phase.outcome : ""),
    ];
  }

  function drawAboveTheBoard() {
    patch(bar, barContents());
    patch(banner, bannerContents());
  }

  function signal() {
    const { ask, roster, start } = state;
    if (!ask && questions().some((question) => !isAnswered(question, start.seat))) {
      return signalTurn(true, game().title, "Play on or wait?");
    }
    const called = phase() === "lobby" && roster?.seat > 0 && !roster.players[roster.seat].ready;
    signalTurn(Boolean(ask) || called, game().title, called ? "Ready?" : "Your turn");
  }

  function draw() {
    const look = lookOf(state.start?.game);
    drawAboveTheBoard();
    patch(cards, cardsContents());
    node.classList.toggle("in-lobby", inLobby());
    const hadFocus = stage.contains(document.activeElement);
    if (state.view && !inLobby()) {
      board ??= look.board({ start: state.start, choose, redraw: draw });
      patch(stage, board.draw(state));
      for (const event of fresh.slice(-MAX_ANIMATED_EVENTS)) board.animate(event, stage);
      fresh = [];
    } else {
      patch(stage, !state.failure && lobby(state, games, () => deckInput.click()));
    }
    // When the control in use goes away, the keyboard carries on from the next thing to choose.
    const adrift = hadFocus && (document.activeElement === stage || !stage.contains(document.activeElement));
    if (adrift) (stage.querySelector("[data-first]") ?? stage).focus({ preventScroll: true });
    story.show(state.story.lines, look);
    chat.draw({
      canSpeak: Boolean(phase()) || playing(),
      speakers: (inLobby() ? state.roster?.players.map(({ name }) => name) : state.start?.names) ?? [],
      spectators: inLobby() ? 0 : (state.spectators?.count ?? 0),
    });
    signal();
  }

  stage.addEventListener("keydown", ({ key }) => key === "Escape" && board?.back());
  // A refusal stays in sight until the player tries something else.
  stage.addEventListener("click", ({ target }) => target.closest("button") && (state.problem = null));
  const node = h(".table", bar, h(".middle", banner, stage), h("aside.side", cards, story.node, chat.node), deckInput);
  return { node, receive, draw, showsErrors: inLobby, close: () => clearInterval(clock) };
}
