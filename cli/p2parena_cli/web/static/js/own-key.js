// The player's own fingerprint, by which friends can tell them from a namesake.

import { h } from "./dom.js";

/** @param {{fingerprint: string | null, key_problem: string | null}} key */
export function ownKey({ fingerprint, key_problem: problem }) {
  if (!fingerprint) return h("small.own-key.failed", "Your fingerprint cannot be shown. ", problem);
  const title = "Anyone can take your name. Only your key has this fingerprint.";
  return h("small.own-key", { title }, "Your fingerprint: ", h("span.fingerprint", fingerprint));
}
