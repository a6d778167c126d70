// What each list of vectors must satisfy, by file and list name.

import assert from "node:assert/strict";

import { attest } from "./attest.mjs";
import { bytes, hex, Invalid, passes, toLittleEndian } from "./basics.mjs";
import { DATA, flatten, pack, unpack } from "./encoding.mjs";
import { checkSignature, digest, fingerprint, scalar } from "./curve.mjs";
import { checkCard, checkProof, checkSeal, draw } from "./proof.mjs";
import { Chain, RECORD, stepHead } from "./log.mjs";
import { checkSaid, termsId } from "./room.mjs";
import { checkRun } from "./runs.mjs";
import { encoded, hashToPoint } from "./sigma.mjs";
import { verify } from "./transcript.mjs";

function anyValue(json) {
  if (Array.isArray(json)) return json.map(anyValue);
  if (typeof json === "number") return BigInt(json);
  if (json === null || typeof json !== "object") return json;
  return "hex" in json ? bytes(json.hex) : BigInt(json.int);
}

const equal = assert.deepEqual;
const judged = (check) => (v, file) => equal(passes(() => check(v, file)), v.valid);
const stepZero = (file) => new Chain(bytes(file.charters[0].charter));
const fieldsOf = (record) => unpack(bytes(record), RECORD).slice(1);
const spliced = (text, [start, end, middle] = [0, 0, ""]) => text.slice(0, start) + middle + text.slice(end);

export const CHECKS = {
  encoding: {
    valid(v) {
      equal(hex(pack(anyValue(v.value))), v.hex);
      equal(unpack(bytes(v.hex)), anyValue(v.value));
    },
    invalid: (v) => assert.throws(() => unpack(bytes(v.hex)), Invalid),
  },
  data: {
    valid: (v) => equal([hex(pack(flatten(v.data))), DATA(unpack(bytes(v.hex)))], [v.hex, true]),
    invalid: (v) => equal(DATA(unpack(bytes(v.hex))), false),
  },
  hashes: {
    hashes(v) {
      equal(hex(digest(v.label, ...anyValue(v.fields))), v.digest);
      equal(hex(toLittleEndian(scalar(v.label, ...anyValue(v.fields)))), v.scalar);
    },
    fingerprints: (v) => equal(fingerprint(bytes(v.key)), v.fingerprint),
  },
  signatures: {
    signatures: judged((v) => checkSignature(bytes(v.key), bytes(v.signature), bytes(v.payload))),
  },
  chance: {
    draws(v) {
      const [table, secrets] = [bytes(v.table), v.secrets.map(bytes)];
      equal(secrets.map((secret, seat) => hex(digest("commitment", table, seat, secret))), v.commitments);
      equal(hex(digest("chance", table, secrets)), v.seed);
      equal(draw(bytes(v.seed), anyValue(v.bounds)), anyValue(v.numbers));
    },
  },
  commitments: {
    cards: judged((v) => checkCard(bytes(v.commitment), v.face, bytes(v.blinding))),
    seals: judged((v) => checkSeal(bytes(v.commitment), bytes(v.table), v.seat, flatten(v.value), bytes(v.blinding))),
  },
  proofs: {
    proofs: judged((v) => {
      const statement = [bytes(v.table), bytes(v.asked), v.seat, v.faces, v.commitments.map(bytes)];
      equal(hex(toLittleEndian(scalar("shuffle-x", ...statement))), v.x);
      checkProof(...statement, bytes(v.proof));
    }),
  },
  log: {
    charters: judged((v) => equal(hex(new Chain(bytes(v.charter)).table), v.table)),
    heads(v) {
      const bodies = v.bodies.map(([seat, body]) => [seat, bytes(body)]);
      equal(hex(stepHead(bytes(v.parent), bodies, bytes(v.events))), v.head);
    },
    messages: judged((v, file) => stepZero(file).read(bytes(v.signed))),
    certificates: judged((v, file) => stepZero(file).checkCertificate(fieldsOf(v.record))),
    regroups(v, file) {
      const chain = stepZero(file);
      const made = passes(() => chain.regroup(fieldsOf(v.record)));
      const { head, members, voters, removed } = chain;
      equal(made ? { head: hex(head), members, voters, removed } : null, v.step);
    },
  },
  transcripts: {
    games(v) {
      const { eliminated, ...verdict } = verify(bytes(v.hex));
      equal(JSON.parse(JSON.stringify(verdict)), { ...v.verdict, steps: v.steps });
    },
    faulty: (v) => equal(verify(bytes(v.hex), [1]).status, v.status),
  },
  version2: {
    charters: judged((v) => equal(hex(new Chain(bytes(v.charter)).table), v.table)),
    words: judged((v) => new Chain(bytes(v.charter)).read(bytes(v.signed))),
    terms: (v) => equal(hex(termsId(v)), v.id),
    lobby_chat: judged((v) => checkSaid(bytes(v.lobby), bytes(v.message))),
    games: (v) => equal(JSON.parse(JSON.stringify(verify(bytes(v.hex)))), { ...v.verdict, steps: v.steps }),
    faulty: (v) => equal(verify(bytes(v.hex)).status, v.status),
  },
  shared: {
    points: (v) => equal(hex(encoded(hashToPoint(v.label, ...anyValue(v.fields)))), v.point),
    runs: checkRun,
  },
  exports: {
    games(v) {
      const { status, steps, winners, removed } = attest(bytes(v.hex), Buffer.from(v.export));
      equal({ status, steps, winners, removed }, v.verdict);
    },
    faulty(v, file) {
      const game = file.games.find(({ name }) => name === v.game);
      const exported = Buffer.from(spliced(game.export, v.export_splice));
      equal(attest(bytes(spliced(game.hex, v.hex_splice)), exported).status, v.status);
    },
  },
};
