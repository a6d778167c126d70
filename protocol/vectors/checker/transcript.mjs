// transcript.md: reading and verifying a file

import { Invalid, need, Unreadable, within } from "./basics.mjs";
import { unpack } from "./encoding.mjs";
import { Chain, RECORD } from "./log.mjs";

function* records(file) {
  const line = Buffer.from("p2parena transcript 1\n");
  if (!file.subarray(0, line.length).equals(line)) throw new Unreadable("it is not a p2parena transcript of version 1");
  for (let at = line.length; at < file.length; ) {
    need(at + 4 <= file.length, "the file is cut off");
    const size = file.readUInt32BE(at);
    at += 4 + size;
    if (size > 3 * 2 ** 20 || at - line.length > 2 ** 30) throw new Unreadable("a record or the file is over its limit");
    need(at <= file.length, "the file is cut off");
    yield file.subarray(at - size, at);
  }
}

export function walk(file, protocols, rules) {
  const rest = records(file);
  const chain = within("step 0", () => {
    const charter = rest.next().value;
    need(charter, "the file ends before its charter");
    return new Chain(charter, protocols, rules);
  });
  let certified = false;
  for (;;) {
    const record = within(`after step ${chain.number}`, () => {
      const raw = rest.next().value;
      return raw && unpack(raw, RECORD);
    });
    if (!record) break;
    const [tag, ...fields] = record;
    within(`step ${chain.number + (tag === "certificate" ? 0 : 1)}`, () => {
      if (tag === "certificate") {
        need(!certified, "a step has two certificates");
        chain.checkCertificate(fields);
      } else {
        need(certified === (chain.number === 0 || (chain.afterRegroup && tag === "step")), "a misplaced certificate");
        if (tag === "step") chain.ordinary(fields[0]);
        else chain.regroup(fields);
      }
    });
    certified = tag === "certificate";
  }
  need(certified, `step ${chain.number}: the last step has no certificate`);
  return chain;
}

export function verify(file, protocols) {
  try {
    const { closed, dealer, removed, eliminated, steps } = walk(file, protocols);
    const winners = closed ? dealer.result.winners : [];
    return { status: closed ? "finished" : "unfinished", winners, removed, eliminated, steps };
  } catch (error) {
    if (error instanceof Invalid) return { status: "invalid" };
    if (error instanceof Unreadable) return { status: "unreadable" };
    throw error;
  }
}
