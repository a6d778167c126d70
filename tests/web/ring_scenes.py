"""Arranged games of Ring Arena, for the page to show."""

from p2parena.engine import LocalGame, Setup
from p2parena.games.ring import GAME
from tests.games.ring.helpers import Stage, bots_for, step
from tests.web.feeding import LONG_NAMES
from tests.web.showing import named

_MOST_STEPS = 3000


class Scene(Stage):
    """A stage with the members of a `LocalGame` that `Shown` needs."""

    result = None

    @property
    def setup(self):
        table = self.rules.table
        return Setup(table.names, table.ruleset, table.decks)

    def prompts(self):
        return {seat: self.prompt(seat) for seat in self.asked}


def played(players, until, seed=1):
    """A game between bots, stopped at the first question to seat 0 for which `until` holds."""
    game = named(LocalGame(GAME, players, seed), LONG_NAMES)
    bots = bots_for(game, ["default"] * players, seed)
    for _ in range(_MOST_STEPS):
        prompt = game.prompts().get(0)
        if prompt and until(prompt):
            return game
        step(game, bots)
    raise AssertionError("the game never came to that")


def is_a_melee(prompt):
    """Several creatures of the player's can act, one of them can attack, and one is hurt."""
    moves = [option.move for option in prompt.options]
    actors = {move["piece"] for move in moves if move["do"] == "rest"}
    is_hurt = any(piece["damage"] for piece in prompt.view["pieces"] if piece["id"] in actors)
    return is_hurt and len(actors) > 2 and any(move["do"] == "attack" for move in moves)


def brawl():
    """Seat 0's turn, with ten pieces in one zone, twins, walls and every mark."""
    scene = Scene(4)
    scene.place("B2", "B2")
    cards = ("soot-imp", "soot-imp", "cliff-kestrel", "moss-bear")
    mine, theirs = ([scene.put(seat, card, "B2") for card in cards] for seat in (0, 1))
    scene.put(3, "thunder-roc", "A12")
    scene.put(0, "wild-den", "A1")
    scene.put(0, "slate-rampart", "A2", "A3")
    scene.put(1, "cinder-curtain", "C2", "B2")
    scene.put(0, "oak-skin", mine[2], face_down=True)
    scene.put(1, "buried-coals", "C3", face_down=True)
    mine[2].guarding = theirs[3].guarding = True
    scene.mark(mine[2], "burn")
    scene.plan(0, "ember-dart")
    scene.plan(0, "furnace-tyrant")
    for piece in (*theirs[:2], scene.mages[0]):
        piece.active = piece.seat == 0
    return scene.turn(0)
