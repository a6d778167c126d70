"""The private half of dealing: one seat's secrets, and the bodies of its entries."""

import hmac
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from p2parena.dealer.chance import secret_commitment, uniform
from p2parena.dealer.dealer import Dealer, choice_commitment
from p2parena.dealer.group import add, card_commitment, decode_scalar, encode_scalar, reduce_scalar
from p2parena.dealer.proof import prove
from p2parena.dealer.shared import sigma
from p2parena.dealer.shared.points import Pair, times
from p2parena.dealer.stages import Stage
from p2parena.engine.requests import Eyes, Handle, Mix, Option, Show, Shuffle
from p2parena.wire.codec import as_sent, flatten, pack


class _Opening(NamedTuple):
    value: Any
    blinding: bytes


class Hand:
    """One seat's secrets: what lies behind its handles, and its part in each round of chance.

    All of them follow from the seat's seed and the chain, but for the values that it seals, which the journal
    keeps. It builds the bodies of the seat's entries.
    """

    def __init__(self, dealer: Dealer, seat: int, seed: bytes, deck: Any = None) -> None:
        self._dealer = dealer
        self._seat = seat
        self._seed = seed
        self._deck = deck
        self._openings: dict[bytes, _Opening] = {}
        self._key = reduce_scalar(self._derive("key", dealer.table))
        self._serials: dict[Pair, int] = {}
        """What this seat's copies of hidden mixed cards open to."""
        self._past: dict[Handle, Any] = {}
        """What this seat has seen of cards that may since have been shuffled or mixed away, for its bot."""

    def eyes(self) -> Eyes:
        """What this seat can see now."""
        secrets = self.secrets()
        self._past.update(secrets)
        eyes = Eyes(self._dealer.match.ledger.public, secrets, self._seat, self._deck)
        eyes._past = self._past
        return eyes

    def secrets(self) -> dict[Handle, Any]:
        """What lies behind the hidden handles that this seat can see."""
        ledger = self._dealer.match.ledger
        mine = [handle for handle, owner in ledger.owners.items() if owner == self._seat]
        values = {each: self._behind(each).value for each in mine}
        return values | {card: self._dealer.shared.face(serial) for card, serial in self._dealt().items()}

    def beside(self, dealer: Dealer) -> "Hand":
        """The same secrets, for another run of the same game."""
        other = Hand(dealer, self._seat, self._seed, self._deck)
        other._openings = self._openings
        return other

    def automatic_body(self, random: Callable[[int], bytes]) -> bytes:
        """This seat's part in a request that is not a decision."""
        dealer, request = self._dealer, self._dealer.match.request
        self._look_before_a_mix()
        if dealer.round is not None:
            return pack(dealer.round.task(self._seat).answer(dealer.context(self._seat), self._key, random))
        if isinstance(request, Show):
            return pack((self._open(request.handles[self._seat]),))
        if isinstance(request, Shuffle):
            new_commitments = self._arrange(request)
            statement = dealer.statement(self._seat, request.decks[self._seat], new_commitments)
            openings = [self._openings[commitment] for commitment in statement.commitments]
            cards = [(face, decode_scalar(blinding)) for face, blinding in openings]
            return pack((new_commitments, prove(statement, cards, random)))
        commitment = secret_commitment(dealer.table, self._seat, self._secret(dealer.asked))
        if dealer.stage is Stage.COMMIT:
            return pack((commitment,))
        return pack((self._secret(dealer.promises[self._seat].asked), commitment))

    def move_body(self, option: Option) -> bytes:
        shown = self._dealer.match.ledger.still_hidden(option.shows)
        return pack((flatten(option.move), self._open(shown), self._seal(option.seals)))

    def recall(self, sealed: Sequence[Any]) -> None:
        """After a restart, learn again what this seat's entry for the open request put out of sight."""
        if isinstance(self._dealer.match.request, Shuffle):
            self._arrange(self._dealer.match.request)
        self._look_before_a_mix()
        self._seal(sealed)

    def _look_before_a_mix(self) -> None:
        if isinstance(self._dealer.match.request, Mix):
            self._past.update(self.secrets())

    def _derive(self, label: str, head: bytes, index: int = 0) -> bytes:
        # Keyed by the head and never by a counter, so that an abandoned draw's secret cannot return.
        return hmac.digest(self._seed, pack((f"p2parena/{label}", head, index)), "sha512")

    def _secret(self, asked: bytes) -> bytes:
        return self._derive("secret", asked)[:32]

    def _arrange(self, request: Shuffle) -> list[bytes]:
        asked = self._dealer.asked
        faces = sorted(map(self.eyes().get, request.decks[self._seat].old))
        commitments = []
        for index, pick in enumerate(uniform(self._derive("order", asked), range(len(faces), 0, -1))):
            face, blinding = faces.pop(pick), reduce_scalar(self._derive("blinding", asked, index))
            commitments.append(card_commitment(face, blinding))
            self._openings[commitments[-1]] = _Opening(face, encode_scalar(blinding))
        return commitments

    def _seal(self, values: Sequence[Any]) -> list[bytes]:
        commitments = []
        for index, value in enumerate(values):
            salt = self._derive("salt", self._dealer.asked, index)[:32]
            commitments.append(choice_commitment(self._dealer.table, self._seat, value, salt))
            self._openings[commitments[-1]] = _Opening(as_sent(value), salt)
        return commitments

    def _behind(self, handle: Handle) -> _Opening:
        return self._openings[self._dealer.cards.get(handle) or self._dealer.choices[handle]]

    def _dealt(self) -> dict[Handle, int]:
        """The serial number of each mixed card that this seat can see."""
        shared, known = self._dealer.shared, self._serials
        copies = {card: each[self._seat] for card, each in shared.copies.items() if self._seat in each}
        self._serials = known = {
            copy: known[copy]
            if copy in known
            else shared.serial_at(card, add(copy.b, times(self._key, copy.a)))
            for card, copy in copies.items()
        }
        return {card: known[copy] for card, copy in copies.items()}

    def _open(self, handles: Iterable[Handle]) -> list[tuple[Handle, Any, bytes]]:
        dealt, openings = self._dealt(), []
        for handle in handles:
            value, evidence = self._play(handle, dealt[handle]) if handle in dealt else self._behind(handle)
            openings.append((handle, flatten(value), evidence))
        return openings

    def _play(self, card: Handle, serial: int) -> tuple[int, bytes]:
        dealer = self._dealer
        # The head and the card fix the whole statement, so this nonce never meets a second challenge.
        nonce = self._derive("play", dealer.asked, card)
        claim = dealer.shared.play_claim(self._seat, card, serial)
        return serial, sigma.prove(dealer.context(self._seat), claim, [self._key], lambda size: nonce)
