"""What cards are worth, which may be played, and who takes a trick. Nothing here knows of hidden cards."""

from collections.abc import Sequence
from typing import NamedTuple

from p2parena.engine import playing_cards as cards
from p2parena.games.hearts.types import Foul, Played

OPENING_CARD = "2c"
QUEEN = "Qs"
LEFT_OUT_BY_THREE = "2d"
ALL_POINTS = 26


def points(face: str) -> int:
    return 13 if face == QUEEN else int(cards.suit(face) == "h")


def hand_order(face: str) -> tuple[int, int]:
    """Sorts a hand by suit, with the hearts last, and then by rank."""
    return "cdsh".index(cards.suit(face)), cards.rank(face)


def winning(trick: Sequence[Played]) -> Played:
    led = cards.suit(trick[0]["face"])
    following = [each for each in trick if cards.suit(each["face"]) == led]
    return max(following, key=lambda each: cards.rank(each["face"]))


class Turn(NamedTuple):
    """All that decides which cards a player may choose from."""

    trick: int
    """Counted from 1."""
    led: str | None
    """The suit that was led, or None for the player who leads."""
    broken: bool

    def foul(self, played: str, held: str) -> Foul | None:
        """The rule that forbids playing one card while holding the other.

        Legal moves and the audit both come from this, so they cannot disagree.
        """
        if self.led is None:
            is_early = not self.broken and cards.suit(played) == "h" and cards.suit(held) != "h"
            return "early-heart" if is_early else None
        if cards.suit(played) == self.led:
            return None
        if cards.suit(held) == self.led:
            return "revoke"
        return "early-points" if self.trick == 1 and points(played) and not points(held) else None

    def legal(self, hand: Sequence[str]) -> list[str]:
        return [face for face in hand if not any(self.foul(face, other) for other in hand)]
