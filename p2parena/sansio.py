"""The peer with no I/O, for programs that bring their own transport, storage and clock.

Each player makes an `Applicant` and sends its `application` to one of them, who calls `draft_table`.
Each then signs the draft, and with everyone's signatures gets the `ticket` that starts its journal.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from p2parena.engine import Game, Record
from p2parena.errors import InputError, ProtocolError
from p2parena.given_bots import GivenBot, maker_of
from p2parena.loading import StrPath, load_ruleset, sendable_deck
from p2parena.log.charter import PLACE, Charter, Place, is_name, read_charter
from p2parena.log.steps import Certificate
from p2parena.peer import peer
from p2parena.peer.events import Event, Roster
from p2parena.peer.founding import DEFAULT_GRACE_SECONDS, Founder, roster, table_terms
from p2parena.peer.records import read_ticket
from p2parena.registry import find_game, rules_finder
from p2parena.wire.codec import pack, unpack
from p2parena.wire.keys import fingerprint, new_key_file, read_key_file
from p2parena.wire.shapes import COUNTER, SIGNATURE

__all__ = ["Applicant", "Output", "Peer", "draft_table", "new_key"]


def new_key() -> bytes:
    """A secret to keep, under which a player is the same at every table."""
    return new_key_file()


class Applicant:
    """One player, before one table. `deck` is what `p2parena.load_deck` returns.

    `key` is what `new_key` returned, or the content of a home folder's `key` file. Without one, the player
    has a key for this table alone.
    """

    def __init__(self, game: str | Game, name: str, *, deck: Any = None, key: bytes | None = None) -> None:
        if not is_name(name):
            raise InputError(f"{name!r} cannot be a player's name.", "bad-name")
        self._game = find_game(game)
        self._deck = sendable_deck(self._game, deck)
        lasting = read_key_file(key) if isinstance(key, bytes) else None
        if key is not None and lasting is None:
            raise InputError("A key is the bytes that `new_key` returns, or those of a key file.", "bad-key")
        self._founder = Founder(self._game, name, os.urandom, key=lasting, deck=deck)

    @property
    def fingerprint(self) -> str:
        """What rosters, verdicts and leagues know this player by."""
        return fingerprint(self._founder.key.public)

    @property
    def application(self) -> bytes:
        return pack(self._founder.place.to_wire())

    def read(self, draft: bytes) -> tuple[Roster, Record]:
        """Who a draft seats, and under what ruleset. Raises `ProtocolError`."""
        charter = self._charter(draft)
        return roster(charter, len(charter.places)), charter.ruleset

    def sign(self, draft: bytes) -> bytes:
        """Raises `ProtocolError` unless the draft is valid, is of this game, and seats this player.

        Raises `InputError` if this player's deck is not legal under the draft's ruleset.
        """
        charter = self._charter(draft)
        # Nobody else can check a secret deck before the game, and by then it would be cheating.
        if self._deck is not None:
            charter.game.check_deck(self._deck, charter.ruleset)
        return self._founder.agree(charter)

    def ticket(self, draft: bytes, signatures: Sequence[bytes]) -> bytes:
        """The first record of this player's journal, and a secret. `signatures` is in seat order."""
        self.sign(draft)
        if not all(map(SIGNATURE, signatures)):
            raise ProtocolError("a signature is not 64 bytes", "bad-signature")
        charter = self._charter(draft)
        return self._founder.ticket(charter, Certificate(0, 0, charter.table, tuple(signatures))).record()

    def _charter(self, draft: bytes) -> Charter:
        charter = read_charter(draft, rules_finder(self._game))
        if charter.game.id != self._game.id:
            raise ProtocolError(f"the draft is of {charter.game.title}", "bad-charter")
        return charter


