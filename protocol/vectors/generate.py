"""Writes the test vectors beside this file. Nothing in them depends on a clock or on real randomness."""

import hashlib
import json
from dataclasses import replace
from itertools import count
from pathlib import Path

import msgpack
from nacl.bindings import crypto_scalarmult_ed25519_base_noclamp

from p2parena.dealer import group
from p2parena.dealer.chance import joint_seed, secret_commitment, uniform
from p2parena.dealer.dealer import Checked, Stage, choice_commitment
from p2parena.dealer.hand import Hand
from p2parena.dealer.proof import Statement, prove
from p2parena.engine.requests import Ask, Chance, Show, Shuffle
from p2parena.log.chain import Chain
from p2parena.log.charter import Charter, Place
from p2parena.log.messages import Ack, Beat, Call, ChatLine, Entry, Proposal, Resignation, signature
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import Certificate, Node, Regroup, write_record
from p2parena.log.transcript import write_transcript
from p2parena.testing.tiny import TINY
from p2parena.wire.codec import digest, flatten, pack
from p2parena.wire.keys import Key, fingerprint
from p2parena.wire.limits import MAX_COUNTER

NAMES = ("Ada", "Bo", "Chloé", "Dev", "Eun")
IDENTITY = (1).to_bytes(32, "little")
ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


def fixed(label, size=32):
    return hashlib.shake_256(label.encode()).digest(size)


def fixed_stream(label):
    numbers = count()
    return lambda size: fixed(f"{label} {next(numbers)}", size)


def fixed_scalar(label):
    return group.reduce_scalar(fixed(label, 64))


def any_value(value):
    if isinstance(value, bytes):
        return {"hex": value.hex()}
    if isinstance(value, list | tuple):
        return [any_value(item) for item in value]
    return {"int": str(value)} if type(value) is int and abs(value) > MAX_COUNTER else value


def flipped(raw, index):
    changed = bytearray(raw)
    changed[index] ^= 1
    return bytes(changed)


def unreduced(scalar):
    return (int.from_bytes(scalar, "little") + group.ORDER).to_bytes(32, "little")


def encoding():
    edges = [0, 127, 128, 255, 256, 2**16 - 1, 2**16, 2**32 - 1, 2**32, 2**64 - 1]
    edges += [-1, -32, -33, -128, -129, -(2**15), -(2**15) - 1, -(2**31), -(2**31) - 1, -(2**63)]
    valid = {
        "nil and booleans": [None, False, True],
        **{f"the integer {number}": number for number in edges},
        **{f"text of {size} bytes": "a" * size for size in (0, 31, 32, 255, 256)},
        "text beyond ASCII": "\ufeffé\U0001f3b2",
        **{f"{size} bytes": fixed("bytes", size) for size in (0, 255, 256)},
        **{f"an array of {size}": [0] * size for size in (0, 15, 16)},
        "nested arrays": ["a", [b"a", [1, []]]],
    }
    invalid = {
        "nothing": "",
        "a trailing byte": "0000",
        "a cut array": "9200",
        "cut bytes": "c40200",
        "a long form of 1": "cc01",
        "a signed form of 128": "d10080",
        "a long form of -1": "d0ff",
        "a long form of text": "d90161",
        "a long form of bytes": "c5000161",
        "a long form of an array": "dc000100",
        "an empty map": "80",
        "a map": "81a16101",
        "a float": "cb3ff0000000000000",
        "an extension": "d40100",
        "the unused byte": "c1",
        "overlong UTF-8": "a2c080",
        "a surrogate": "a3eda080",
        "an array of 4097": pack([0] * 4097).hex(),
    }
    return {
        "valid": [{"name": name, "value": any_value(v), "hex": pack(v)} for name, v in valid.items()],
        "invalid": [{"name": name, "hex": raw} for name, raw in invalid.items()],
    }


