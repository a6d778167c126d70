// The start page: every way to a table, and to a replay.

import { showRules } from "./dialogs.js";
import { h, patch } from "./dom.js";
import { closeDrawer } from "./drawer.js";
import { inTileOrder, lookOf } from "./games/looks.js";
import { listedGames } from "./listed-games.js";
import { send } from "./socket.js";
import { fileField, upload } from "./uploads.js";

const MAX_NAME_CHARACTERS = 24;
const USUAL_PLAYERS = 3;

const field = (words, input) => h("label.field", h("span", words), input);
const number = (name, value, min, max) => h("input", { type: "number", name, value, min, max, required: true });
const deckField = () => fileField("Your deck list, if you bring one", { name: "deck" });

export function startRoom({ games, saved, name, usual_name: usualName }) {
  closeDrawer();
  const titleOf = (id) => games.find((game) => game.id === id)?.title ?? id;
  const you = h("input", {
    value: sessionStorage.getItem("name") ?? name ?? usualName,
    maxlength: MAX_NAME_CHARACTERS,
    placeholder: usualName,
    oninput: () => sessionStorage.setItem("name", you.value),
  });
  const status = h(".start-status", { role: "status" });
  const cancel = () => h("button", { onclick: () => send("leave") }, "Cancel");
  const dismiss = () => h("button.quiet", { "aria-label": "Dismiss", onclick: () => patch(status) }, "×");
  const say = (text, tone) => patch(status, h(`p.${tone}`, text, tone === "busy" ? cancel() : dismiss()));

  /** Upload the chosen files, then send the request with `true` in their place. */
  async function request(type, fields, files) {
    try {
      for (const [kind, file] of Object.entries(files)) {
        if (!file) continue;
        await upload(kind, file);
        fields[kind === "transcript" ? "upload" : kind] = true;
      }
      send(type, { name: you.value.trim(), room: true, ...fields });
    } catch (error) {
      say(error.message, "failed");
    }
  }

  const join = joinPanel(titleOf, request);
  const [unfinished, finished] = [h(".unfinished"), h(".finished")];
  function list(listed) {
    const panels = listedGames(listed, titleOf);
    patch(unfinished, panels.saved);
    patch(finished, panels.finished);
  }
  list({ saved, finished: [] });
  const node = h(
    "main.start",
    h(
      "header",
      h("", h("h1", "p2parena"), h("p", "Tabletop games, peer to peer, with nobody to trust.")),
      field("Your name", you),
    ),
    newGamePanel(games, request),
    h(".start-side", join.node, unfinished, finished, transcriptPanel(request)),
    status,
  );
  // A browser can point out a wrong field only if it is in sight, and a phone's may not point it out at all.
  function explain({ target }) {
    target.closest("details")?.setAttribute("open", "");
    if (target !== target.form.querySelector(":invalid")) return;
    say(`${target.labels[0].firstChild.textContent}: ${target.validationMessage}`, "failed");
  }
  node.addEventListener("invalid", explain, true);
  join.search();
  return {
    node,
    draw() {},
    receive(message) {
      if (message.type === "tables") join.show(message);
      else if (message.type === "listed") list(message);
      else if (message.type === "opening") say("One moment…", "busy");
      else if (message.type === "failure") say(message.message, "failed");
    },
  };
}

