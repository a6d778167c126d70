// Verifies the transcript of any game with its export, and prints the verdict as one line of JSON.
// Usage: node verify.mjs GAME.p2pa GAME.json

import { readFileSync, statSync } from "node:fs";

import { attest, verdict } from "./checker/attest.mjs";
import { MAX_EXPORT_BYTES } from "./checker/export.mjs";

const EXIT_STATUS = { invalid: 1, unreadable: 2, unfinished: 3, attested: 4 };
const MAX_TRANSCRIPT_BYTES = "p2parena transcript 1\n".length + 2 ** 30;

/** Returns the file's bytes, or why they cannot be had. @param {string} path @param {number} limit */
function read(path, limit) {
  try {
    const stats = statSync(path);
    // A pipe or a device may never end.
    if (!stats.isFile()) return "it is not a regular file";
    if (stats.size > limit) return `it is over the limit of ${limit} bytes`;
    return stats.size ? readFileSync(path) : "the file is empty";
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}

/** @param {string} transcriptPath @param {string} exportPath */
function verifyFiles(transcriptPath, exportPath) {
  const transcript = read(transcriptPath, MAX_TRANSCRIPT_BYTES);
  if (typeof transcript === "string") return verdict("unreadable", `the transcript: ${transcript}`);
  const exported = read(exportPath, MAX_EXPORT_BYTES);
  if (typeof exported === "string") return verdict("unreadable", `the export: ${exported}`);
  return attest(transcript, exported);
}

const paths = process.argv.slice(2);
if (paths.length === 2) {
  const found = verifyFiles(paths[0], paths[1]);
  console.log(JSON.stringify({ file: paths[0], ...found }));
  process.exitCode = EXIT_STATUS[found.status];
} else {
  console.error("Usage: node verify.mjs GAME.p2pa GAME.json");
  process.exitCode = EXIT_STATUS.unreadable;
}
