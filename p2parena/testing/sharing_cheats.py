"""Dishonest seats at a game with a shared deck. Each waits for one stage, and strikes there."""

from collections.abc import Iterator
from random import Random

from p2parena.dealer.stages import Stage
from p2parena.log.messages import Entry, Signed
from p2parena.peer.envelopes import SignedEnvelope
from p2parena.peer.peer import Peer
from p2parena.testing.cheats import Cheat, Plot, Sent
from p2parena.testing.lies import false_body

# A redeal's stages come only after another seat has left, so they are drawn more often.
_STAGES = (
    *(Stage.KEY, Stage.MIX, Stage.DEAL, Stage.FLIP, Stage.MOVE),
    *(Stage.HAND_OVER, Stage.BLIND, Stage.OPEN) * 2,
)


class _AtAStage(Cheat):
    """Plays honestly until it is first asked for an entry of its chosen stage."""

    def __init__(self, peer: Peer, rng: Random, plot: Plot) -> None:
        super().__init__(peer, rng, plot)
        self._stage = rng.choice(_STAGES)
        self._from_step = 0

    def _is_the_moment(self, signed: Signed) -> bool:
        dealer = self._member.chain.dealer
        return isinstance(signed, Entry) and signed.asked == dealer.asked and dealer.stage is self._stage


class Lie(_AtAStage):
    """Changes one point, or the card that it plays, and proves that as best it can."""

    def alter(self, link: int, message: bytes, signed: Signed) -> Iterator[Sent]:
        if message not in self._forgeries and self._is_the_moment(signed):
            assert isinstance(signed, Entry)
            body = false_body(self._member.chain.dealer, self._member.hand, signed.body, self._rng)
            self._forgeries[message] = SignedEnvelope(
                self._member.sign(Entry, signed.asked, body).raw
            ).to_bytes()
        yield link, self._forgeries.get(message, message), 0.0


class Quit(_AtAStage):
    """Goes silent for good, having heard what the others sent."""

    _has_quit = False

    def tamper(self, messages: list[tuple[int, bytes]], now: float) -> Iterator[Sent]:
        sent = list(super().tamper(messages, now))
        return iter(() if self._has_quit else sent)

    def alter(self, link: int, message: bytes, signed: Signed) -> Iterator[Sent]:
        self._has_quit |= self._is_the_moment(signed)
        yield link, message, 0.0
