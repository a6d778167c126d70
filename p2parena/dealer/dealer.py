"""The public half of dealing: checks what each seat says to the open request, and feeds it to the rules."""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from types import MappingProxyType
from typing import Any, NamedTuple

from p2parena.dealer import proof
from p2parena.dealer.chance import joint_seed, secret_commitment, uniform
from p2parena.dealer.group import GroupError, card_commitment, decode_scalar
from p2parena.dealer.shared import points, sigma
from p2parena.dealer.shared.deck import Round, Rounds, Sent, SharedDeck
from p2parena.dealer.stages import Stage
from p2parena.engine.match import Match, Reply
from p2parena.engine.requests import Ask, Chance, Deck, Handle, SharedRequest, Show, Shuffle
from p2parena.errors import ProtocolError
from p2parena.wire import shapes
from p2parena.wire.checks import ALONE, Checks
from p2parena.wire.codec import digest, flatten, pack, unflatten, unpack
from p2parena.wire.limits import MAX_BODY_BYTES, MAX_HIDDEN_CARDS, MAX_SEALS
from p2parena.wire.shapes import COUNTER, HASH, blob, blob_up_to, either, row, rows

_PLAY_PROOF_BYTES = sigma.proof_size(1)
_OPENINGS = rows(row(COUNTER, shapes.data, either(HASH, blob(_PLAY_PROOF_BYTES))))
_POINTS_AND_PROOF = row(blob_up_to(MAX_BODY_BYTES), blob_up_to(MAX_BODY_BYTES))
_BODIES = {
    Stage.COMMIT: row(HASH),
    Stage.REVEAL: row(HASH, HASH),
    Stage.SHUFFLE: row(rows(HASH, MAX_HIDDEN_CARDS), blob_up_to(MAX_BODY_BYTES)),
    Stage.SHOW: row(_OPENINGS),
    Stage.MOVE: row(shapes.data, _OPENINGS, rows(HASH, MAX_SEALS)),
}


class Checked(NamedTuple):
    """A body that holds, ready to be applied."""

    commitments: tuple[bytes, ...] = ()
    secret: bytes = b""
    reply: Reply = Reply({}, {})
    serials: Mapping[Handle, int] = MappingProxyType({})
    """Of the mixed cards that the reply shows."""
    points: Sequence[bytes] = ()


class Promise(NamedTuple):
    """A seat's outstanding commitment to a secret, and the head at which it was asked for."""

    commitment: bytes
    asked: bytes


def choice_commitment(table: bytes, seat: int, value: Any, salt: bytes) -> bytes:
    return digest("sealed", table, seat, flatten(value), salt)


