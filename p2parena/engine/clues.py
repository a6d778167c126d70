"""What a move says about its maker's hidden cards: it was legal, so they cannot be any that forbid it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from p2parena.engine.requests import Eyes, Handle, Question, Record


class _Noting(dict[Handle, Any]):
    """Secrets that note which of them were read."""

    def __init__(self, secrets: Mapping[Handle, Any]) -> None:
        super().__init__(secrets)
        self.read: set[Handle] = set()

    def get(self, handle: Handle, default: Any = None, /) -> Any:
        self.read.add(handle)
        return super().get(handle, default)


def ruled_out(
    question: Question,
    move: Record,
    eyes_with: Callable[[Mapping[Handle, Any]], Eyes],
    known: Mapping[Handle, Any],
    possible: Mapping[Handle, Sequence[str]],
) -> Iterator[tuple[Handle, str]]:
    """Each card of `possible`, with a face that would by itself have kept `move` out of the options.

    `known` and `possible` are the cards that the mover could see, with the faces that they have or may have.
    """

    def allows(secrets: Mapping[Handle, Any]) -> bool:
        try:
            return any(option.move == move for option in question.options(eyes_with(secrets)))
        except Exception:
            # The rules were never meant to meet some of these hands, and a failure proves nothing.
            return True

    noting = _Noting(known)
    # A move that the known cards already forbid may have been a foul, and says nothing of the others.
    if not allows(noting):
        return
    read = {card: faces for card, faces in possible.items() if card in noting.read}
    # Whole hands are tried first, since most moves pass them all. Between them they give each card each face.
    for shift in range(max(map(len, read.values()), default=0)):
        hand = {card: faces[(at + shift) % len(faces)] for at, (card, faces) in enumerate(read.items())}
        if not allows({**known, **hand}):
            yield from ((card, face) for card, face in hand.items() if not allows({**known, card: face}))
