"""Shows the page an arranged game of Oracle Rumble. The real rules ask, and carry out what is clicked."""

import json
from dataclasses import asdict
from random import Random

import p2parena
from p2parena.games.oracle import GAME
from p2parena.games.oracle.rules.cards import SPECIAL_FACES
from p2parena.peer.narration.story import ask
from p2parena_cli.messages import event_message
from p2parena_cli.web.catalogue import game_message
from tests.games.oracle.helpers import Scene
from tests.web.feeding import LONG_NAMES

WORDIEST = "earth-8* fire-8* air-4* earth-4* air-9*"


class Shown:
    """Stands in for the process on the page's socket, and tells `seat` what it may see of the scene."""

    def __init__(self, page):
        self.page = page
        self.moves = []
        """Those that the page has made."""
        self._scene = self._seat = self._socket = self._result = None
        self._tables = self._told = 0
        page.route_web_socket("**/socket", self._connect)

    def show(self, scene, seat=0, result=None):
        self._scene, self._seat, self._result = scene, seat, result
        self._tables += 1
        self.page.reload()
        self.page.locator(".rumble").wait_for()
        return self.page

    def send(self, *messages):
        for message in messages:
            self._socket.send(json.dumps(message))

    def catch_up(self):
        """Tell the page what has happened in the scene since it was last told."""
        scene, eyes = self._scene, self._scene.eyes(self._seat)
        for event in scene.events[self._told :]:
            self.send({"type": "event", "step": 1, "event": event, "text": scene.rules.narrate(event, eyes)})
        self._told = len(scene.events)
        self.send({"type": "view", "step": 1, "view": scene.rules.view(eyes)})
        if self._result or scene.result:
            self.send(event_message(self._result or _finished(scene)))
        elif prompt := scene.prompts().get(self._seat):
            self.send({"type": "ask", **asdict(ask(scene.decisions, prompt))})

    def _connect(self, socket):
        self._socket, self._told = socket, 0
        socket.on_message(lambda text: self._hear(json.loads(text)))
        ruleset, names = self._scene.setup.ruleset, self._scene.rules.table.names
        start = p2parena.Start(f"{self._tables:064x}", "oracle", self._seat, names, ruleset)
        self.send({"type": "room", "room": "table", "games": []}, game_message(GAME, ruleset))
        self.send(event_message(start))
        self.catch_up()
        self.send({"type": "live"})

    def _hear(self, message):
        if message["type"] == "choose":
            option = self._scene.prompt.options[message["option"]]
            self.moves.append(option.move)
            self._scene.answer({self._seat: option})
            self.send({"type": "answered", "id": message["id"]})
            self.catch_up()


def _finished(scene):
    winners = scene.result.winners
    text = f"{scene.rules.table.names[winners[0]]} wins."
    return p2parena.End("finished", winners, scene.result.details, text)


def named(scene, names):
    scene.rules.table.names = tuple(names[: len(scene.players)])
    return scene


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
    while not until(scene):
        scene.answer({scene.prompt.seat: scene.prompt.options[bot(scene.prompt)]})
    return scene
