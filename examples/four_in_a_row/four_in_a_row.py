"""Four in a row: drop discs into a grid, and be the first to line up four."""

from random import Random

from p2parena.engine import (
    Bot,
    Eyes,
    Game,
    Option,
    Play,
    Prompt,
    Question,
    Record,
    Result,
    Rules,
    Setup,
    Table,
)
from p2parena.engine.layout import Layout, area, grid, row, text

COLUMNS, HEIGHT = "abcdefg", 6
RULEBOOK = """In turn, drop a disc into a column. It falls to the lowest free square. The first with four
discs in a line wins: across, down or on a slant. If the grid fills up first, nobody wins."""


def line_through(stacks: list[list[int]], x: int, y: int, seat: int) -> list[tuple[int, int]]:
    """The longest line that this seat has with a disc in column `x`, at height `y`."""

    def run(dx: int, dy: int) -> list[tuple[int, int]]:
        found, (a, b) = [], (x + dx, y + dy)
        while 0 <= a < len(stacks) and 0 <= b < len(stacks[a]) and stacks[a][b] == seat:
            found.append((a, b))
            a, b = a + dx, b + dy
        return found

    lines = ([*run(dx, dy), (x, y), *run(-dx, -dy)] for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)))
    return max(lines, key=len)


class FourInARow(Rules):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.stacks: list[list[int]] = [[] for _ in COLUMNS]
        self.turn: int | None = None
        self.four: list[tuple[int, int]] = []

    def play(self) -> Play[Result]:
        for number in range(len(COLUMNS) * HEIGHT):
            seat = self.turn = number % 2
            answer = yield from self.table.ask(seat, self.question())
            self.turn = None
            if answer is None or self.table.left:
                return Result(tuple(each for each in (0, 1) if each not in self.table.left))
            x = answer.move["column"]
            line = line_through(self.stacks, x, len(self.stacks[x]), seat)
            self.stacks[x].append(seat)
            self.table.emit("dropped", seat=seat, column=x)
            if len(line) >= 4:
                self.four = line
                return Result((seat,))
        return Result(())

    def question(self) -> Question:
        options = [Option({"column": x}) for x, stack in enumerate(self.stacks) if len(stack) < HEIGHT]
        return Question("drop", "Where do you drop your disc?", lambda eyes: options)

    def view(self, eyes: Eyes) -> Record:
        return {"stacks": [list(stack) for stack in self.stacks]}

    def layout(self, eyes: Eyes) -> Layout:
        def disc(seat: int, move: Record | None = None, *, won: bool = False) -> Record:
            return text("XO"[seat], colour="green" if won else "yellow" if seat else "red", move=move)

        def square(x: int, y: int) -> Record:
            # Every square of a column has the same move, so a click on any of them picks the column.
            stack, move = self.stacks[x], {"column": x}
            return disc(stack[y], move, won=(x, y) in self.four) if y < len(stack) else text("", move=move)

        squares = grid([square(x, y) for x in range(len(COLUMNS))] for y in reversed(range(HEIGHT)))
        places = [area([row([disc(seat)])], seat=seat, active=seat == self.turn) for seat in (0, 1)]
        return [area([squares]), *places]

    def label(self, option: Option, eyes: Eyes) -> tuple[str, ...]:
        return (f"Drop in column {COLUMNS[option.move['column']]}",)

    def narrate(self, event: Record, eyes: Eyes) -> str:
        return f"{self.table.names[event['seat']]} drops a disc in column {COLUMNS[event['column']]}."


def greedy(setup: Setup, rng: Random) -> Bot:
    """Wins if it can, blocks if it must, and otherwise makes its longest line."""

    def choose(prompt: Prompt) -> int:
        stacks, me = prompt.view["stacks"], prompt.seat or 0

        def worth(index: int) -> tuple[bool, bool, int, int]:
            x = prompt.options[index].move["column"]
            mine, theirs = (len(line_through(stacks, x, len(stacks[x]), seat)) for seat in (me, 1 - me))
            return mine >= 4, theirs >= 4, mine, rng.randrange(100)

        return max(range(len(prompt.options)), key=worth)

    return choose


GAME = Game(
    id="four",
    title="Four in a row",
    version=1,
    players=range(2, 3),
    rules=FourInARow,
    bots={"default": greedy},
    rulebook=lambda ruleset: RULEBOOK,
)
