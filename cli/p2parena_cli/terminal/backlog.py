"""What has come from the seat, and has not been shown yet."""

from collections import deque

from rich.text import Text

import p2parena

MAX_UNSHOWN_ASIDES = 10_000
"""Chat lines and notices that wait for a paused terminal. Past this many, the oldest go."""
MAX_UNSHOWN_ROSTERS = 100
"""Rosters, invite codes and other news of the room that wait likewise. Past this many, the latest is kept."""

_OF_THE_ROOM = (p2parena.Lobby, p2parena.Roster, p2parena.Score, p2parena.Notice, p2parena.Chat)


class Backlog:
    """`events` are shown in order and at a pace. `asides` are shown as soon as there is room to write."""

    def __init__(self) -> None:
        self.events: deque[p2parena.Event] = deque()
        self.asides: deque[Text] = deque(maxlen=MAX_UNSHOWN_ASIDES)

    def add(self, event: p2parena.Event) -> None:
        """Others can change a lobby at will. The length of the game bounds the rest."""
        if isinstance(event, _OF_THE_ROOM) and len(self.events) >= MAX_UNSHOWN_ROSTERS:
            self.events = deque(each for each in self.events if _kind(each) != _kind(event))
        self.events.append(event)

    def forget(self, kind: type) -> None:
        self.events = deque(event for event in self.events if not isinstance(event, kind))

    def has(self, kind: type) -> bool:
        return any(isinstance(event, kind) for event in self.events)


def _kind(event: p2parena.Event) -> object:
    return event.code if isinstance(event, p2parena.Notice) else type(event)
