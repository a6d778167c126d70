"""Tables with chosen stacks and cards."""

from dataclasses import replace

from p2parena.engine import LocalGame, Option
from p2parena.games.holdem import GAME
from tests.games.stacking import Stacked


def with_stacks(stacks):
    def rules(table):
        made = GAME.rules(table)
        made.state.stacks = list(stacks)
        return made

    return replace(GAME, rules=rules)


def table(stacks, cards="", **ruleset):
    """The last seat has the button. `cards` has two for each seat in order, and then the board."""
    rng = Stacked(cards.split(), roll=len(stacks) - 2)
    return LocalGame(with_stacks(stacks), len(stacks), rng, ruleset=GAME.check_ruleset(ruleset))


def act(local, *moves):
    """Each move is "fold", "check", "call" or an amount to raise to."""
    for move in moves:
        (seat,) = local.prompts()
        local.answer({seat: Option({"do": move} if isinstance(move, str) else {"do": "raise", "to": move})})


def offered(local):
    """The seat that is asked, and its moves in the form that `act` takes."""
    ((seat, prompt),) = local.prompts().items()
    return seat, [option.move.get("to", option.move["do"]) for option in prompt.options]
