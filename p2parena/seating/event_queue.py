"""The events that wait for a front end to read them."""

from collections import deque

import trio

from p2parena.engine import Record
from p2parena.engine.layout import Layout
from p2parena.peer.events import (
    AbsenceOver,
    Absent,
    Chat,
    End,
    Event,
    Lobby,
    Notice,
    Roster,
    Score,
    Spectators,
    Start,
    View,
    Waiting,
)

# Other people can cause these at will. Every other event comes of a step, so the game's length bounds them.
_CHATTER = (AbsenceOver, Absent, Chat, Lobby, Notice, Roster, Score, Spectators, Waiting)
MAX_UNREAD_CHATTER = 10_000


class EventQueue:
    """The lobby, the peer or the spectator puts events in without waiting, and the `Seat` takes them out."""

    def __init__(self) -> None:
        self.view: Record | None = None
        """That of the latest `View` that was put in."""
        self.layout: Layout | None = None
        self.ended = False
        """Whether the `End` has been put in. Nothing follows it."""
        self.outlasts_the_game = False
        """In a room, no `End` is the last event."""
        self._events: deque[Event] = deque()
        self._early_notes: list[Event] | None = []
        self._chatter = 0
        self._arrived = trio.Event()
        self._closed = trio.Event()

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def put(self, event: Event) -> None:
        if self._early_notes is not None:
            # Programs rely on what a seat's first event is, so the notes on its deck list come second.
            if isinstance(event, Notice) and event.code == "deck-note":
                self._early_notes.append(event)
                return
            notes, self._early_notes = self._early_notes, None
            for each in (event, *notes):
                self.put(each)
            return
        if self.ended:
            return
        if isinstance(event, _CHATTER):
            if self._chatter >= MAX_UNREAD_CHATTER:
                if not isinstance(event, Lobby):
                    return
                self._forget_invite_codes()
            self._chatter += 1
        if isinstance(event, View):
            self.view, self.layout = event.view, event.layout
        elif isinstance(event, Start):
            self.view = self.layout = None
        self.ended = isinstance(event, End) and not self.outlasts_the_game
        self._events.append(event)
        self._arrived.set()

    def close(self) -> None:
        """All that could put an event in has stopped."""
        self._closed.set()
        self._arrived.set()

    async def wait_closed(self) -> None:
        await self._closed.wait()

    async def get(self) -> Event | None:
        """The next event, or None if there will be no more."""
        await trio.lowlevel.checkpoint()
        while not self._events:
            if self.ended or self.closed:
                # If an error closed the queue, the reader is cancelled here and gets that error.
                await trio.lowlevel.checkpoint()
                return None
            self._arrived = trio.Event()
            await self._arrived.wait()
        event = self._events.popleft()
        if isinstance(event, _CHATTER):
            self._chatter -= 1
        return event

    def _forget_invite_codes(self) -> None:
        """The host must learn the latest code, and the earlier ones are dead."""
        kept: deque[Event] = deque(event for event in self._events if not isinstance(event, Lobby))
        self._chatter -= len(self._events) - len(kept)
        self._events = kept
