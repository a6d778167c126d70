"""Vectors for transcript.md: whole games and faulty files."""

import msgpack

from p2parena.log.messages import Entry, Resignation
from p2parena.log.steps import Node, write_record
from p2parena.log.transcript import write_transcript
from p2parena.wire.codec import digest, flatten, pack

from .inputs import fixed, flipped
from .script import Script


def games():
    spoiled = Script(3).play(2).regroup((0, 1), (2,)).play()
    troubled = Script(5)
    troubled.regroup((0, 1, 2), (), [troubled.sign(4, Entry, troubled.charter.table, b"")]).play(5)
    troubled.regroup((0, 1), (), [troubled.sign(3, Resignation, troubled.charter.table)])
    troubled.regroup((0, 1), (2,)).play()
    cases = {
        "three seats play to the end": Script(3).play(),
        "two seats, so the roll makes no request": Script(2).play(),
        "a silent seat spoils the deal": spoiled,
        "a cheat, a resignation and two regroups in a row": troubled,
        "the result is not countersigned": Script(2).play(6),
    }
    return [game_case(name, script) for name, script in cases.items()]


def game_case(name, script):
    chain = script.chain
    verdict = {
        "status": "finished" if chain.closed else "unfinished",
        "winners": chain.match.result.winners if chain.closed else (),
        "removed": [drop[:2] for drop in chain.drops],
    }
    return {"name": name, "verdict": verdict, "steps": script.steps, "hex": script.file()}


def faulty():
    def forged(step, forge):
        script = Script(2).play(step - 1)
        return script.file(script.next_step(forge))

    def reopened(opening, value):
        return [[opening[0][0], value, opening[0][2]]]

    def other_face(move):
        face = "low-card" if move[1][0][1] == "high-card" else "high-card"
        return [move[0], reopened(move[1], face), move[2]]

    short, closed, missing = Script(2).play(1), Script(2).play(), Script(2)
    good, (charter, first, step) = short.file(), short.records
    last = write_record(short.certificate())
    missing.chain.dealer.awaited = [0]
    astray = Script(2).play(1)
    astray.chain.events_digest = fixed("other")
    needless = Script(2).play(1)
    needless.records.append(last)
    unsettled = Script(3).regroup((0, 1), (2,))
    idle = Script(2)
    nobody = idle.grounds(idle.calls((0, 1)))
    idle.epoch = 1
    idle_step = Node(1, digest("regroup", idle.charter.table, *nobody), (0, 1), (0, 1), nobody)

    reopening = Script(3).play()
    reopening.chain.closed = False
    reopening.regroup((0, 1), (2,))

    def with_charter(index, value):
        fields = msgpack.unpackb(charter)
        fields[index] = value
        return write_transcript([pack(fields), first])

    unreadable = {
        "an empty file": b"",
        "another transcript version": good.replace(b"transcript 1", b"transcript 2", 1),
        "another protocol version": with_charter(1, 2),
        "another protocol version, with other fields": write_transcript([pack(("p2parena/charter", 2, 0.5))]),
        "an unknown game": with_charter(2, "no-such-game"),
        "another rules version": with_charter(3, 2),
        "a record over the limit": write_transcript([]) + (3 * 2**20 + 1).to_bytes(4, "big"),
    }
    invalid = {
        "no charter": write_transcript([]),
        "cut inside a record": good[:-1],
        "a trailing byte": good + b"\0",
        "no first certificate": write_transcript([charter, step, last]),
        "no last certificate": write_transcript([charter, first, step]),
        "a certificate twice": write_transcript([charter, first, step, last, last]),
        "a needless certificate": needless.file(needless.next_step()),
        "no certificate after a regroup": unsettled.file(unsettled.next_step()),
        "a bad signature on an entry": write_transcript([charter, first, flipped(step, -1), last]),
        "a bad signature on an ack": flipped(good, -1),
        "an entry is missing": missing.file(missing.next_step()),
        "another events digest": astray.file(astray.next_step()),
        "a bad proof": forged(1, lambda body: [body[0][::-1], body[1]]),
        "a body of the wrong type": forged(2, lambda body: [*body, 0]),
        "a false reveal": forged(3, lambda body: [fixed("other"), body[1]]),
        "a card that is not held": forged(4, other_face),
        "another seat's card": forged(4, lambda _: msgpack.unpackb(Script(2).play(3).body(1))),
        "a move that shows nothing": forged(4, lambda body: [body[0], [], body[2]]),
        "a move that seals nothing": forged(4, lambda body: [body[0], body[1], []]),
        "a move with 1 for true": forged(5, lambda body: [flatten({"double": 1}), [], []]),
        "another value than was sealed": forged(6, lambda body: [reopened(body[0], 7)]),
        "a showing of nothing": forged(6, lambda body: [[]]),
        "a regroup that drops nobody": idle.file(idle_step),
        "a regroup after the close": reopening.file(),
        "a step after the close": closed.file(closed.next_step()),
    }
    for status, cases in (("unreadable", unreadable), ("invalid", invalid)):
        yield from ({"name": name, "status": status, "hex": raw} for name, raw in cases.items())


def transcripts():
    return {"games": games(), "faulty": list(faulty())}
