"""Friendly tables for the tests."""

from p2parena import verify
from p2parena.log.messages import Call
from p2parena.peer.envelopes import SignedEnvelope, open_envelope
from tests.table import Table


def friendly(seats=3, room=None, **terms):
    """Everyone is in the room, unless `room` says who is."""
    people = [seat for seat in range(seats) if seat not in terms.get("run_by", {})]
    return Table(seats, room=people if room is None else room, mode="friendly", **terms)


def with_a_sleeper(seats=3, **terms):
    """The last seat falls asleep early in the game."""
    table = friendly(seats, **terms)
    table.run(until=lambda: table.step() == 1)
    table.sleep(seats - 1)
    return table


def verdict(table, seat=0):
    return verify(table.peers[seat].transcript(), game=table.peers[seat].charter.game)


def silent(table, seat=0):
    return [removal.seat for removal in verdict(table, seat).removed if removal.why == "silent"]


def signed(table, kind):
    """All such messages that have been sent."""
    envelopes = map(open_envelope, {message for _, _, message in table.sent})
    messages = [table.messages.read(each.raw) for each in envelopes if isinstance(each, SignedEnvelope)]
    return [message for message in messages if isinstance(message, kind)]


def namers(table, seat):
    """Who has ever named this seat in a call."""
    return {call.seat for call in signed(table, Call) if seat in call.named}
