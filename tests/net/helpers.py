from contextlib import asynccontextmanager

import pytest
import trio

import p2parena
from p2parena.testing.tiny import TINY


async def until(seat, kind, wanted=lambda event: True):
    with trio.fail_after(30):
        async for event in seat:
            if isinstance(event, kind) and wanted(event):
                return event
    raise AssertionError(f"the events ended before a {kind.__name__}")


async def play_out(seat):
    with trio.fail_after(60):
        async for event in seat:
            if isinstance(event, p2parena.Ask):
                seat.choose(event.id, 0)
    return event


@asynccontextmanager
async def hosted(game=TINY, **options):
    """A hosted table, and a way to join it."""
    async with p2parena.host(game, name="Ada", **options) as seat:
        lobby = await until(seat, p2parena.Lobby)

        def join(code=lobby.code, address=lobby.addresses[0], way=p2parena.join, **more):
            return way(code, address=address, **{"game": TINY, **more})

        join.lobby = lobby
        join.port = int(lobby.addresses[0].rpartition(":")[2])
        yield seat, join


async def refused(sitting, error=p2parena.TableError):
    with trio.fail_after(30), pytest.raises(error) as refusal:
        async with sitting as seat:
            await play_out(seat)
    return refusal.value


async def all_play_out(*seats):
    ends = {}

    async def play(seat):
        ends[seat] = await play_out(seat)

    async with trio.open_nursery() as nursery:
        for seat in seats:
            nursery.start_soon(play, seat)
    return [ends[seat] for seat in seats]


def verdict(end):
    return p2parena.verify(end.transcript, game=TINY)
