// What the QR code opens: a name, and a request to be let in.

import { h } from "./dom.js";
import { phoneSign, whatTheOwnerCanDo } from "./phone-words.js";

const MAX_NAME_CHARACTERS = 24;
const UNREACHABLE = "The computer cannot be reached. Check that this phone is on the same Wi-Fi, and try again.";

/** @param {string} secret */
const placeOf = (secret) => `/${encodeURIComponent(secret)}/`;

/** A browser that blocks storage only forgets the seat sooner. @param {string} key @param {string} [value] */
function kept(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, value);
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {boolean} watch @returns {Promise<string>} Why not, if the page stays. */
async function ask(name, watch) {
  const response = await fetch("ask", { method: "POST", body: JSON.stringify({ name, watch }) });
  if (response.status === 403) return "This QR code no longer works. Scan the one that the computer shows now.";
  const answer = await response.json();
  if (!response.ok) return answer.message;
  kept("name", name);
  location.replace(placeOf(kept("secret", answer.secret) || answer.secret));
  return "";
}

/** @param {string} owner */
function form(owner) {
  const name = h("input", {
    value: kept("name"),
    maxlength: MAX_NAME_CHARACTERS,
    required: true,
    autocomplete: "nickname",
    enterkeyhint: "go",
  });
  const problem = h("p.refusal", { role: "alert", hidden: true });
  const [play, watch] = [h("button.primary", "Ask to play"), h("button", "Only watch")];

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    play.disabled = watch.disabled = true;
    problem.textContent = await ask(name.value, event.submitter === watch).catch(() => UNREACHABLE);
    problem.hidden = !problem.textContent;
    play.disabled = watch.disabled = problem.hidden;
  }

  return h(
    "main.doorstep",
    phoneSign(),
    h("h1", "Join ", h("bdi", owner), "'s table"),
    h("form", { onsubmit: submit }, h("label", "Your name", name), problem, play, watch),
    whatTheOwnerCanDo(owner),
  );
}

async function begin() {
  const secret = kept("secret");
  if (secret && (await fetch(`${placeOf(secret)}about`)).ok) return location.replace(placeOf(secret));
  kept("secret", "");
  document.body.append(form((await (await fetch("about")).json()).owner));
}

begin().catch(() => document.body.append(h("main.doorstep", h("h1", UNREACHABLE))));