def data():
    deep = []
    for _ in range(15):
        deep = [deep]
    valid = {
        "nil": None,
        "an empty list": [],
        "an empty record": {},
        "a list": [True, 1, "1", None, -5],
        "a record": {"kind": "played", "scores": [0, 1], "by": {"seat": 2}},
        "keys in code point order": {"\U0001f3b2": 0, "\uff21": 1, "a": 2, "B": 3, "10": 4, "9": 5},
        "16 deep": deep,
    }
    invalid = {
        "bytes": b"a",
        "no tag": [],
        "an unknown tag": [2],
        "a boolean as the tag": [False],
        "a key with no value": [1, "a"],
        "a key that is not text": [1, 1, 1],
        "keys out of order": [1, "b", 0, "a", 0],
        "a key twice": [1, "a", 0, "a", 0],
        "17 deep": flatten([deep]),
    }
    return {
        "valid": [{"name": name, "data": v, "hex": pack(flatten(v))} for name, v in valid.items()],
        "invalid": [{"name": name, "hex": pack(v)} for name, v in invalid.items()],
    }


def hashes():
    inputs = {
        "no fields": ("stream", []),
        "a card": ("card", ["high-card"]),
        "fields of each type": ("step", [fixed("head"), [[1, b"body"]], None, True, -1]),
    }
    key = Key(fixed("key 0")).public
    return {
        "hashes": [
            {
                "name": name,
                "label": label,
                "fields": any_value(fields),
                "digest": digest(label, *fields),
                "scalar": group.encode_scalar(group.hash_to_scalar(label, *fields)),
            }
            for name, (label, fields) in inputs.items()
        ],
        "fingerprints": [{"name": "a key", "key": key, "fingerprint": fingerprint(key)}],
    }


def signatures():
    key, payload = Key(fixed("key 0")), b"payload"
    good = key.sign(payload)[:64]
    a, r = fixed_scalar("a"), fixed_scalar("r")
    public, nonce = (crypto_scalarmult_ed25519_base_noclamp(group.encode_scalar(each)) for each in (a, r))

    def crafted(secret, point, nonce_secret, nonce_point, parity=0):
        """A part of order two in the key cancels exactly if k is even."""
        for number in range(256):
            k = group.reduce_scalar(hashlib.sha512(nonce_point + point + bytes([number])).digest())
            if k % 2 == parity:
                return point, bytes([number]), nonce_point + group.encode_scalar(nonce_secret + k * secret)
        raise AssertionError("no payload gives that parity")

    mixed = group.add(public, ORDER_TWO)
    cases = {
        "a plain signature": (key.public, payload, good, True),
        "another payload": (key.public, b"other", good, False),
        "another key": (public, payload, good, False),
        "S is not below L": (key.public, payload, good[:32] + unreduced(good[32:]), False),
        "the key is the identity": (*crafted(0, IDENTITY, r, nonce), False),
        "the key has order two": (*crafted(0, ORDER_TWO, r, nonce), False),
        "the key is not canonical": (*crafted(0, (2**255 - 18).to_bytes(32, "little"), r, nonce), False),
        "R is the identity": (*crafted(a, public, 0, IDENTITY), False),
        "R has mixed order": (*crafted(a, public, r, group.add(nonce, ORDER_TWO)), False),
        "a key of mixed order, where the equation holds": (*crafted(a, mixed, r, nonce), True),
        "a key of mixed order, where it holds only times 8": (*crafted(a, mixed, r, nonce, 1), False),
    }
    fields = ("key", "payload", "signature", "valid")
    return {"signatures": [{"name": n, **dict(zip(fields, case, strict=True))} for n, case in cases.items()]}


def chance():
    table, draws = fixed("table"), []
    for name, seats, bounds in (
        ("five cards of 36", 3, range(36, 31, -1)),
        ("a bound of 1 takes a word", 2, [6, 1, 6]),
        ("about half of the words are refused", 2, [2**63 + 1] * 8),
        ("the largest bound", 1, [2**64]),
        ("no secrets", 0, [6, 6]),
    ):
        secrets = [fixed(f"{name} {seat}") for seat in range(seats)]
        seed = joint_seed(table, secrets)
        draws.append(
            {
                "name": name,
                "table": table,
                "secrets": secrets,
                "commitments": [secret_commitment(table, *each) for each in enumerate(secrets)],
                "seed": seed,
                "bounds": any_value(list(bounds)),
                "numbers": any_value(uniform(seed, bounds)),
            }
        )
    return {"draws": draws}


