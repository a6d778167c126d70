"""What waits for a reader is bounded."""

import io
import sys
import threading
from types import SimpleNamespace
from unittest.mock import Mock

import p2parena
from p2parena_cli import spool
from p2parena_cli.leaving import LeavingCost
from p2parena_cli.terminal import backlog
from p2parena_cli.terminal.dialogue import Dialogue
from p2parena_cli.terminal.narrator import Narrator
from p2parena_cli.terminal.phones import PhonesPanel
from p2parena_cli.terminal.screen import Screen


class Paused(io.RawIOBase):
    """Takes nothing until it is let go, and then a little at a time."""

    def __init__(self):
        self.go = threading.Event()
        self.taken = 0

    def write(self, data):
        self.go.wait(60)
        self.taken += len(data[:100_000])
        return len(data[:100_000])


def test_a_spool_drops_what_is_printed_past_its_limit():
    target, chunk = Paused(), bytes(1024 * 1024)
    output = spool.Spool(target)
    for _ in range(2 * spool.MAX_SPOOLED_BYTES // len(chunk)):
        output.write(chunk)
    target.go.set()
    assert output.wait_until_written(60)
    output.stop()
    assert target.taken == spool.MAX_SPOOLED_BYTES


async def test_a_paused_terminal_keeps_a_bounded_amount_of_what_others_cause(monkeypatch):
    output = spool.Spool(target := Paused())
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output, "utf-8", write_through=True))
    output.write(bytes(spool.MAX_UNWRITTEN_BYTES + 1))

    async def events():
        yield p2parena.Lobby("code", ())
        for number in range(backlog.MAX_UNSHOWN_ASIDES + 5):
            yield p2parena.Roster("oracle", number, (), 60, None)
            yield p2parena.Waiting((), (), (), None, True, "")
            yield p2parena.Chat(1, "Bo", "hi")
            if number % 10 == 0:
                yield p2parena.Chat(1, "Bo", "hi", earlier=True)
                yield p2parena.Notice("lobby-closed", "")

    seat, screen = SimpleNamespace(), Screen()
    dialogue = Dialogue(
        seat, LeavingCost(seat, resumed=False), screen, lambda: None, PhonesPanel(Mock(), Mock(), seat)
    )
    narrator = Narrator(seat, dialogue, screen, pace=0, has_bot=False, has_keyboard=False)
    await narrator.collect(events())
    output.stop()
    target.go.set()
    unshown = narrator.backlog
    assert len(unshown.asides) == backlog.MAX_UNSHOWN_ASIDES
    assert len(unshown.events) <= backlog.MAX_UNSHOWN_ROSTERS
    last_roster = [event for event in unshown.events if isinstance(event, p2parena.Roster)][-1]
    assert (unshown.events[0].code, last_roster.seats) == ("code", backlog.MAX_UNSHOWN_ASIDES + 4)