function newGamePanel(games, request) {
  const tile = (game, index) =>
    h(
      "label.game-tile",
      h("input", { type: "radio", name: "game", value: game.id, checked: index === 0, onchange: fit }),
      h(".game-art", { "aria-hidden": true }, lookOf(game.id).poster()),
      h("strong", game.title),
      h("span", `${lookOf(game.id).blurb} For ${game.players[0]} to ${game.players[1]}.`),
    );
  const form = h(
    "form.panel.new-game",
    { onsubmit: submit },
    h("h2", "Start a game"),
    h(".game-tiles", { role: "radiogroup", "aria-label": "Game" }, inTileOrder(games).map(tile)),
    h(
      ".fields",
      field("Players, with you", h("input", { type: "number", name: "players", placeholder: "Whoever comes" })),
      field("Opponents", h("select", { name: "opponents" })),
      field("Ruleset", h("select", { name: "ruleset" })),
      field(
        "If a player is away",
        h(
          "select",
          { name: "mode" },
          h("option", { value: "friendly" }, "Friendly: ask us"),
          h("option", { value: "strict" }, "Strict: drop them"),
        ),
      ),
    ),
    h(
      "details",
      h("summary", "House rules, decks and time limits"),
      h(
        ".fields",
        fileField("Your own ruleset", { name: "house", accept: ".toml" }),
        deckField(),
        field("Bots, if you host", number("bots", 0, 0)),
        field("Seconds to wait for a lost player", number("grace", 60, 1)),
        field("Seconds for a decision", h("input", { type: "number", name: "limit", min: 1, placeholder: "No limit" })),
      ),
    ),
    h(
      ".row",
      h("button.primary", { value: "play" }, "Play against bots"),
      h("button", { value: "host" }, "Host a table"),
      h(
        "button.quiet",
        { type: "button", onclick: () => showRules(chosen()) },
        "Read the rules",
      ),
    ),
  );
  const inputs = form.elements;
  const chosen = () => games.find((game) => game.id === new FormData(form).get("game"));

  function allowed(count) {
    const { players, players_step: step } = chosen();
    const within = Math.min(Math.max(count, players[0]), players[1]);
    return within - ((within - players[0]) % step);
  }

  function fit() {
    const { players, players_step: step, rulesets, bots, decks } = chosen();
    [inputs.players.min, inputs.players.max] = players;
    inputs.players.step = step;
    if (inputs.players.value) inputs.players.value = allowed(inputs.players.value);
    inputs.ruleset.replaceChildren(...rulesets.map((name) => h("option", name)));
    const opponents = inputs.opponents.value;
    inputs.opponents.replaceChildren(...bots.map((name) => h("option", { value: name }, `The ${name} bot`)));
    if (bots.includes(opponents)) inputs.opponents.value = opponents;
    inputs.deck.disabled = !decks;
  }

  function submit(event) {
    event.preventDefault();
    const type = event.submitter.value;
    const players = Number(inputs.players.value) || (type === "play" ? allowed(USUAL_PLAYERS) : null);
    const fields = { game: chosen().id, players, ruleset: inputs.ruleset.value, opponents: inputs.opponents.value };
    const hosting = {
      mode: inputs.mode.value,
      bots: Number(inputs.bots.value),
      grace: Number(inputs.grace.value),
      turn_limit: Number(inputs.limit.value),
    };
    request(
      type,
      { ...fields, ...(type === "host" && hosting) },
      { ruleset: inputs.house.files[0], deck: chosen().decks && inputs.deck.files[0] },
    );
  }

  fit();
  return form;
}

function joinPanel(titleOf, request) {
  const nearby = h(".nearby", { role: "status" });
  const text = (name, placeholder, required) =>
    h("input", { name, placeholder, required, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const node = h(
    "form.panel",
    { onsubmit: submit },
    h("header", h("h2", "Join a table"), h("button.quiet", { type: "button", onclick: search }, "Look again")),
    nearby,
    h(
      ".fields",
      field("Invite code", text("code", "7-amber-falcon", true)),
      field("Address, if not nearby", text("address", "192.168.1.20:40123")),
    ),
    h("details", h("summary", "Bring a deck"), deckField()),
    h(".row", h("button.primary", { value: "join" }, "Join"), h("button", { value: "watch" }, "Watch")),
  );
  const inputs = node.elements;

  function submit(event) {
    event.preventDefault();
    const fields = { code: inputs.code.value, address: inputs.address.value, watch: event.submitter.value === "watch" };
    request("join", fields, { deck: inputs.deck.files[0] });
  }

  function search() {
    patch(nearby, h("p.muted", "Looking for tables nearby…"));
    send("search");
  }

  function entry(table) {
    const pick = () => {
      inputs.address.value = table.addresses.join(" ");
      inputs.code.focus();
    };
    const state = table.playing ? "Playing: you can watch" : `${table.taken} of ${table.seats} seats taken`;
    const title = h("strong", `${titleOf(table.game)}, hosted by ${table.host}`);
    return h("button.entry", { type: "button", onclick: pick }, title, h("span", state));
  }

  const show = ({ tables, reason }) =>
    patch(nearby, tables.length ? tables.map(entry) : h("p.muted", reason ?? "No table is open nearby."));
  return { node, search, show };
}

function transcriptPanel(request) {
  const onchange = async ({ target }) => {
    if (target.files.length) await request("replay", {}, { transcript: target.files[0] });
    target.value = "";
  };
  const input = h("input", { type: "file", accept: ".p2pa", onchange });
  return h("section.panel", h("h2", "Replay a game"), field("Open a transcript to check it and watch it", input));
}
