"""Vectors for log.md: charters, heads, messages, certificates and regroups."""

from dataclasses import replace

from p2parena.log.messages import Ack, Beat, Call, ChatLine, Entry, Proposal, Resignation
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import write_record
from p2parena.wire.codec import digest, pack

from .inputs import fixed
from .script import Script


def charters(good):
    def with_first(**changes):
        return replace(good, places=(good.places[0]._replace(**changes), *good.places[1:]))

    cases = {
        "five seats": good,
        "one seat": replace(good, places=good.places[:1]),
        "a key twice": with_first(key=good.places[1].key),
        "a name twice": with_first(name=good.places[1].name),
        "a name that ends in a space": with_first(name="Ada "),
        "a name that reverses the text": with_first(name="Ada\u202e"),
        "a deck in a game without decks": with_first(deck=[]),
        "a grace under a second": replace(good, grace_ms=999),
        "a turn limit under a second": replace(good, turn_limit_ms=999),
        "a ruleset that the game refuses": replace(good, ruleset={"cheat": True}),
    }
    return [{"name": n, "charter": c.raw, "table": c.table, "valid": c is good} for n, c in cases.items()]


def messages(script):
    table, sign = script.charter.table, script.sign
    valid = {
        "an entry": sign(0, Entry, table, b"any body"),
        "an ack": sign(1, Ack, 0, 0, table),
        "a proposal": sign(1, Proposal, 1, 0, table),
        "a call": sign(2, Call, 1, 7, table, (0, 4)),
        "a resignation": sign(3, Resignation, table),
        "a beat": sign(4, Beat, 2**32, table, bytes(32), (0, 1, 2, 3, 4), False),
        "a chat line": sign(4, ChatLine, 8, "Good luck"),
    }
    invalid = {
        "another table's": Script(2).sign(1, Ack, 0, 0, table),
        "signed by another seat": script.chain.messages.sign(script.keys[0], Ack, 1, 0, 0, table),
        "from a seat that the table lacks": script.chain.messages.sign(script.keys[0], Ack, 5, 0, 0, table),
        "true for 1": sign(1, Ack, True, 0, table),
        "an epoch over the limit": sign(1, Ack, 2**53, 0, table),
        "named seats out of order": sign(2, Call, 1, 7, table, (4, 0)),
    }
    return [{"name": n, "signed": each.raw, "valid": n in valid} for n, each in (valid | invalid).items()]


def certificates(script):
    good = script.certificate()
    cases = {
        "all five acks": good,
        "an ack too few": good._replace(signatures=good.signatures[:4]),
        "an ack too many": good._replace(signatures=good.signatures + good.signatures[:1]),
        "acks out of order": good._replace(signatures=good.signatures[::-1]),
        "acks of another epoch": good._replace(epoch=1),
        "of another head": script.certificate(replace(script.chain.tip, head=fixed("other"))),
    }
    return [{"name": n, "record": write_record(c), "valid": c is good} for n, c in cases.items()]


def regroups(script):
    table, sign, calls, grounds = script.charter.table, script.sign, script.calls, script.grounds
    three, other = (0, 1, 2), fixed("other")
    resigned = [sign(4, Resignation, table)]
    two_acks = [sign(3, Ack, 0, 1, head) for head in (table, other)]
    valid = {
        "three of five name a seat": grounds(calls(three, (4,))),
        "calls for a later epoch": grounds(calls(three, (3, 4), epoch=9)),
        "a resignation": grounds(calls(three), resigned),
        "an illegal entry": grounds(calls(three), [sign(4, Entry, table, pack(((), b"")))]),
        "two convictions leave three voters": grounds(calls((0, 1), (2,)), two_acks, resigned),
        "the silent stay if too few would": grounds(calls(three, (2, 3)), resigned),
    }
    invalid = {
        "two calls of five": grounds(calls((0, 1), (4,))),
        "a majority of the calls is none of the voters": grounds(calls((0, 1), (4,)) + calls((2,))),
        "names at another head": grounds(calls(three, (4,), head=other)),
        "a call twice": grounds(calls((0, 1, 1), (4,))),
        "calls for an earlier epoch": grounds(calls(three, (4,)))._replace(epoch=2),
        "the epoch of its base": grounds(calls(three, (4,)))._replace(epoch=0),
        "a call by a convicted seat": grounds(calls((0, 1, 2, 4)), resigned),
        "too few would stay": grounds(calls(three, (2, 3, 4))),
        "evidence out of order": grounds(calls(three), resigned, two_acks),
        "a resignation on another chain": grounds(calls(three), [sign(4, Resignation, other)]),
        "a legal entry": grounds(calls(three), [sign(4, Entry, table, script.body(4))]),
        "an entry for another question": grounds(calls(three), [sign(4, Entry, other, b"")]),
        "one ack twice": grounds(calls(three), two_acks[:1] * 2),
        "acks of two epochs": grounds(calls(three), [two_acks[0], sign(3, Ack, 1, 1, other)]),
    }

    def step(regroup):
        node = check_regroup_step(script.chain, regroup)
        removed = [drop[:2] for drop in node.drops]
        return {"head": node.head, "members": node.members, "voters": node.voters, "removed": removed}

    return [
        {"name": name, "record": write_record(each), "step": step(each) if name in valid else None}
        for name, each in (valid | invalid).items()
    ]


def log():
    script, heads = Script(5), []
    for name, bodies in (("two entries", [(0, b"first"), (3, b"second")]), ("an empty step", [])):
        parent, events = fixed("parent"), fixed("events")
        head = digest("step", parent, bodies, events)
        heads.append({"name": name, "parent": parent, "bodies": bodies, "events": events, "head": head})
    return {
        "charters": charters(script.charter),
        "heads": heads,
        "messages": messages(script),
        "certificates": certificates(script),
        "regroups": regroups(script),
    }
