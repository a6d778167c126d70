"""What waits for a reader is bounded."""

import io
import sys
import threading
from types import SimpleNamespace

import p2parena
from p2parena_cli import spool
from p2parena_cli.leaving import LeavingCost
from p2parena_cli.terminal import app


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
        for number in range(app.MAX_UNSHOWN_ASIDES + 5):
            yield p2parena.Roster("oracle", number, (), 60, None)
            yield p2parena.Waiting((), (), (), None, True, "")
            yield p2parena.Chat(1, "Bo", "hi")

    terminal = app.Terminal(None, pace=0, bot=None, home=None, opening="", resuming=False)
    await terminal._collect(events(), LeavingCost(SimpleNamespace(), resumed=False))
    output.stop()
    target.go.set()
    assert len(terminal._asides) == app.MAX_UNSHOWN_ASIDES
    assert len(terminal._backlog) <= app.MAX_UNSHOWN_ROSTERS
    assert (terminal._backlog[0].code, terminal._backlog[-1].seats) == ("code", app.MAX_UNSHOWN_ASIDES + 4)
