"""Rule 18: dice that a player cannot improve by leaving.

The last player to reveal their part of a roll knows the result first. If they leave instead, the others
must roll again. So the dice of that second roll count against the player who left.
"""

from collections.abc import Collection, Iterable

from p2parena.engine import Play
from p2parena.games.ring.rules.model.cards import ATTACK_DIE
from p2parena.games.ring.rules.model.state import Arena
from p2parena.games.ring.types import LeftRollEvent

D12 = 12
BLANK = ATTACK_DIE.index((0, 0))
HIGHEST = ATTACK_DIE.index((0, 2))


class Dice:
    """Makes the rolls of one attack, upkeep or healing, and remembers who left during them."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self.leavers: set[int] = set()
        """Those who left during a roll that they had a stake in. Rules version 1 knows of none."""

    def roll(self, bounds: Iterable[int], stakes: Collection[int]) -> Play[list[int]]:
        """`stakes` are the seats that the dice are rolled for or against."""
        arena, left_before = self._arena, self._arena.table.left
        numbers = yield from arena.table.roll(bounds)
        if arena.table.version > 1:
            for seat in sorted(arena.table.left - left_before):
                # A dead player takes no part in a roll, so has spoiled nothing.
                if seat in stakes and arena.players[seat].alive:
                    self.leavers.add(seat)
                    arena.emit(LeftRollEvent(kind="left-roll", seat=seat))
        return numbers

    def were_left(self, *seats: int) -> bool:
        """Whether any of these seats left during a roll."""
        return not self.leavers.isdisjoint(seats)

    def count_highest(self, *, by: int, to: int) -> bool:
        """Never a leaver's dice against their own piece: a suicide could forestall another player's kill."""
        return to in self.leavers and by != to

    def harm(self, face: int, *, by: int, to: int) -> int:
        """The face that counts, for an attack die that the seat `by` rolled against a piece of `to`."""
        if self.count_highest(by=by, to=to):
            return HIGHEST
        if by in self.leavers:
            return BLANK
        return face
