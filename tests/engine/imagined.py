"""Small games, and ways to look into samples of them, for the tests of sampling and search."""

import runpy
from pathlib import Path

from p2parena.engine import Game, LocalGame, Option, Question, Result, Rules

EXAMPLES = Path(__file__).parents[2] / "examples"
FOUR, DICE = (
    runpy.run_path(str(EXAMPLES / name / f"{name}.py"))["GAME"] for name in ("four_in_a_row", "liars_dice")
)
GO_ON = Question("go", "Go on?", lambda eyes: [Option({"go": 1}), Option({"go": 2})])


def game_of(script, *, guess=None, **fields):
    """`script(table, cards)` makes the requests and fills `cards`, which is what the view shows."""

    class Scripted(Rules):
        def play(self):
            self.cards = []
            result = yield from script(self.table, self.cards)
            if result is None:
                yield from self.table.ask(0, GO_ON)
            return result or Result((0,))

        def view(self, eyes):
            return {"cards": [eyes.get(card) for card in self.cards]}

    if guess:
        Scripted.guess_sealed = guess
    return Game(id="scripted", title="Scripted", version=1, players=range(2, 5), rules=Scripted, **fields)


def truth(local, cards=None):
    """What really lies behind these handles, or behind those of a scripted game."""
    hidden = {handle: face for secrets in local._secrets for handle, face in secrets.items()} | local._mixed
    return tuple(local.eyes(None).get(card) or hidden[card] for card in cards or local.rules.cards)


def play_on(local, rng, *, moves=10**6):
    """Make judged random moves, and return the prompts with the view that each had."""
    asked = []
    while local.result is None and len(asked) < moves:
        prompts = local.prompts()
        asked += [(prompt, prompt.view) for prompt in prompts.values()]
        local.answer({seat: rng.choice(prompt.options) for seat, prompt in prompts.items()})
    return asked


def first_prompt(game, seed=0, players=2):
    return LocalGame(game, players, seed).prompts()[0]
