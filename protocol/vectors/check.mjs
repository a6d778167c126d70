// Runs the verifier in checker/, written from the pages in protocol/, over the vectors.
// Usage: node check.mjs

import { readFileSync } from "node:fs";

import { CHECKS } from "./checker/checks.mjs";

let [passed, failed] = [0, 0];
for (const [name, checks] of Object.entries(CHECKS)) {
  const file = JSON.parse(readFileSync(new URL(`${name}.json`, import.meta.url), "utf8"));
  for (const [listName, cases] of Object.entries(file)) {
    for (const vector of cases) {
      try {
        checks[listName](vector, file);
        passed++;
      } catch (error) {
        console.error(`${name}.json, ${listName}, ${vector.name}: ${error.message}`);
        failed++;
      }
    }
  }
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
