// transcript.md: reading and verifying a file

import { Invalid, need, Unreadable } from "./basics.mjs";
import { unpack } from "./encoding.mjs";
import { Chain, RECORD } from "./log.mjs";

function* records(file) {
  const line = Buffer.from("p2parena transcript 1\n");
  if (!file.subarray(0, line.length).equals(line)) throw new Unreadable();
  for (let at = line.length; at < file.length; ) {
    need(at + 4 <= file.length, "the file is cut off");
    const size = file.readUInt32BE(at);
    at += 4 + size;
    if (size > 3 * 2 ** 20 || at - line.length > 2 ** 30) throw new Unreadable();
    need(at <= file.length, "the file is cut off");
    yield file.subarray(at - size, at);
  }
}

function walk(file, protocols) {
  let chain = null;
  let certified = false;
  for (const raw of records(file)) {
    if (!chain) {
      chain = new Chain(raw, protocols);
      continue;
    }
    const [tag, ...fields] = unpack(raw, RECORD);
    if (tag === "certificate") {
      need(!certified, "a step has two certificates");
      chain.checkCertificate(fields);
    } else {
      need(certified === (chain.number === 0 || (chain.afterRegroup && tag === "step")), "a misplaced certificate");
      if (tag === "step") chain.ordinary(fields[0]);
      else chain.regroup(fields);
    }
    certified = tag === "certificate";
  }
  need(certified, "the last step has no certificate");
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
