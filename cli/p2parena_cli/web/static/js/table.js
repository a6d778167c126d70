// A seat at a table: all that surrounds the board, whatever the game.

import { barButtons } from "./bar-menu.js";
import { chatPanel } from "./chat.js";
import { newCoach } from "./coach.js";
import { closeDialogs, showOrders, showRules, toast } from "./dialogs.js";
import { h, patch } from "./dom.js";
import { newDrawer } from "./drawer.js";
import { withOutcome } from "./ending.js";
import { lookOf } from "./games/looks.js";
import { showInvitation } from "./invitation.js";
import { showKey } from "./key.js";
import { askAboutLeaving } from "./leaving.js";
import { lobby } from "./lobby.js";
import { deckPicker } from "./lobby-actions.js";
import { noteQuestion } from "./memory.js";
import { waitingWords } from "./presence.js";
import { shieldNewQuestion } from "./shield.js";
import { signalTurn, sound } from "./signal.js";
import { send } from "./socket.js";
import { newStory, storyPanel, tell } from "./story.js";
import { aboveTheBoard, besideTheBoard } from "./surround.js";
import * as known from "./table-state.js";

const MAX_ANIMATED_EVENTS = 12;
const MAX_NAMED = 3;
const LATEST = ["lobby", "roster", "game", "start", "failure", "orders", "stake", "waiting"];
const LATEST_OF_THE_ROOM = ["phase", "invitation", "alert", "score", "spectators", "phones"];

/** A long list of names would make the bar grow and shrink as each of them decides. */
function crowdWords({ deciding, unreachable, blocking, seconds, majority }) {
  const isCalm = majority && !seconds && unreachable.length === 0 && blocking.length === 0;
  return isCalm && deciding.length > MAX_NAMED ? `Waiting for ${deciding.length} players.` : null;
}

