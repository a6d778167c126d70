// JSON values that outlast a reload of this tab. A browser may refuse storage, and then they last until the reload.

/** @type {Map<string, string>} */
const written = new Map();

/** @param {string} name @returns {any} Null if there is none. */
export function stored(name) {
  try {
    return JSON.parse(written.get(name) ?? sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function store(name, value) {
  const text = JSON.stringify(value);
  if (written.get(name) === text) return;
  written.set(name, text);
  try {
    sessionStorage.setItem(name, text);
  } catch {
    // The copy above has to do.
  }
}
