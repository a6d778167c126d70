"""People in a room, each a real seat on loopback, whose events a test can read at leisure."""

import pytest
import trio

import p2parena
from p2parena import Ask, Roster
from p2parena.storage.home import Home
from p2parena.storage.saved import game_folders
from p2parena.testing.tiny import TINY


class Friend:
    """Sits in a task of its own, so that it can leave, or fail, apart from the others."""

    def __init__(self, name):
        self.name = name
        self.events = []
        self.error = None
        self.plays = True
        self.gone = trio.Event()
        self._read = 0
        self._open = None
        self._scope = trio.CancelScope()

    async def sit(self, sitting, task_status):
        self.seat = None
        try:
            async with sitting as self.seat:
                task_status.started()
                with self._scope:
                    async for event in self.seat:
                        self.events.append(event)
                        if isinstance(event, Ask):
                            self._open = event
                            self.play(self.plays)
                        elif isinstance(event, p2parena.End | Roster):
                            self._open = None
        except p2parena.ArenaError as error:
            if self.seat is None:
                raise
            self.error = error
        finally:
            self.gone.set()

    def play(self, on=True):
        self.plays = on
        if on and self._open is not None:
            question, self._open = self._open, None
            self.seat.choose(question.id, 0)

    async def leave(self):
        self._scope.cancel()
        await self.gone.wait()

    async def until(self, kind, wanted=lambda event: True):
        """The next such event after the last one that this returned."""
        with trio.move_on_after(30):
            while True:
                for index, event in enumerate(self.events[self._read :], self._read):
                    if isinstance(event, kind) and wanted(event):
                        self._read = index + 1
                        return event
                assert not self.gone.is_set(), f"{self.name} left before a {kind.__name__}: {self.error}"
                await trio.sleep(0.005)
        raise AssertionError(f"no such {kind.__name__} for {self.name}, after {self.events[-4:]}")

    async def roster(self, wanted):
        return await self.until(Roster, wanted)

    async def notice(self, code):
        return await self.until(p2parena.Notice, lambda notice: notice.code == code)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


class Evening:
    def __init__(self, nursery, folder):
        self._nursery = nursery
        self._folder = folder

    def home(self, name):
        return self._folder / name

    def saved(self, name):
        """The start of each saved table's id. `saved_games` lists only installed games."""
        return [folder.table for folder in game_folders(Home(self.home(name)))]

    async def _sit(self, name, sitting, plays):
        friend = Friend(name)
        friend.plays = plays
        await self._nursery.start(friend.sit, sitting)
        return friend

    async def host(self, game=TINY, *, plays=True, **options):
        options = {"room": True, "home": self.home("Ada")} | options
        ada = await self._sit("Ada", p2parena.host(game, name="Ada", **options), plays)
        self.lobby = await ada.until(p2parena.Lobby)
        return ada

    async def join(self, name, *, plays=True, **options):
        usual = {"room": True, "home": self.home(name), "address": self.lobby.addresses[0], "game": TINY}
        return await self._sit(name, p2parena.join(self.lobby.code, name=name, **usual | options), plays)

    async def phone(self, owner, name, *, plays=True):
        return await self._sit(name, p2parena.join_through(owner.seat, name), plays)

    async def resume(self, name, *, plays=True, **options):
        usual = {"room": True, "home": self.home(name), "game": TINY}
        return await self._sit(name, p2parena.resume(**usual | options), plays)

    async def watch(self, **options):
        usual = {"home": self.home("watcher"), "address": self.lobby.addresses[0], "game": TINY}
        return await self._sit("watcher", p2parena.watch(self.lobby.code, **usual | options), False)

    async def table(self, *guests, plays=True, **options):
        """Ada and her guests, at a game that has begun."""
        friends = [await self.host(plays=plays, **options)]
        friends += [await self.join(name, plays=plays) for name in guests]
        for guest in friends[1:]:
            guest.seat.ready()
        friends[0].seat.start()
        for friend in friends:
            await friend.until(p2parena.Start)
        return friends


async def eventually(condition):
    with trio.fail_after(30):
        while not condition():
            await trio.sleep(0.005)


def refusal(action, *arguments, **options):
    with pytest.raises(p2parena.AnswerError) as caught:
        action(*arguments, **options)
    return caught.value.code


async def finish(*friends):
    """The verdict on the one transcript that they all end with."""
    ends = [await friend.until(p2parena.End) for friend in friends]
    assert len({end.transcript.read_bytes() for end in ends}) == 1
    return p2parena.verify(ends[0].transcript, game=TINY)


def names(roster):
    return [player.name for player in roster.players]