def commitments():
    r = fixed_scalar("blinding")
    card = {"face": "ace", "blinding": group.encode_scalar(r), "commitment": group.card_commitment("ace", r)}
    bare = group.times(group.card_scalar("ace"), group.H)
    table, salt = fixed("table"), fixed("salt")
    seal = {"table": table, "seat": 1, "value": {"bid": 1}, "blinding": salt}
    seal["commitment"] = choice_commitment(table, 1, seal["value"], salt)
    nil = {"value": None, "commitment": choice_commitment(table, 1, None, salt)}

    def cases(true, changes):
        false = ({"name": name, **true, **change, "valid": False} for name, change in changes.items())
        return [{"name": "a true opening", **true, "valid": True}, *false]

    return {
        "cards": cases(
            card,
            {
                "another face": {"face": "king"},
                "a blinding that is not below L": {"blinding": unreduced(card["blinding"])},
                "a blinding of zero": {"blinding": bytes(32), "commitment": bare},
            },
        ),
        "seals": cases(
            seal, {"another seat": {"seat": 0}, "true for 1": {"value": {"bid": True}}, "nil": nil}
        ),
    }


def proofs():
    def proved(faces, hidden, spoil=lambda point: point, nonces="nonces"):
        cards = [(face, fixed_scalar(f"card {index}")) for index, face in enumerate(hidden)]
        first, *rest = (group.card_commitment(*card) for card in cards)
        statement = Statement(fixed("table"), fixed("asked"), 1, faces, (spoil(first), *rest))
        return statement, prove(statement, cards, fixed_stream(nonces))

    def mixed_order():
        """The part of order two cancels for about half of all challenges, whichever way c is negated."""
        for attempt in range(256):
            each = proved(faces, hidden, lambda point: group.add(point, ORDER_TWO), f"nonces {attempt}")
            yield each[1][0] % 2, each

    faces, hidden = ("ace", "ace", "king"), ("ace", "king", "ace")
    statement, proof = proved(faces, hidden)
    even, odd = (next(each for parity, each in mixed_order() if parity == wanted) for wanted in (0, 1))
    valid = {"one card": proved(("ace",), ("ace",)), "three cards, two alike": (statement, proof)}
    invalid = {
        "a stacked deck": proved(faces, ("ace", "king", "king")),
        "a card too few": proved(faces, hidden[:2]),
        "no cards": (statement._replace(faces=(), commitments=()), b""),
        "another table": (statement._replace(table=fixed("other")), proof),
        "another head": (statement._replace(head=fixed("other")), proof),
        "another seat": (statement._replace(seat=0), proof),
        "a changed response": (statement, flipped(proof, -32)),
        "a response that is not below L": (statement, proof[:-32] + unreduced(proof[-32:])),
        "a product that is the identity": (statement, proof[:32] + IDENTITY + proof[64:]),
        "a trailing item": (statement, proof + bytes(32)),
        "a commitment of mixed order, with an even challenge": even,
        "a commitment of mixed order, with an odd challenge": odd,
    }
    return {
        "proofs": [
            {
                "name": name,
                **dict(zip(("table", "asked", "seat", "faces", "commitments"), each, strict=True)),
                "x": group.encode_scalar(each.x()),
                "proof": raw,
                "valid": name in valid,
            }
            for name, (each, raw) in (valid | invalid).items()
        ]
    }


