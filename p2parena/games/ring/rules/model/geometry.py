"""Rules 1 to 4: the ring of zones. A zone is named by its row and the column that it began in, like "B7"."""

from collections.abc import Iterator

from p2parena.games.ring.types import Zone
from p2parena.games.ring.types.moves import Way

ROWS = "ABC"
"""Inner, middle and outer."""
NEIGHBOURS_APART = 5
"""How many zones apart two neighbours start."""
WAYS: dict[Way, tuple[int, int]] = {
    "clockwise": (1, 0),
    "anticlockwise": (-1, 0),
    "inward": (0, -1),
    "outward": (0, 1),
}


def column_of(zone: Zone) -> int:
    return int(zone[1:])


def start(seat: int) -> Zone:
    """Where a seat's mage starts: even seats on the inner row, and odd seats on the outer."""
    row = ROWS[0] if seat % 2 == 0 else ROWS[-1]
    return f"{row}{3 * seat + 1}"


class Ring:
    """The zones that are left, and the distances between them. It knows nothing of pieces."""

    def __init__(self, columns: list[int]) -> None:
        self._lay_out(columns)

    @classmethod
    def for_players(cls, count: int) -> "Ring":
        length = 3 * count
        if count % 2:
            length += 2
        return cls(list(range(1, length + 1)))

    def _lay_out(self, columns: list[int]) -> None:
        self.columns = columns
        self._places = {
            f"{row}{column}": (x, y) for x, column in enumerate(columns) for y, row in enumerate(ROWS)
        }
        self._within: dict[tuple[Zone, int], list[Zone]] = {}

    def remove(self, column: int) -> None:
        self._lay_out([each for each in self.columns if each != column])

    def offset(self, origin: Zone, zone: Zone) -> tuple[int, int]:
        """Columns clockwise, the shorter way round, and rows outward."""
        (x1, y1), (x2, y2), length = self._places[origin], self._places[zone], len(self.columns)
        dx = (x2 - x1) % length
        if 2 * dx > length:
            dx -= length
        return dx, y2 - y1

    def distance(self, origin: Zone, zone: Zone) -> int:
        (x1, y1), (x2, y2) = self._places[origin], self._places[zone]
        dx = abs(x2 - x1)
        return min(dx, len(self.columns) - dx) + abs(y2 - y1)

    def shifted(self, zone: Zone, dx: int, dy: int) -> Zone | None:
        """None beyond the inner or the outer edge."""
        x, y = self._places[zone]
        if not 0 <= y + dy < len(ROWS):
            return None
        return f"{ROWS[y + dy]}{self.columns[(x + dx) % len(self.columns)]}"

    def within(self, origin: Zone, distance: int) -> list[Zone]:
        """Nearest first, so `origin` leads."""
        if (origin, distance) not in self._within:
            span = range(-distance, distance + 1)
            offsets = sorted((abs(dx) + abs(dy), dx, dy) for dx in span for dy in span)
            zones = (self.shifted(origin, dx, dy) for far, dx, dy in offsets if far <= distance)
            self._within[origin, distance] = [zone for zone in zones if zone is not None]
        return self._within[origin, distance]

    def adjacent(self, zone: Zone) -> list[Zone]:
        return self.within(zone, 1)[1:]

    def ways_away(self, source: Zone, zone: Zone) -> Iterator[Way]:
        """The directions that lead straight away from `source`. From its own zone, all do."""
        dx, dy = self.offset(source, zone)
        return (way for way, (x, y) in WAYS.items() if source == zone or x * dx > 0 or y * dy > 0)
