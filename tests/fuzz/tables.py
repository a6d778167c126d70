"""The seeded tables whose messages and transcripts are the samples."""

from functools import cache

from p2parena import find_game
from p2parena.log.messages import Entry
from p2parena.peer.envelopes import envelope
from p2parena.testing.tiny import TINY
from tests.table import GRACE, Table

# The stored findings hold the ids and heads of these four, so their step 0 must stay as it is.
_OF_VERSION_1 = ("whole", "silent", "resigned", "cheated")
_IN_A_ROOM = ("friendly", "onlooker")
_SHIPPED = ("oracle", "ring", "holdem")
NAMES = (*_OF_VERSION_1, *_IN_A_ROOM, *_SHIPPED)


@cache
def recorded(name):
    """A table, and each message that seat 0 got: the length of its journal then, the sender, the bytes."""
    real = name in _SHIPPED
    if real:
        table = Table(2, find_game(name), bot="default")
    elif name in _IN_A_ROOM:
        # With this seed seat 0 is not eliminated, so it is asked about seat 3.
        table = Table(4, TINY, seed=9, bot="default", room=range(4), mode="friendly")
    else:
        table = Table(3, TINY, bot="default", protocol=1)
    inbox = []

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
    elif name == "friendly":
        del table.peers[3]
        table.peers[1].words.invite()
        table.run(2 * GRACE, until=lambda: table.peers[1].absences)
        for answers in table.answers.values():
            answers[3] = True
    elif name == "onlooker":
        table.peers[0].resign()
        table.run(until=lambda: table.peers[0].end)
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
