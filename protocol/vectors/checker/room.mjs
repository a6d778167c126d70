// room.md: the id of a lobby's terms, and its chat lines

import { checkSignature, digest } from "./curve.mjs";
import { BOOLEAN, flatten, HASH, is, pack, row, SIGNATURE, text, unpack } from "./encoding.mjs";

const SAID = row(is("said"), HASH, HASH, text(500), SIGNATURE, BOOLEAN);

/**
 * @param {{game: string, rules_version: number, ruleset: object, grace: number, turn_limit: number, mode: string}} terms
 * @returns {Buffer}
 */
export function termsId({ game, rules_version, ruleset, grace, turn_limit, mode }) {
  return digest("terms", game, rules_version, flatten(ruleset), grace, turn_limit, mode);
}

/**
 * Throws unless the message is a chat line that its key signed in this lobby.
 * @param {Buffer} lobby
 * @param {Buffer} message
 */
export function checkSaid(lobby, message) {
  const [, key, nonce, line, signature] = unpack(message, SAID);
  checkSignature(key, signature, pack(["p2parena/lobby-chat", lobby, nonce, line]));
}
