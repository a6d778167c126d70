"""The seeded tables whose messages and transcripts are the samples."""

from functools import cache

from p2parena import find_game
from p2parena.log.messages import Entry
from p2parena.peer.envelopes import envelope
from p2parena.testing.tiny import TINY
from tests.table import GRACE, Table

NAMES = ("whole", "silent", "resigned", "cheated", "oracle", "ring")


@cache
def recorded(name):
    """A table, and each message that seat 0 got: the length of its journal then, the sender, the bytes."""
    real = name in ("oracle", "ring")
    table, inbox = Table(2 if real else 3, find_game(name) if real else TINY, bot="default"), []

    def carry(source, target, message):
        if target == 0:
            inbox.append((len(table.journals[0]), source, message))
        return message

    table.carry = carry
    table.run(until=lambda: table.step() >= (40 if real else 3))
    if name == "silent":
        del table.peers[2]
    elif name == "resigned":
        table.peers[2].resign()
    elif name == "cheated":
        asked = table.peers[2]._chain.dealer.asked
        lie = envelope("signed", table.messages.sign(table.tickets[2].key, Entry, 2, asked, b"\x90").raw)
        for seat in (0, 1):
            table.peers[seat].receive(2, carry(2, seat, lie), table.now)
    if not real:
        table.peers[1].chat("hello", table.now)
        table.run(3 * GRACE)
    return table, inbox


def keys(table):
    return [ticket.key for ticket in table.tickets]
