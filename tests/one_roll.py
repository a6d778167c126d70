"""A plug-in game in two releases. The second changes the rules, and keeps the first version too."""

from dataclasses import replace
from pathlib import Path

from p2parena.engine import Game, Option, Question, Result, Rules, StandingOrder


class OneRoll(Rules):
    def play(self):
        yield from self.table.ask(0, Question("roll", "Ready?", lambda eyes: [Option({"do": "roll"})]))
        sides = 6 if self.table.version == 1 else 20
        rolls = yield from self.table.roll([sides for _ in self.table.seats])
        return Result((rolls.index(max(rolls)),))

    def view(self, eyes):
        return {}


FIRST = Game(
    id="one-roll",
    title="One roll",
    version=1,
    players=range(2, 9),
    rules=OneRoll,
    rulebook=lambda ruleset: "Roll a die of **six** sides.",
    orders={"ready": StandingOrder("Be ready for a small die")},
)
SECOND = replace(
    FIRST,
    version=2,
    rulebook=lambda ruleset: "Roll a die of **twenty** sides.",
    orders={"ready": StandingOrder("Be ready for a big die")},
    earlier=[FIRST],
)


def installed(folder, release, module=None):
    """The environment of a process that has this release, or another module's, laid out as pip would."""
    source = Path(__file__ if module is None else module.__file__)
    name = source.stem.replace("_", "-")
    info = folder / release / f"{source.stem}-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[p2parena.games]\n{name} = {source.stem}:{release}\n")
    (info.parent / source.name).write_bytes(source.read_bytes())
    return {"PYTHONPATH": str(info.parent)}
