"""What a peer holds and burns: while it waits, in a game, and after many games."""

import gc
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import trio

import p2parena
from benchmarks.figures import Figure
from benchmarks.processes import accept, in_processes, invite, megabytes, run_command

_SEATS = 4
_WAIT_SECONDS = 20
_GAMES = 50
# Caches and the allocator's pools fill during the first games.
_WARM_GAMES = 10


async def _waiting_seat(number: int, mail: Any, folder: Path) -> float:
    """The share of a core, in percent, that this process uses while nobody answers."""
    home = folder / str(number)
    sitting = accept(mail, home=home) if number else p2parena.host("oracle", players=_SEATS, home=home)
    async with sitting as seat:
        async for event in seat:
            if isinstance(event, p2parena.Lobby):
                invite(event, mail, _SEATS - 1)
            elif isinstance(event, p2parena.Waiting) and event.deciding:
                break
        await trio.sleep(3)
        began = time.process_time()
        await trio.sleep(_WAIT_SECONDS)
        used = time.process_time() - began
        # The others are still measuring.
        await trio.sleep(1)
    return 100 * used / _WAIT_SECONDS


async def _many_games(number: int, mail: Any, folder: Path) -> list[tuple[float, float]]:
    """After each game, the megabytes that the process holds, and thousands of blocks in use by Python."""
    held = []
    for _ in range(_GAMES):
        async with p2parena.play("oracle", players=_SEATS, bot="default", home=folder) as seat:
            async for _ in seat:
                pass
        gc.collect()
        held.append((megabytes("VmRSS"), sys.getallocatedblocks() / 1000))
    return held


def measure(scratch: Path) -> Iterator[Figure]:
    idle = max(in_processes(_SEATS, _waiting_seat, scratch))
    yield Figure("A waiting peer's share of a core", idle, None, "%", 0.5)
    for game in ("oracle", "ring"):
        peak = run_command("demo", game, "--players", _SEATS, "--out", scratch / "demo.p2pa").peak_megabytes
        yield Figure(f"Peak memory of `demo {game}`, {_SEATS} peers in all", peak, None, "MB", 100)
    (held,) = in_processes(1, _many_games, scratch)
    (size, blocks), (warm_size, warm_blocks) = held[-1], held[_WARM_GAMES - 1]
    yield Figure(f"Memory after {_GAMES} games, against after {_WARM_GAMES}", size, warm_size, "MB", 1.05)
    yield Figure("The same, in blocks that Python has in use", blocks, warm_blocks, "1000s", 1.05)
