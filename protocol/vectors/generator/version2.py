"""Vectors for what protocol version 2 adds: step 0, words, the lobby's terms and chat, and elimination."""

import hashlib
from dataclasses import replace
from types import SimpleNamespace

import msgpack

from p2parena.log.messages import Resignation, Word
from p2parena.log.transcript import write_transcript
from p2parena.peer.founding import terms_id
from p2parena.seating.lobby.messages import Said
from p2parena.wire.codec import pack
from p2parena.wire.keys import SIGNATURE_BYTES, Key

from .inputs import fixed, flipped
from .script import Script
from .transcripts import game_case

_PROTOCOL, _MODE, _RUNNERS, _PREVIOUS, _DATE = 1, 8, 9, 10, 11


def friendly(seats):
    return Script(seats, protocol=2, mode="friendly", previous=fixed("previous"), date=1_800_000_000)


def changed(charter, index, value):
    fields = msgpack.unpackb(charter)
    fields[index] = value
    return pack(fields)


def charters():
    good = friendly(3).charter.raw
    fields = msgpack.unpackb(good)
    valid = {
        "a friendly table that follows another": good,
        "a strict table with no previous one and no date": Script(3, protocol=2).charter.raw,
        "the host runs a seat": changed(good, _RUNNERS, [None, None, 0]),
        "a guest runs the other two": changed(good, _RUNNERS, [2, 2, None]),
        "the latest date": changed(good, _DATE, 2**53 - 1),
    }
    invalid = {
        "the fields of version 1": pack(fields[:_MODE]),
        "version 1 with the fields of version 2": changed(good, _PROTOCOL, 1),
        "no date": pack(fields[:_DATE]),
        "a field too many": pack([*fields, 0]),
        "an unknown mode": changed(good, _MODE, "kind"),
        "a runner too few": changed(good, _RUNNERS, [None, None]),
        "a runner too many": changed(good, _RUNNERS, [None] * 4),
        "a seat that names itself as its runner": changed(good, _RUNNERS, [None, 1, None]),
        "a runner that is run by another": changed(good, _RUNNERS, [None, 0, 1]),
        "a runner that the table lacks": changed(good, _RUNNERS, [None, None, 3]),
        "false for a runner of 0": changed(good, _RUNNERS, [None, None, False]),
        "a short previous id": changed(good, _PREVIOUS, bytes(16)),
        "a date before 1970": changed(good, _DATE, -1),
    }
    return [
        {"name": name, "charter": raw, "table": hashlib.sha256(raw).digest(), "valid": name in valid}
        for name, raw in (valid | invalid).items()
    ]


def words():
    script, first = friendly(3), Script(3)

    def word(play_on=(), wait=(), spectators=0, whereabouts="in-room", invitation=0, at=script):
        return at, at.sign(1, Word, 2**32, play_on, wait, spectators, whereabouts, invitation)

    valid = {
        "play on without one seat, and wait for another": word((2,), (0,)),
        "as many spectators as a seat takes": word(spectators=32, whereabouts="no-room"),
        "an invitation": word(invitation=1),
        "gone on to a later table": word(whereabouts="moved-on"),
    }
    invalid = {
        "at a table of version 1": word(at=first),
        "seats out of order": word((2, 0)),
        "a spectator too many": word(spectators=33),
        "unknown whereabouts": word(whereabouts="asleep"),
        "true for an invitation of 1": word(invitation=True),
    }
    return [
        {"name": name, "charter": at.charter.raw, "signed": signed.raw, "valid": name in valid}
        for name, (at, signed) in (valid | invalid).items()
    ]


def terms():
    usual = friendly(2).charter
    cases = {
        "a friendly table": usual,
        "a strict table with a turn limit": replace(usual, mode="strict", turn_limit_ms=90_000),
        "another game, with a ruleset": replace(
            usual, game=SimpleNamespace(id="dice", version=3), ruleset={"sides": [4, 6], "again": True}
        ),
    }
    return [
        {
            "name": name,
            "game": each.game.id,
            "rules_version": each.game.version,
            "ruleset": each.ruleset,
            "grace": each.grace_ms,
            "turn_limit": each.turn_limit_ms,
            "mode": each.mode,
            "id": terms_id(each),
        }
        for name, each in cases.items()
    ]


def lobby_chat():
    key, lobby, nonce = Key(fixed("key 1")), fixed("lobby"), fixed("line")

    def said(text, at=lobby):
        signature = key.sign(pack(("p2parena/lobby-chat", at, nonce, text)))[:SIGNATURE_BYTES]
        return Said(key.public, nonce, text, signature, earlier=False)

    good = said("Bonsoir, Chloé")
    valid = {"a line": good, "a line that the host marks as earlier": replace(good, earlier=True)}
    invalid = {
        "said in another lobby": said("Bonsoir", at=fixed("other")),
        "another text": replace(good, text="Bonne nuit"),
        "another nonce": replace(good, nonce=flipped(nonce, 0)),
        "another's key": replace(good, key=Key(fixed("key 0")).public),
        "a text over the limit": said("x" * 501),
    }
    return [
        {"name": name, "lobby": lobby, "message": each.to_bytes(), "valid": name in valid}
        for name, each in (valid | invalid).items()
    ]


def games():
    def resigning(script, seat):
        others = [member for member in script.chain.tip.members if member != seat]
        return script.regroup(others, (), [script.sign(seat, Resignation, script.chain.tip.head)])

    freed = resigning(friendly(4).play(1), 3).play(7)
    (loser,) = (seat for seat in freed.chain.tip.members if freed.chain.match.is_eliminated(seat))
    cases = {
        "a strict table plays to the end": Script(2, protocol=2).play(),
        "one seat gives up, and an eliminated one resigns": resigning(freed, loser).play(),
    }
    for name, script in cases.items():
        case = game_case(name, script)
        case["verdict"]["eliminated"] = [drop.seat for drop in script.chain.drops if drop.eliminated]
        yield case


def faulty():
    charter, first = friendly(2).records
    cases = {
        "protocol version 3": ("unreadable", [changed(charter, _PROTOCOL, 3), first]),
        "protocol version 3, with other fields": ("unreadable", [pack(("p2parena/charter", 3, 0.5))]),
        "protocol version 2, with other fields": ("invalid", [pack(("p2parena/charter", 2, 0.5))]),
        "another mode than was signed": ("invalid", [changed(charter, _MODE, "strict"), first]),
    }
    return [
        {"name": name, "status": status, "hex": write_transcript(records)}
        for name, (status, records) in cases.items()
    ]


def version2():
    return {
        "charters": charters(),
        "words": words(),
        "terms": terms(),
        "lobby_chat": lobby_chat(),
        "games": list(games()),
        "faulty": faulty(),
    }
