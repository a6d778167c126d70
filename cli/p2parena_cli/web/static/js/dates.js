// Dates as the reader's own system writes them.

const FORMAT = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

/** @param {string | number} time In ISO 8601, or in milliseconds since 1970. */
export const dateWords = (time) => FORMAT.format(new Date(time));
