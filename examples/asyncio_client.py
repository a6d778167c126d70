"""Two seats at one table in an asyncio program, each choosing at random."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager

import p2parena


async def events(
    sitting: AbstractAsyncContextManager[p2parena.Seat],
) -> AsyncIterator[tuple[p2parena.BlockingSeat, p2parena.Event]]:
    loop, news = asyncio.get_running_loop(), asyncio.Event()
    seat = p2parena.BlockingSeat(sitting, notify=lambda: loop.call_soon_threadsafe(news.set))
    try:
        while not seat.over:
            await news.wait()
            news.clear()
            for event in seat.poll():
                yield seat, event
    finally:
        await asyncio.to_thread(seat.close)


async def play(
    name: str, sitting: AbstractAsyncContextManager[p2parena.Seat], tasks: asyncio.TaskGroup
) -> None:
    async for seat, event in events(sitting):
        match event:
            case p2parena.Lobby(code=code, addresses=addresses):
                tasks.create_task(play("Bo", p2parena.join(code, address=addresses[0], name="Bo"), tasks))
            case p2parena.Ask():
                seat.choose(event.id, random.randrange(len(event.options)))
            case p2parena.End():
                print(f"{name} hears: {event.text}")


async def main() -> None:
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(
            play("Ada", p2parena.host("oracle", players=2, name="Ada", bind="127.0.0.1"), tasks)
        )


asyncio.run(main())