def draft_table(
    game: str | Game,
    applications: Sequence[bytes],
    *,
    ruleset: StrPath | Record | None = None,
    grace: float = DEFAULT_GRACE_SECONDS,
    turn_limit: float | None = None,
    date: int = 0,
) -> bytes:
    """Step 0, which seats the applicants in this order. Raises `InputError` or `ProtocolError`.

    `date` is in seconds since 1970. A league rates games in the order of their dates.
    """
    if not COUNTER(date):
        raise InputError(f"A date is a whole number of seconds since 1970, not {date!r}.")
    game = find_game(game)
    game.check_players(len(applications))
    terms = table_terms(game, load_ruleset(game, ruleset), grace, turn_limit)
    places = tuple(Place.from_wire(unpack(each, PLACE, "an application")) for each in applications)
    return read_charter(replace(terms, places=places, date=date).raw, rules_finder(game)).raw


@dataclass(frozen=True, slots=True)
class Output:
    """Append `records` to the journal and sync it. Only then send `messages` and show `events`."""

    records: tuple[bytes, ...] = field(repr=False)
    messages: tuple[tuple[int, bytes], ...]
    """Each with the seat to send it to. Losing one delays the game and does no other harm."""
    events: tuple[Event, ...]


class Peer:
    """One seat. Feed it links, messages and answers; after each batch, and at `deadline`, call `advance`.

    `journal` is the ticket and every record that `advance` has returned since, so the same call starts
    a game and resumes one. Never run two peers from one journal. `now` is in seconds, on any clock that
    does not run backwards. Pass `game` if it is not installed.
    """

    def __init__(
        self, journal: Sequence[bytes], now: float, *, bot: GivenBot | None = None, game: Game | None = None
    ) -> None:
        if not journal or isinstance(journal, bytes):
            raise InputError("A journal is a list of records that starts with a ticket.", "bad-journal")
        ticket = read_ticket(journal[0], rules_finder(game))
        maker = None if bot is None else maker_of(ticket.charter.game, bot)
        self._peer = peer.Peer(ticket, os.urandom, now, journal=journal[1:], bot=maker)

    @property
    def seat(self) -> int:
        return self._peer.seat

    @property
    def deadline(self) -> float:
        """The latest time at which to call `advance` again."""
        return self._peer.deadline

    @property
    def busy(self) -> bool:
        """Whether a proof is waiting for `work`."""
        return self._peer.busy

    @property
    def done(self) -> bool:
        """Whether the game has ended here, and nobody needs this seat to stay any longer."""
        return self._peer.done

    def connect(self, seat: int, now: float) -> None:
        """There is now a link to that seat. Links may lose, repeat and reorder messages."""
        self._peer.connect(self._other(seat), now)

    def disconnect(self, seat: int) -> None:
        self._peer.disconnect(self._other(seat))

    def receive(self, seat: int, message: bytes, now: float) -> None:
        """Raises `ProtocolError` for what no honest peer sends. The peer goes on without that message."""
        self._peer.receive(self._other(seat), message, now)

    def work(self) -> None:
        """Make or check one proof, if `busy`. It releases the GIL, so it can run in a thread meanwhile.

        Only `choose`, `chat` and `resign` may be called until it returns.
        """
        if self.busy:
            self._peer.work()

    def advance(self, now: float) -> Output:
        output = self._peer.advance(now)
        return Output(tuple(output.records), tuple(output.messages), tuple(output.events))

    def choose(self, question: int, option: int) -> None:
        """Raises `AnswerError`, and leaves the question open, if the answer is stale or no option."""
        self._peer.choose(question, option)

    def chat(self, text: str, now: float) -> None:
        self._peer.chat(text, now)

    def set_order(self, name: str, on: bool) -> None:
        self._peer.set_order(name, on)

    def resign(self) -> None:
        self._peer.resign()

    def transcript(self) -> bytes:
        """The game so far."""
        return self._peer.transcript()

    def _other(self, seat: int) -> int:
        if seat == self.seat or seat not in range(len(self._peer.charter.places)):
            raise InputError(f"{seat!r} is not another seat at this table.")
        return seat
