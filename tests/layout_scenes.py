"""Arranged games that have a layout, for the tests of both front ends."""

import os
import runpy
import tomllib
from functools import cache
from pathlib import Path
from random import Random

import p2parena
from p2parena.engine import Game, LocalGame, Option, Question, Result, Rules
from p2parena.engine.layout import area, card, counter, die, grid, pile, row, text

EXAMPLES = Path(__file__).parents[1] / "examples"
MARKUP = "<img src=x onerror=alert(1)>[/x][red]\x1b[2J\u202e"
PLAIN_MARKUP = "<img src=x onerror=alert(1)>[/x][red]?[2J?"


@cache
def example(name):
    return runpy.run_path(str(EXAMPLES / name / f"{name}.py"))["GAME"]


def install(monkeypatch, game):
    """Front ends in this process find the game, as they would a plug-in."""
    find = p2parena.find_game
    monkeypatch.setattr(
        p2parena, "find_game", lambda name, **rest: find(game if name == game.id else name, **rest)
    )
    return game


def as_plug_in(folder, name):
    """The environment in which a command finds an example, laid out as pip would."""
    info = folder / "plugins" / f"{name}-1.dist-info"
    info.mkdir(parents=True)
    project = tomllib.loads((EXAMPLES / name / "pyproject.toml").read_text())["project"]
    [(game, target)] = project["entry-points"]["p2parena.games"].items()
    (info / "entry_points.txt").write_text(f"[p2parena.games]\n{game} = {target}\n")
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: 1\n")
    return {"PYTHONPATH": os.pathsep.join([str(info.parent), str(EXAMPLES / name)])}


def played(game, players, until, bot=None):
    """`bot`, or else the default one, plays until `until(scene, prompt)` holds for seat 0's prompt."""
    scene = LocalGame(game, players, 1)
    bots = [bot or game.bot("default")(scene.setup, Random(seat)) for seat in range(players)]
    while not (0 in (prompts := scene.prompts()) and until(scene, prompts[0])):
        assert scene.result is None
        scene.answer({seat: prompt.options[bots[seat](prompt)] for seat, prompt in prompts.items()})
    return scene


def full_holdem(until):
    """Nine seats, at which nobody folds."""

    def stay_in(prompt):
        return next(at for at, each in enumerate(prompt.options) if each.move["do"] in ("check", "call"))

    return played(p2parena.find_game("holdem"), 9, lambda scene, prompt: until(prompt.view), stay_in)


def showing(describe, moves=({"do": "go"}, {"do": "stay"})):
    """A game of one question, whose layout is whatever `describe()` returns."""

    class Still(Rules):
        def play(self):
            yield from self.table.ask(0, Question("go", "Which?", lambda eyes: list(map(Option, moves))))
            self.table.emit("chosen")
            return Result((0,))

        def view(self, eyes):
            return {"still": True}

        def layout(self, eyes):
            return describe()

    return Game(id="still", title="Still life", version=1, players=range(2, 4), rules=Still)


def hostile():
    """Markup, escape codes and endless words wherever text can go, and a colour that is none."""
    long, go = "W" * 500, {"do": "go"}
    items = [
        card(MARKUP, note=MARKUP, move=go),
        card(long, note=long, colour="red; background: url(x)"),
        counter(long, 10**14),
        text(MARKUP),
        text(long, move=go),
        die(10**14),
    ]
    parts = [row(items, title=long), pile(10**14, items[1], title=MARKUP), grid([items[:3], items[3:]])]
    return [area(parts, seat=seat, title=MARKUP) for seat in (None, 0, 1)]