export function tableRoom({ games, phone }) {
  const state = { story: newStory(), view: null, layout: null, ask: null, waiting: null, behind: false, result: null, phone, otherKeys: [] };
  const [bar, banner, stage] = [h("header.bar"), h(".banner"), h("main.stage", { tabindex: -1 })];
  const [story, chat] = [storyPanel(), chatPanel()];
  const cards = h(".cards");
  const [coach, teaching] = [newCoach(draw), h(".coach", { role: "status" })];
  const drawer = newDrawer({ cards, story: story.node, chat: chat.node }, draw);
  const picker = deckPicker((problem) => ((state.problem = problem), draw()));
  const absences = (state.absences = new Map());
  const clock = setInterval(() => (state.waiting?.seconds || absences.size) && drawAroundTheBoard(), 1000);
  let board = null;
  let boardsLook = null;
  let fresh = [];
  let answering = null;
  let drawnQuestion = null;

  const game = () => state.game ?? games.find(({ id }) => id === state.roster?.game) ?? { title: "p2parena" };
  const phase = () => known.phaseOf(state);
  const inLobby = () => known.inLobby(state);
  const playing = () => known.isPlaying(state);
  const turnWords = () => lookOf(state.start?.game).turnWords?.(state) ?? "Your turn";

  function choose(option) {
    if (!state.ask) return;
    answering = state.ask;
    send("choose", { id: answering.id, option });
    state.ask = null;
    draw();
  }

  function receive(message, live) {
    const { type } = message;
    const place = type === "notice" && known.placeOfNotice(state, message);
    if (live && known.outdatesDialogs(state, message)) closeDialogs();
    if (LATEST.includes(type) || LATEST_OF_THE_ROOM.includes(type)) state[type] = message;
    else if (type === "absent") absences.set(message.seat, message);
    else if (type === "absence-over") absences.delete(message.seat);
    else if (type === "error" && inLobby()) state.problem = message.message;
    else if (type === "view") Object.assign(state, { view: message.view, layout: message.layout });
    else if (type === "ask") Object.assign(state, { ask: message, view: message.view, layout: message.layout });
    else if (type === "answered") state.ask = answering = null;
    else if (type === "result") Object.assign(state, { result: message, ask: null });
    else if (type === "error" && message.code === "bad-option") state.ask ??= answering;
    else if (type === "suggestion" && coach.accepts(message, state.ask)) board?.suggest?.(message.option);
    else if (type === "pace") state.behind = message.behind;
    else if (type === "chat") chat.add(message), drawer.heard(message);
    else if (place === "chat") chat.note(message.text), drawer.noted(message.text);
    else if (place === "story" || ["event", "removal"].includes(type)) {
      tell(state.story, message);
      drawer.told(message.text);
    }
    if (type === "notice" && message.code === "other-key") state.otherKeys.push(message.text);
    if (type === "error") coach.giveUp();
    if (live && type === "event") fresh.push(message.event);
    const left = type === "removal" && !message.eliminated && message.seat !== state.start.seat;
    const news = place === "story" || type === "absence-over" || left;
    if (live && news) toast(message.text);
  }

  const orders = () => showOrders(state.orders.orders, (name, on) => send("order", { name, on }));
  const leave = () => askAboutLeaving(state);

  function status() {
    const { ask, waiting, behind, result, start } = state;
    if (state.failure) return "You are no longer at the table.";
    if (inLobby()) return "In the lobby";
    if (phase() === "between") return "The game is over. Anyone can call the next.";
    if (result) return phase() === "game" ? "You are no longer in this game." : "The game is over.";
    const text = waiting && start && (crowdWords(waiting) ?? waitingWords(waiting, start));
    const trouble = waiting && (waiting.unreachable.length > 0 || waiting.blocking.length > 0);
    if (ask) return trouble && !absences.size ? `${turnWords()}. ${text}` : turnWords();
    if (behind && !trouble) return "Playing out the moves…";
    return text || "The table is at work…";
  }

  function barContents() {
    return [
      h("h1", game().title),
      h("p.status", { role: "status", is: { mine: state.ask } }, status()),
      state.behind && h("button.skip", { onclick: () => send("skip") }, "Skip ahead"),
      state.ask && coach.button(state.ask),
      barButtons(game().title, status(), [
        state.start && !inLobby() && { key: "key", words: "Key", act: () => showKey(lookOf(state.start.game, state.layout), draw), isMain: true },
        state.invitation &&
          !inLobby() &&
          !state.failure && { key: "invite", words: "Invite code", act: () => showInvitation(state.invitation) },
        state.orders && playing() && { key: "orders", words: "Standing orders", act: orders },
        "rulebook" in game() && { key: "rules", words: "Rules and cards", act: () => showRules(game()) },
        { key: "sound", words: sound.on ? "Sound on" : "Sound off", act: () => (sound.toggle(), draw()) },
        { key: "leave", words: "Leave", act: leave, isMain: true },
      ]),
    ];
  }

  function drawAroundTheBoard() {
    patch(bar, barContents());
    patch(banner, withOutcome(aboveTheBoard(state, games, leave, draw), lookOf(state.start?.game), state));
    patch(cards, besideTheBoard(state));
  }

  function guardTheQuestion() {
    const question = state.ask?.id ?? null;
    if (question === drawnQuestion) return;
    // A close-up may offer a move, which belongs to the question that it was opened for.
    if (drawnQuestion !== null) document.querySelector("dialog.close-up")?.close();
    if (question !== null) shieldNewQuestion(stage);
    drawnQuestion = question;
  }

  function draw() {
    const look = lookOf(state.start?.game, state.layout);
    noteQuestion(state.start, state.ask);
    drawAroundTheBoard();
    drawer.draw(!inLobby());
    node.classList.toggle("in-lobby", inLobby());
    patch(teaching, state.ask && coach.draw(state.start.game, look.lesson?.(state)));
    const hadFocus = stage.contains(document.activeElement);
    if (state.view && !inLobby()) {
      if (look !== boardsLook) [board, boardsLook] = [look.board({ start: state.start, choose, redraw: draw }), look];
      patch(stage, board.draw(state));
      for (const event of fresh.slice(-MAX_ANIMATED_EVENTS)) board.animate(event, stage);
      fresh = [];
    } else {
      patch(stage, !state.failure && lobby(state, games, picker));
    }
    guardTheQuestion();
    // When the control in use goes away, the keyboard carries on from the next thing to choose.
    const adrift = hadFocus && (document.activeElement === stage || !stage.contains(document.activeElement));
    if (adrift) (stage.querySelector("[data-first]") ?? stage).focus({ preventScroll: true });
    story.show(state.story.lines, look);
    chat.draw({
      canSpeak: Boolean(phase() && state.roster) || playing(),
      speakers: (inLobby() ? state.roster?.players.map(({ name }) => name) : state.start?.names) ?? [],
      spectators: inLobby() ? 0 : (state.spectators?.count ?? 0),
    });
    signalTurn(Boolean(known.wanted(state)), game().title, state.ask ? turnWords() : known.wanted(state));
  }

  // After a reload, nothing has the focus.
  const takeBack = ({ key, target }) => key === "Escape" && (target === document.body || stage.contains(target)) && board?.back();
  document.addEventListener("keydown", takeBack);
  const close = () => (clearInterval(clock), document.removeEventListener("keydown", takeBack));
  // A refusal stays in sight until the player tries something else.
  stage.addEventListener("click", ({ target }) => target.closest("button") && (state.problem = null));
  const node = h(".table", bar, h(".middle", banner, teaching, stage), drawer.nodes, picker);
  return { node, receive, draw, showsErrors: inLobby, close };
}