class Dealer:
    """Answers a match's requests from what the seats sign, and trusts none of them.

    It says whose entries the open request needs, checks each body against the commitments so far, and feeds
    the rules. It holds no secret, so every seat, spectator and verifier runs the same one.
    """

    asked: bytes
    """The head at which the open request was asked."""
    awaited: list[int]
    stage: Stage | None
    """None once the game is over."""

    def __init__(self, match: Match, table: bytes, checks: Checks = ALONE) -> None:
        self._checks = checks
        self.match = match
        self.table = table
        self.promises: dict[int, Promise] = {}
        self.cards: dict[Handle, bytes] = {}
        self.choices: dict[Handle, bytes] = {}
        self.shared = SharedDeck(match, table)
        self.round: Round | None = None
        """The open step of a request about mixed cards."""
        self._rounds: Rounds[list[str]]
        self._ask(table)

    def context(self, seat: int) -> sigma.Context:
        assert self.stage is not None
        return sigma.Context(self.table, self.asked, seat, self.stage.value)

    def statement(self, seat: int, deck: Deck, new_commitments: Sequence[bytes]) -> proof.Statement:
        # The kept commitments come from our own state. If the prover supplied them, any hand would verify.
        commitments = (*(self.cards[handle] for handle in deck.kept), *new_commitments)
        return proof.Statement(self.table, self.asked, seat, deck.faces, commitments)

    def check(self, seat: int, body: bytes, *, proofs: bool = True) -> Checked:
        """Changes nothing. Raises `ProtocolError` with the reason if the body may not be applied."""
        if not proofs or self._checks is ALONE:
            return self._check(seat, body, proofs=proofs)
        # The head at which a request was asked fixes every statement about it.
        claim = pack((self.context(seat), body))
        checked = self._checks.once(claim, lambda: self._check(seat, body, proofs=True))
        if self.stage not in (Stage.MOVE, Stage.SHOW):
            return checked
        # The rules may keep a move or a sealed value, and change it.
        return checked._replace(reply=deepcopy(checked.reply))

    def _check(self, seat: int, body: bytes, *, proofs: bool) -> Checked:
        assert self.stage is not None
        fields = unpack(body, _BODIES.get(self.stage, _POINTS_AND_PROOF), f"its {self.stage.value}")
        match self.stage:
            case Stage.COMMIT:
                return Checked(commitments=fields)
            case Stage.REVEAL:
                if secret_commitment(self.table, seat, fields[0]) != self.promises[seat].commitment:
                    raise ProtocolError("it reveals a secret that the seat did not commit to", "false-reveal")
                return Checked(commitments=fields[1:], secret=fields[0])
            case Stage.SHUFFLE:
                assert isinstance(self.match.request, Shuffle)
                statement = self.statement(seat, self.match.request.decks[seat], fields[0])
                if proofs and not proof.holds(statement, fields[1]):
                    raise ProtocolError("its deck is not proved to hold the right cards", "bad-proof")
                return Checked(commitments=fields[0])
            case Stage.SHOW:
                opened, serials = self._open(seat, fields[0])
                return Checked(reply=self.match.judge(seat, Reply({}, opened)), serials=serials)
            case Stage.MOVE:
                opened, serials = self._open(seat, fields[1])
                reply = Reply(unflatten(fields[0]), opened, len(fields[2]))
                return Checked(commitments=fields[2], reply=self.match.judge(seat, reply), serials=serials)
        assert self.round is not None
        sent = points.split(fields[0])
        if proofs:
            task = self.round.task(seat)
            is_whole = len(fields[0]) == task.point_count * points.SIZE
            if not (is_whole and task.holds(self.context(seat), sent, fields[1])):
                raise ProtocolError(f"its {self.stage.value} is not proved to be right", "bad-proof")
        return Checked(points=sent)

    def apply(self, bodies: Mapping[int, Checked], head: bytes) -> None:
        """Take one checked body from each awaited seat, in the step that has this head."""
        request = self.match.request
        if self.round is not None:
            try:
                sent = Sent({seat: body.points for seat, body in bodies.items()}, head)
                self._open_round(self._rounds.send(sent), head)
            except StopIteration as done:
                self.match.finish(done.value)
            else:
                return
        elif isinstance(request, Chance):
            self.promises |= {seat: Promise(body.commitments[0], self.asked) for seat, body in bodies.items()}
            if self.stage is Stage.REVEAL:
                self._roll(request, [bodies[seat].secret for seat in self.awaited])
        elif isinstance(request, Shuffle):
            for seat, body in bodies.items():
                self._forget(request.decks[seat].old)
                self.cards.update(zip(request.decks[seat].new, body.commitments, strict=True))
            self.match.answer({})
        else:
            self.shared.turn_up({card: at for body in bodies.values() for card, at in body.serials.items()})
            answers = self.match.answer({seat: body.reply for seat, body in bodies.items()})
            for seat, body in bodies.items():
                self._forget(body.reply.opened)
                self.choices.update(zip(answers[seat].sealed, body.commitments, strict=True))
        self._ask(head)

    def leave(self, seats: Collection[int], head: bytes) -> None:
        """The open request stands, with the head at which it was asked: a regroup is no free re-roll.

        One about mixed cards begins again, since what was sent for it may rest on a leaver's key.
        """
        request = self.match.request
        spoiled = self.stage is Stage.REVEAL and any(seat in seats for seat in self.awaited)
        if spoiled:
            # The others' secrets may be known by now.
            self.promises.clear()
        self.match.leave(seats)
        self.awaited = [seat for seat in self.awaited if seat not in seats]
        if spoiled or self.round is not None or not self.awaited or self.match.request is not request:
            self._ask(head)

    def _ask(self, head: bytes) -> None:
        while isinstance(self.match.request, Chance) and not self.match.awaited:
            self._roll(self.match.request, [])
        self.asked = head
        self.awaited = self.match.awaited
        self.stage = self.round = None
        match self.match.request:
            case Chance():
                unpromised = [seat for seat in self.awaited if seat not in self.promises]
                self.stage = Stage.COMMIT if unpromised else Stage.REVEAL
                self.awaited = unpromised or self.awaited
            case Shuffle():
                self.stage = Stage.SHUFFLE
            case Show():
                self.stage = Stage.SHOW
            case Ask():
                self.stage = Stage.MOVE
            case request if isinstance(request, SharedRequest):
                self._rounds = self.shared.answer(request, self.match.remaining)
                self._open_round(next(self._rounds), head)

    def _open_round(self, opened: Round, head: bytes) -> None:
        self.round, self.asked = opened, head
        self.stage, self.awaited = opened.stage, opened.awaited

    def _roll(self, request: Chance, secrets: Sequence[bytes]) -> None:
        self.match.roll(uniform(joint_seed(self.table, secrets), request.bounds))

    def _forget(self, handles: Collection[Handle]) -> None:
        for handle in handles:
            self.cards.pop(handle, None)
            self.choices.pop(handle, None)

    def _open(
        self, seat: int, openings: tuple[tuple[Handle, Any, bytes], ...]
    ) -> tuple[dict[Handle, Any], dict[Handle, int]]:
        """The value behind each handle, and the serial number of each that is a mixed card."""
        if not shapes.ascending(tuple(opening[0] for opening in openings)):
            raise ProtocolError("its openings are not in order", "malformed")
        opened, serials = {}, {}
        for handle, flat, evidence in openings:
            value = unflatten(flat)
            if handle in self.shared.copies and self._plays(seat, handle, value, evidence):
                opened[handle], serials[handle] = self.shared.face(value), value
            elif HASH(evidence) and self._opens(seat, handle, value, evidence):
                opened[handle] = value
            else:
                raise ProtocolError("it shows a card that the seat does not hold", "card-not-held")
        return opened, serials

    def _plays(self, seat: int, card: Handle, serial: Any, proof: bytes) -> bool:
        shared = self.shared
        if (
            seat not in shared.copies[card]
            or type(serial) is not int
            or serial not in shared.serials_of(card)
        ):
            return False
        return sigma.holds(self.context(seat), shared.play_claim(seat, card, serial), proof)

    def _opens(self, seat: int, handle: Handle, value: Any, blinding: bytes) -> bool:
        if handle in self.choices:
            return value is not None and self.choices[handle] == choice_commitment(
                self.table, seat, value, blinding
            )
        if handle not in self.cards or type(value) is not str:
            return False
        try:
            return self.cards[handle] == card_commitment(value, decode_scalar(blinding))
        except GroupError:
            return False
