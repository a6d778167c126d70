"""Plays a small game for the log, transcript and export vectors."""

import msgpack

from p2parena.dealer.dealer import Checked
from p2parena.dealer.hand import Hand
from p2parena.dealer.stages import Stage
from p2parena.engine.requests import Ask, Chance, Show, Shuffle
from p2parena.log.chain import Chain
from p2parena.log.charter import Charter, Place
from p2parena.log.messages import Ack, Call, Entry, signature
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import Certificate, Regroup, write_record
from p2parena.log.transcript import write_transcript
from p2parena.testing.tiny import TINY
from p2parena.wire.codec import pack
from p2parena.wire.keys import Key

from .inputs import fixed, fixed_stream

NAMES = ("Ada", "Bo", "Chloé", "Dev", "Eun")


class Script:
    """A table whose keys are all in one hand, so that it can sign anything."""

    def __init__(self, seats, protocol=1, game=TINY, **later):
        """`later` are the fields that version 2 adds to step 0."""
        self.keys = [Key(fixed(f"key {seat}")) for seat in range(seats)]
        places = (Place(key.public, NAMES[n], fixed(f"nonce {n}")) for n, key in enumerate(self.keys))
        self.charter = Charter(protocol, game, {}, 60_000, 0, tuple(places), **later)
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
        return self.chain.messages.sign(self.keys[seat], kind, seat, *fields)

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
