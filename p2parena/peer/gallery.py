"""Feeds spectators the final chain. Each asks for more when it is ready, so a slow one costs nothing."""

from p2parena.peer.envelopes import envelope
from p2parena.peer.output import Output
from p2parena.peer.signer import Signer


class Gallery:
    def __init__(self, signer: Signer, output: Output) -> None:
        self._signer = signer
        self._output = output
        self.links: dict[int, tuple[int, bytes] | None] = {}
        """The step that each spectator stands at, or None until it asks again."""

    @property
    def caught_up(self) -> bool:
        tip = self._signer.chain.tip
        return all(place == (tip.number, tip.head) for place in self.links.values())

    def feed(self) -> None:
        chain = self._signer.chain
        for link, place in self.links.items():
            if place is None or place[0] > chain.tip.number or place == (chain.tip.number, chain.tip.head):
                continue
            if chain.numbers.get(place[1]) == place[0]:
                messages = [envelope("record", raw) for raw in self._signer.history.after(place[0])]
            else:
                messages = [envelope("rewind")]
            self._output.messages += [(link, message) for message in messages]
            self.links[link] = None
