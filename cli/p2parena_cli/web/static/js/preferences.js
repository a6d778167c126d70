// What this browser remembers of its player. They are cookies, because the page's port is new at each launch
// and all other storage belongs to one port. So any server on the same host is sent them: they hold no secret.

const KEPT_SECONDS = 365 * 24 * 60 * 60;

/** For a browser that refuses cookies. @type {Map<string, string>} */
const refused = new Map();

/** @param {string} name */
function cookie(name) {
  const start = `p2parena-${name}=`;
  return document.cookie
    .split("; ")
    .find((each) => each.startsWith(start))
    ?.slice(start.length);
}

/** @param {string} name @returns {string} Empty if it was never set. */
export const preference = (name) => refused.get(name) ?? cookie(name) ?? "";

/** @param {string} name @param {string} value With no space, comma or semicolon. */
export function prefer(name, value) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs a secure context.
  document.cookie = `p2parena-${name}=${value}; path=/; max-age=${KEPT_SECONDS}; samesite=strict`;
  if (cookie(name) === value) refused.delete(name);
  else refused.set(name, value);
}