class Script:
    """A table whose keys are all in one hand, so that it can sign anything."""

    def __init__(self, seats):
        self.keys = [Key(fixed(f"key {seat}")) for seat in range(seats)]
        places = (Place(key.public, NAMES[n], fixed(f"nonce {n}")) for n, key in enumerate(self.keys))
        self.charter = Charter(TINY, {}, 60_000, 0, tuple(places))
        self.chain = Chain(self.charter)
        self.hands = [Hand(self.chain.dealer, seat, fixed(f"seed {seat}")) for seat in range(seats)]
        self.random = fixed_stream("proofs")
        self.epoch = 0
        self.records = [self.charter.raw, write_record(self.certificate())]
        self.steps = []
        self._draws = []
        roll = self.chain.match.roll

        def noting_roll(numbers):
            self._draws.extend(numbers)
            roll(numbers)

        self.chain.match.roll = noting_roll
        self._note(self.chain.opening)

    def sign(self, seat, kind, *fields):
        return self.chain.notary.sign(self.keys[seat], kind, seat, *fields)

    def certificate(self, node=None):
        node = node or self.chain.tip
        acks = (self.sign(seat, Ack, self.epoch, node.number, node.head) for seat in node.members)
        return Certificate(self.epoch, node.number, node.head, tuple(map(signature, acks)))

    def body(self, seat):
        hand = self.hands[seat]
        if self.chain.dealer.stage is not Stage.MOVE:
            return hand.automatic_body(self.random)
        return hand.move_body(self.chain.match.prompt(seat, hand.eyes()).options[(seat + 1) % 2])

    def next_step(self, forge=lambda fields: fields):
        """Unchecked. `forge` changes the fields of the first body."""
        entries = {}
        for seat in self.chain.awaited:
            body = self.body(seat) if entries else pack(forge(msgpack.unpackb(self.body(seat))))
            entries[seat] = self.sign(seat, Entry, self.chain.dealer.asked, body), Checked()
        return self.chain.next_step(entries)

    def play(self, until=None):
        """Until this step number, or the close."""
        while not self.chain.closed and self.chain.tip.number != until:
            if isinstance(self.chain.tip.step, Regroup):
                self.records.append(write_record(self.certificate()))
            self._add(self.chain.check_step(self.next_step().step))
        return self

    def calls(self, callers, named=(), epoch=None, head=None):
        fields = (self.epoch + 1 if epoch is None else epoch, 0, head or self.chain.tip.head, named)
        return tuple(self.sign(seat, Call, *fields).raw for seat in callers)

    def grounds(self, calls, *evidence):
        raw = tuple(tuple(message.raw for message in item) for item in evidence)
        return Regroup(self.epoch + 1, self.certificate(), calls, raw)

    def regroup(self, callers, named=(), *evidence):
        node = check_regroup_step(self.chain, self.grounds(self.calls(callers, named), *evidence))
        self.epoch += 1
        self._add(node)
        return self

    def file(self, last=None):
        """The transcript so far, or with one more step that nothing has checked."""
        more = [] if last is None else [write_record(last.step)]
        return write_transcript([*self.records, *more, write_record(self.certificate(last))])

    def _add(self, node):
        self.records.append(write_record(node.step))
        self._note(self.chain.apply(node))

    def _note(self, applied):
        chain, dealer = self.chain, self.chain.dealer
        request = None
        match chain.match.request:
            case Chance(bounds):
                request = {"kind": "chance", "bounds": bounds}
            case Shuffle(decks):
                parts = [{"seat": s, "old": d.old, "new": d.new, "faces": d.faces} for s, d in decks.items()]
                request = {"kind": "shuffle", "parts": parts}
            case Ask(questions):
                request = {"kind": "ask", "parts": [{"seat": seat} for seat in questions]}
            case Show(handles):
                request = {"kind": "show", "parts": [{"seat": s, "handles": h} for s, h in handles.items()]}
        if request is not None:
            request |= {"stage": dealer.stage.name.lower(), "awaited": dealer.awaited, "asked": dealer.asked}
        draws, self._draws = self._draws, []
        step = {"head": chain.tip.head, "draws": draws, "events": applied.events}
        self.steps.append(step | {"digest": chain.events_digest, "request": request})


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
        "signed by another seat": script.chain.notary.sign(script.keys[0], Ack, 1, 0, 0, table),
        "from a seat that the table lacks": script.chain.notary.sign(script.keys[0], Ack, 5, 0, 0, table),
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
    for name, script in cases.items():
        chain = script.chain
        verdict = {
            "status": "finished" if chain.closed else "unfinished",
            "winners": chain.match.result.winners if chain.closed else (),
            "removed": [drop[:2] for drop in chain.drops],
        }
        yield {"name": name, "verdict": verdict, "steps": script.steps, "hex": script.file()}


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
    return {"games": list(games()), "faulty": list(faulty())}


def files():
    """Each file's name and text."""
    makers = (encoding, data, hashes, signatures, chance, commitments, proofs, log, transcripts)
    return {
        f"{make.__name__}.json": json.dumps(make(), indent=1, default=bytes.hex) + "\n" for make in makers
    }


if __name__ == "__main__":
    for file_name, text in files().items():
        Path(__file__).with_name(file_name).write_bytes(text.encode())
