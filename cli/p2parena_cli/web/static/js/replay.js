// A transcript: its verdict first, then the game on a timeline.

import { barButtons } from "./bar-menu.js";
import { chart } from "./chart.js";
import { showRules } from "./dialogs.js";
import { h, patch, seatColour } from "./dom.js";
import { closeDrawer, newDrawer } from "./drawer.js";
import { findings, titles } from "./ending.js";
import { lookOf } from "./games/looks.js";
import { showKey } from "./key.js";
import { showMoments } from "./moments.js";
import { send } from "./socket.js";
import { newStory, storyPanel } from "./story.js";
import { showWhoPlayed, termsInBrief } from "./who-played.js";

const FRAME_MS = 1000;
const RETRY_MS = 1000;
const SPEEDS = [1, 2, 4, 8];
const HEADLINES = { finished: "✓ Verified", unfinished: "Unfinished", invalid: "✕ Invalid: not proved" };

function phoneSeats({ players = [] }) {
  const onPhones = players.filter(({ bot, run_by }) => !bot && Number.isInteger(run_by));
  const line = ({ name, run_by }) =>
    h("li", `${name} played on a phone. ${players[run_by].name}'s computer ran that seat, and could see its hidden cards.`);
  return onPhones.length > 0 && h("ul.phone-seats", onPhones.map(line));
}

function verdictPanel(verdict, start, outcome) {
  const { status, names, winners, reason } = verdict;
  const won = `${winners.map((seat) => names[seat]).join(" and ") || "Nobody"} won.`;
  const text = {
    finished: `Every step is valid and the result is countersigned. ${won}`,
    unfinished: reason,
    invalid: `${reason} What is shown comes before the break, and proves nothing.`,
  };
  return h(
    `section.verdict.${status}`,
    { role: "status" },
    h(
      "header",
      h("h2", HEADLINES[status]),
      start && h("button", { onclick: () => showWhoPlayed(start, verdict) }, "Who played"),
    ),
    h(
      ".account",
      { tabindex: 0 },
      h("p", text[status], " ", start && h("span.in-brief", termsInBrief(start))),
      phoneSeats(verdict),
      findings(verdict.findings),
      h(".outcome", outcome),
      titles(verdict.titles, names),
    ),
  );
}

function marksOf({ frames, story }, verdict, look) {
  const marks = [];
  frames.forEach(({ told }, frame) => {
    for (const { type, why, eliminated, event, text } of story.slice(frames[frame - 1]?.told ?? 0, told)) {
      if (eliminated && why === "resigned") continue;
      if (type === "removal") marks.push({ frame, text, kind: why === "cheated" ? "evidence" : "removal" });
      else if (["kill", "evidence"].includes(look.tone(event))) marks.push({ frame, text, kind: look.tone(event) });
    }
  });
  if (verdict.status === "invalid") marks.push({ frame: frames.length - 1, kind: "break", text: verdict.reason });
  return marks;
}

