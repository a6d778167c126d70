"""Compares two transcripts of one table, and names who vouched for both histories."""

from dataclasses import dataclass
from typing import Any

from p2parena.log.chain import Chain
from p2parena.log.messages import Resignation
from p2parena.log.reader import Reader
from p2parena.log.steps import Certificate, Ordinary
from p2parena.wire.codec import digest


@dataclass(frozen=True, slots=True)
class Conflict:
    """Two valid transcripts part ways at `step`.

    `signed_both` can be empty: a seat that was voted out may hold a last step that the others never saw.
    """

    table: str
    step: int
    signed_both: tuple[int, ...]
    text: str


class _Signatures:
    """What each seat's signatures in one transcript commit it to."""

    def __init__(self, reader: Reader) -> None:
        self.heads: list[bytes] = []
        self.called_final: dict[int, int] = {}
        """By seat, the last step that its signatures show to have been final for it."""
        self.slots: dict[tuple[Any, ...], bytes] = {}
        """What a seat signed where it may sign only one thing. Each key starts with the seat."""
        self.left_at: dict[int, int] = {}
        """For each seat removed on its own signature, the last step that it may have called final."""
        asked = b""
        for item in reader:
            chain = reader.chain
            assert chain is not None
            if isinstance(item, Certificate):
                self._note_certificate(chain, item)
            else:
                self._note_step(chain, asked)
                asked = chain.dealer.asked
        assert reader.chain is not None
        self.charter = reader.chain.charter

    def _note_certificate(self, chain: Chain, certificate: Certificate) -> None:
        for seat in chain.tip.members:
            self.slots[seat, *certificate.position] = certificate.head
            if isinstance(chain.tip.step, Ordinary):
                self._note_final(seat, certificate.number - 1)

    def _note_step(self, chain: Chain, asked: bytes) -> None:
        """The step at the tip, whose entries answer the request that was `asked` at that head."""
        step = chain.tip.step
        self.heads.append(chain.tip.head)
        if isinstance(step, Ordinary):
            for entry in step.entries:
                self.slots[entry.seat, asked] = digest("body", entry.body)
                self._note_final(entry.seat, chain.numbers[asked])
            return
        for evidence in step.evidence:
            signed = chain.messages.read(evidence[0])
            self.left_at[signed.seat] = chain.numbers[signed.head] if isinstance(signed, Resignation) else -1

    def _note_final(self, seat: int, number: int) -> None:
        self.called_final[seat] = max(number, self.called_final.get(seat, 0))


def find_conflict(first: Reader, second: Reader) -> Conflict | None:
    """None if they are of different tables, or if one contains the other.

    Raises `TranscriptError` unless both are valid.
    """
    one, other = _Signatures(first), _Signatures(second)
    pairs = enumerate(zip(one.heads, other.heads, strict=False))
    step = next((number for number, (mine, yours) in pairs if mine != yours), 0)
    if step == 0:
        return None
    guilty = {slot[0] for slot, content in one.slots.items() if other.slots.get(slot, content) != content}
    for seat, number in one.called_final.items():
        if min(number, other.called_final.get(seat, 0)) >= step:
            guilty.add(seat)
    for here, there in ((one, other), (other, one)):
        # Its resignation, or its cheating, shrank the voters of one history while it played on in the other.
        played_on = {seat: number for seat, number in there.called_final.items() if number >= step}
        guilty.update(seat for seat, number in played_on.items() if number > here.left_at.get(seat, number))
    names = ", ".join(one.charter.called(seat) for seat in sorted(guilty))
    blame = f"Both histories were signed by {names}." if guilty else "They prove nothing against anyone."
    text = f"The two transcripts part ways at step {step}. {blame}"
    return Conflict(one.charter.table.hex(), step, tuple(sorted(guilty)), text)
