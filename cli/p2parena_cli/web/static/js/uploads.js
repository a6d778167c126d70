// Files that a player chooses, and sends to their own process.

import { h } from "./dom.js";

const LIMITS = { transcript: 64 * 1024 * 1024, deck: 256 * 1024, ruleset: 256 * 1024 };

/** @param {string} words @returns {() => never} */
const refusal = (words) => () => {
  throw new Error(words);
};

/** Throws an Error whose message is for the player. @param {keyof typeof LIMITS} kind @param {File} file */
export async function upload(kind, file) {
  if (file.size > LIMITS[kind]) {
    throw new Error(`${file.name} is over the limit of ${LIMITS[kind].toLocaleString("en")} bytes.`);
  }
  // A browser may read a file only as it was when it was chosen.
  const body = await file.arrayBuffer().catch(refusal(`${file.name} has changed or moved. Choose it again.`));
  const response = await fetch(`upload/${kind}`, { method: "PUT", body }).catch(
    refusal(`${file.name} was not sent, because p2parena cannot be reached.`),
  );
  if (!response.ok) throw new Error((await response.json()).message);
}

/**
 * A file input with a way to take the file out again, which not every browser gives.
 * @param {string} words
 * @param {Record<string, unknown>} properties Those of the input.
 */
export function fileField(words, properties) {
  const input = h("input", { type: "file", ...properties });
  const remove = h("button.quiet", { type: "button", hidden: true, onclick: forget }, "Remove the file");
  function forget() {
    input.value = "";
    input.dispatchEvent(new Event("change"));
    input.focus();
  }
  input.addEventListener("change", () => {
    remove.hidden = input.files.length === 0;
  });
  return h(".file-field", h("label.field", h("span", words), input), remove);
}