export function replayRoom({ from_league: fromLeague }) {
  const got = {};
  const [bar, banner, stage] = [h("header.bar"), h(".banner"), h("main.stage")];
  const [controls, plot, legend] = [h(".controls"), h(".plot"), h("ul.legend")];
  const slider = h("input", {
    type: "range",
    min: 0,
    value: 0,
    "aria-label": "Timeline",
    oninput: () => jump(Number(slider.value)),
  });
  const footer = h("footer.timeline", { hidden: true }, controls, h(".track", plot, slider), legend);
  const story = storyPanel();
  const drawer = newDrawer({ story: story.node }, draw);
  closeDrawer();
  let board = null;
  let boardsLook = null;
  let marks = [];
  let wanted = 0;
  let asking = false;
  let drawn = -1;
  let timer = null;
  let retry = null;
  let speed = 1;

  const last = () => got.timeline.frames.length - 1;
  const stepAt = (frame) => got.timeline.frames[frame].step;

  // Browsers limit how often the address may change. Past that Safari throws, and Chromium does nothing.
  function keepPlace() {
    const place = `#${got.verdict.table.slice(0, 8)}-${wanted}`;
    clearTimeout(retry);
    try {
      history.replaceState(null, "", place);
    } catch (error) {
      if (error.name !== "SecurityError") throw error;
    }
    if (location.hash !== place) retry = setTimeout(keepPlace, RETRY_MS);
  }

  function seek(frame) {
    wanted = Math.min(Math.max(frame, 0), last());
    slider.value = wanted;
    keepPlace();
    // One request at a time, so that scrubbing never queues up views that nobody wants any more.
    if (!asking) send("seek", { frame: wanted });
    asking = true;
  }

  function jump(frame) {
    play(false);
    seek(frame);
  }

  function play(on) {
    clearInterval(timer);
    if (on && wanted === last()) seek(0);
    timer = on ? setInterval(() => (wanted < last() ? seek(wanted + 1) : play(false)), FRAME_MS / speed) : null;
    draw();
  }

  function begin() {
    const [table, frame] = location.hash.slice(1).split("-");
    slider.max = last();
    footer.hidden = false;
    marks = marksOf(got.timeline, got.verdict, lookOf(got.start.game));
    patch(plot, chart(got.timeline.frames, marks, jump));
    seek((table === got.verdict.table.slice(0, 8) && parseInt(frame)) || 0);
  }

  function receive(message) {
    got[message.type] = message;
    if (message.type === "timeline" && message.frames.length) begin();
    if (message.type === "frame") {
      asking = false;
      if (message.frame !== wanted) seek(wanted);
    }
  }

  function drawFrame({ frame, view, layout }) {
    const { frames, story: lines, result } = got.timeline;
    const look = lookOf(got.start.game, layout);
    const told = newStory(lines.slice(0, frames[frame].told));
    if (look !== boardsLook) [board, boardsLook] = [look.board({ start: got.start, redraw: draw }), look];
    patch(stage, board.draw({ view, layout, story: told, replaying: true, result: frame === last() && result }));
    if (frame === drawn + 1 && frame > 0) {
      for (const { event } of told.lines.slice(frames[drawn].told)) if (event) board.animate(event, stage);
    }
    drawn = frame;
    story.show(told.lines, look);
    drawer.told(told.lines.findLast(({ text }) => text)?.text ?? "The story so far");
    footer.style.setProperty("--at", frame / Math.max(1, last()));
    const step = (words, sign, to) =>
      h("button", { key: words, "aria-label": words, title: words, onclick: () => jump(to()) }, sign);
    const faster = () => {
      speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
      play(timer !== null);
    };
    patch(
      controls,
      step("To the start", "«", () => 0),
      step("Step back", "‹", () => wanted - 1),
      h("button.primary", { onclick: () => play(timer === null) }, timer === null ? "Play" : "Pause"),
      step("Step forward", "›", () => wanted + 1),
      step("To the end", "»", last),
      h("button.quiet", { title: "Speed", onclick: faster }, `${speed}×`),
      marks.length > 0 && h("button.quiet", { key: "moments", onclick: () => showMoments(marks, jump) }, "Moments"),
    );
    const entry = (life, seat) =>
      h("li", { vars: { seat: seatColour(seat) } }, h("bdi", got.start.names[seat]), " ", h("b", life));
    patch(legend, frames[frame].life?.map(entry));
  }

  /** Only the last frame has the view that explains the result. */
  function outcome() {
    const { result, story: lines } = got.timeline;
    if (!result || got.frame.frame !== last() || got.verdict.status === "invalid") return null;
    return lookOf(got.start.game).outcome?.({ result, start: got.start, view: got.frame.view, story: newStory(lines) });
  }

  function draw() {
    const title = got.game?.title ?? "Transcript";
    document.title = `Replay · ${title}`;
    patch(
      bar,
      fromLeague && h("button.to-the-league", { "aria-label": "Back to the league", onclick: () => send("league") }, "‹ League"),
      h("h1", title),
      h("p.status", "Replay, as a spectator saw it"),
      got.frame && h("output", `Step ${stepAt(got.frame.frame)} of ${stepAt(last())}`),
      barButtons(title, "Replay, as a spectator saw it", [
        got.start && { key: "key", words: "Key", act: () => showKey(lookOf(got.start.game, got.frame?.layout), null), isMain: true },
        got.game && { key: "rules", words: "Rules and cards", act: () => showRules(got.game) },
        { key: "leave", words: "Start page", act: () => send("leave"), isMain: true },
      ]),
    );
    patch(banner, got.verdict && verdictPanel(got.verdict, got.start, got.frame && outcome()));
    if (got.frame) drawFrame(got.frame);
    drawer.draw(true);
    if (got.frame) return;
    const empty = got.timeline && !got.timeline.frames.length && "It has no move to show.";
    patch(stage, h("section.lobby", h("h2", got.failure?.message ?? (empty || "Reading the game…"))));
  }

  function close() {
    clearTimeout(retry);
    clearInterval(timer);
  }

  return {
    node: h(".table.replay", bar, h(".middle", banner, stage), drawer.nodes, footer),
    receive,
    draw,
    close,
  };
}
