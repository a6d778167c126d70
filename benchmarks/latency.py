"""From a move to its being final at all of four processes, against the least that the protocol needs."""

import os
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

import trio

import p2parena
from benchmarks.figures import Figure
from benchmarks.processes import accept, in_processes, invite
from p2parena.net.transport import tls
from p2parena.wire.keys import Key, is_signed

_SEATS = 4
_BARE_MOVES = 150
_THINKING_SECONDS = 0.05
_MESSAGE_BYTES = 256

Marks = tuple[dict[int, float], dict[int, float]]
"""When this process made each of its moves, and when each move became final for it."""


async def _real_seat(number: int, mail: Any, folder: Path) -> Marks:
    made, final = dict[int, float](), dict[int, float]()
    rng, home = Random(number), folder / str(number)
    sitting = accept(mail, home=home) if number else p2parena.host("oracle", players=_SEATS, home=home)
    async with sitting as seat:
        async for event in seat:
            if isinstance(event, p2parena.Lobby):
                invite(event, mail, _SEATS - 1)
            elif isinstance(event, p2parena.Happening):
                final.setdefault(event.step, time.monotonic())
            elif isinstance(event, p2parena.Ask):
                await trio.sleep(_THINKING_SECONDS)
                made[event.id] = time.monotonic()
                seat.choose(event.id, rng.randrange(len(event.options)))
    return made, final


async def _bare_links(number: int, folder: Path) -> dict[int, trio.abc.Stream]:
    (listener,) = await trio.open_tcp_listeners(0, host="127.0.0.1")
    (folder / f"port{number}").write_text(f"{listener.socket.getsockname()[1]}\n")
    links: dict[int, trio.abc.Stream] = {}
    for other in range(number):
        port = folder / f"port{other}"
        while not port.exists() or not port.read_text().endswith("\n"):
            await trio.sleep(0.01)
        links[other] = trio.SSLStream(
            await trio.open_tcp_stream("127.0.0.1", int(port.read_text())), tls.dialling_context()
        )
        await links[other].send_all(bytes([number]))
    for _ in range(number + 1, _SEATS):
        stream = trio.SSLStream(await listener.accept(), tls.listening_context()[0], server_side=True)
        links[(await stream.receive_some(1))[0]] = stream
    return links


async def _bare_seat(number: int, mail: Any, folder: Path) -> Marks:
    """An entry from one, then an ack from all: each signed, synced, sent and verified. Then a last sync."""
    links, keys = await _bare_links(number, folder), [Key(bytes([seat]) * 32) for seat in range(_SEATS)]
    journal = os.open(folder / f"journal{number}", os.O_WRONLY | os.O_CREAT)
    made, final = {}, {}

    def sync(data: bytes) -> None:
        os.write(journal, data)
        os.fsync(journal)

    async def broadcast() -> None:
        message = keys[number].sign(bytes(_MESSAGE_BYTES - 64))
        sync(message)
        for link in links.values():
            await link.send_all(message)

    async def hear(seat: int) -> None:
        message = b""
        while len(message) < _MESSAGE_BYTES:
            message += await links[seat].receive_some(_MESSAGE_BYTES - len(message))
        assert is_signed(message, keys[seat].public)

    for move in range(_BARE_MOVES):
        if move % _SEATS == number:
            await trio.sleep(_THINKING_SECONDS)
            made[move] = time.monotonic()
            await broadcast()
        else:
            await hear(move % _SEATS)
        await broadcast()
        for seat in links:
            await hear(seat)
        sync(bytes(_MESSAGE_BYTES))
        final[move] = time.monotonic()
    return made, final


def _latencies_ms(seat: Callable[[int, Any, Path], Awaitable[Marks]], folder: Path) -> list[float]:
    folder.mkdir()
    marks = in_processes(_SEATS, seat, folder)
    made = {step: at for moves, _ in marks for step, at in moves.items()}
    seen = (step for step in made if all(step in final for _, final in marks))
    return [(max(final[step] for _, final in marks) - made[step]) * 1000 for step in seen]


def measure(scratch: Path) -> Iterator[Figure]:
    real, bare = [], []
    for game in range(3):
        real += _latencies_ms(_real_seat, scratch / f"real{game}")
        bare += _latencies_ms(_bare_seat, scratch / f"bare{game}")
    yield Figure(
        "A move final at four processes, median", statistics.median(real), statistics.median(bare), "ms", 2
    )
