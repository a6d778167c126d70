"""Shows the page an arranged game. The real rules ask, and carry out what is clicked."""

import json
from itertools import count

import p2parena
from p2parena.engine.game import layout_of
from p2parena.peer.narration.story import ask
from p2parena_cli.messages import event_message
from p2parena_cli.web.catalogue import game_message


class Shown:
    """Stands in for the process on the page's socket, and tells `seat` what it may see of a scene.

    A scene is a `LocalGame`, or has the same members.
    """

    def __init__(self, page, game):
        self.page = page
        self.moves = []
        """Those that the page has made."""
        self.orders = {name: order.on for name, order in game.orders.items()}
        self._game = game
        self._scene = self._seat = self._socket = self._result = self._suggested = None
        self._tables = self._told = self._question = 0
        self._questions = count(1)
        page.route_web_socket("**/socket", self._connect)

    def switch_to(self, game):
        """The next scenes are of another game."""
        self._game, self.orders = game, {name: order.on for name, order in game.orders.items()}
        return self

    def show(self, scene, seat=0, result=None):
        self._scene, self._seat, self._result = scene, seat, result
        self._tables += 1
        return self.reload()

    def reload(self):
        self.page.reload()
        self.page.locator(".rumble, .arena, .mages, .laid").wait_for()
        return self.page

    def catch_up(self):
        """Tell the page what has happened in the scene since it was last told."""
        self._question = next(self._questions)
        self._tell()

    def _send(self, *messages):
        for message in messages:
            self._socket.send(json.dumps(message))

    def _tell(self):
        scene, eyes = self._scene, self._scene.eyes(self._seat)
        for event in scene.events[self._told :]:
            self._send({"type": "event", "step": 1, "event": event, "text": scene.rules.narrate(event, eyes)})
        self._told = len(scene.events)
        self._send(event_message(p2parena.View(1, scene.rules.view(eyes), layout_of(scene.rules, eyes))))
        if self._result or scene.result:
            self._send(event_message(self._result or _finished(scene)))
        elif prompt := scene.prompts().get(self._seat):
            self._send(event_message(ask(self._question, prompt)))

    def _tell_orders(self):
        orders = [{"name": name, "on": on, "text": name} for name, on in self.orders.items()]
        if orders:
            self._send({"type": "orders", "orders": orders})

    def _connect(self, socket):
        self._socket, self._told = socket, 0
        socket.on_message(lambda text: self._hear(json.loads(text)))
        ruleset, names = self._scene.setup.ruleset, self._scene.rules.table.names
        players = tuple(p2parena.Participant(name, name, bot=False, run_by=None) for name in names)
        table = f"{self._tables:064x}"
        start = p2parena.Start(table, self._game.id, self._seat, names, ruleset, players=players)
        self._send({"type": "room", "room": "table", "games": []}, game_message(self._game, ruleset))
        self._send(event_message(start))
        self._tell_orders()
        self._tell()
        self._send({"type": "live"})

    def _hear(self, message):
        if message["type"] == "order":
            self.orders[message["name"]] = message["on"]
            self._tell_orders()
        elif message["type"] == "suggest":
            self._send({"type": "suggestion", "id": message["id"], "option": self._suggested, "text": "That"})
        elif message["type"] == "choose":
            option = self._scene.prompts()[self._seat].options[message["option"]]
            self.moves.append(option.move)
            # Those who decide at the same time take their first option.
            others = {seat: prompt.options[0] for seat, prompt in self._scene.prompts().items()}
            self._scene.answer(others | {self._seat: option})
            self._send({"type": "answered", "id": message["id"]})
            self.catch_up()

    def suggest(self, option):
        """Ask for a suggestion on the page, and be given this option."""
        options = self._scene.prompts()[self._seat].options
        self._suggested = options.index(option)
        self.page.get_by_role("button", name="Suggest a move").tap()
        self.page.locator(".suggestion").wait_for()


def _finished(scene):
    winners = scene.result.winners
    text = f"{scene.rules.table.names[winners[0]]} wins."
    return p2parena.End("finished", winners, scene.result.details, text)


def named(scene, names):
    scene.rules.table.names = tuple(names[: len(scene.setup.names)])
    return scene
