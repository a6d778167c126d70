"""A seat that this process runs, before its peer starts."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from random import Random

from p2parena.engine import Bot, BotMaker
from p2parena.given_bots import GivenBot, maker_of
from p2parena.peer.records import Ticket
from p2parena.registry import is_shipped
from p2parena.storage.journal import Journal

_QUICK_BOTS = ("default", "random")


@dataclass(frozen=True)
class LocalSeat:
    """All that is needed to start the peer of a seat that this process runs."""

    ticket: Ticket
    bot: GivenBot | None
    journal: Journal | None = None
    random: Callable[[int], bytes] = os.urandom
    orders: Mapping[str, bool] = field(default_factory=dict)
    """The standing orders as the player left them."""
    port: int = 0
    """Where a bot listened before, because that is where the others will call."""


def bot_maker(seat: LocalSeat) -> Callable[[], Bot] | None:
    """Call it before the seat's peer starts: in a seeded game, the bot gets the first random bytes."""
    if seat.bot is None:
        return None
    charter = seat.ticket.charter
    return partial(maker_of(charter.game, seat.bot), charter.setup, Random(seat.random(32)))


def quick_bot(seat: LocalSeat) -> BotMaker | None:
    """The seat's bot, if it is known to answer so fast that a thread would cost more than its thinking."""
    game = seat.ticket.charter.game
    if isinstance(seat.bot, str) and seat.bot in _QUICK_BOTS and is_shipped(game):
        return game.bot(seat.bot)
    return None
