"""Arranged games of Oracle Rumble, for the page to show."""

from random import Random

from p2parena.games.oracle import GAME
from p2parena.games.oracle.rules.cards import SPECIAL_FACES
from tests.games.oracle.helpers import Scene
from tests.web.feeding import LONG_NAMES
from tests.web.showing import named

WORDIEST = "earth-8* fire-8* air-4* earth-4* air-9*"


def fullest(players, bar=2):
    """Seat 0's turn, with long names, a full bar, the longest spell texts, and every mark on the players."""
    specials = ["fire-7* water-7* earth-7* air-1* water-4* fire-2*"] + ["fire-9* air-5*"] * (players - 1)
    scene = named(Scene(players, specials, bar={"size": bar}), LONG_NAMES)
    scene.lay(WORDIEST)
    for seat, player in enumerate(scene.players):
        for face in ("water-9", "air-8", "earth-9", "water-1")[:bar]:
            scene.deal(seat, face)
            player.bar.append(player.hand.pop(0))
            player.hand.append(player.deck.pool.pop())
        player.life, player.shield, player.burn = 20 - seat, seat % 2 * 3, (seat % 3 == 1) * 2
    scene.players[1].kills = int(players > 3)
    scene.players[0].shield = 2
    scene.deal(0, "fire-7* water-7* earth-7* air-4 water-4*")
    return scene


def under_a_house(players):
    """Seat 1 can block five cards, four of them spells."""
    scene = fullest(players)
    scene.deal(1, "fire-8 water-8 earth-8 fire-5 air-5*")
    scene.do("attack", kind="house", target=1)
    return scene


def every_spell():
    """For each five spells in turn, a scene that has them in seat 0's hand and in the oracle."""
    for first in range(0, len(SPECIAL_FACES), 5):
        faces = " ".join((SPECIAL_FACES * 2)[first : first + 5])
        scene = Scene(12, [faces])
        scene.deal(0, faces)
        scene.lay(faces)
        yield scene


def played(players, seed, until):
    """A game between bots, stopped when `until(scene)`."""
    scene = Scene(players)
    bot = GAME.bot("default")(scene.setup, Random(seed))
    while not (scene.result or until(scene)):
        prompts = scene.prompts()
        scene.answer({seat: prompt.options[bot(prompt)] for seat, prompt in prompts.items()})
    return scene
