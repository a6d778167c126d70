"""What every page is told, kept once. A page is only a place in it, so a slow one costs no memory."""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Collection, Mapping
from operator import itemgetter
from typing import Any

import trio

MAX_CHAT_LINES = 1000
MAX_NOTICES = 100

_KEPT: dict[str, int | None] = {
    "event": None,
    "removal": None,
    "chat": MAX_CHAT_LINES,
    "notice": MAX_NOTICES,
}
"""The story is as long as the game. Of any type not listed, only the latest message is kept."""
_REPLACES = {"answered": "ask", "result": "ask", "failure": "opening", "absence-over": "absent"}
"""Types that take the place of another, so that a page which opens later is not shown the other."""
_number = itemgetter(0)


class Feed:
    """The numbered messages from which any page, however late it opens, can rebuild what is shown."""

    def __init__(self) -> None:
        self._messages: list[tuple[int, str]] = []
        self._numbers: defaultdict[str, deque[int]] = defaultdict(deque)
        self._room: Mapping[str, Any] = {}
        self._count = 0
        self._grown = trio.Event()

    def restart(self, room: Mapping[str, Any]) -> None:
        """Forget everything, and begin again with a `room` message, at which a page does the same."""
        self._messages.clear()
        self._numbers.clear()
        self._room = room
        self.add(room)

    def start_over(self, keeping: Collection[str]) -> None:
        """Restart on the same screen, with only the messages of these types."""
        kept = {number for kind in keeping for number in self._numbers[kind]}
        texts = [text for number, text in self._messages if number in kept]
        self.restart(self._room)
        for text in texts:
            self.add(json.loads(text))

    def add(self, message: Mapping[str, Any]) -> None:
        self._count += 1
        self._messages.append((self._count, json.dumps(message)))
        kind = _REPLACES.get(message["type"], message["type"])
        if kind == "absent":
            # There can be a question about each seat.
            kind = f"absent {message['seat']}"
        if (limit := _KEPT.get(kind, 1)) is not None:
            numbers = self._numbers[kind]
            numbers.append(self._count)
            if len(numbers) > limit:
                oldest = bisect_left(self._messages, numbers.popleft(), key=_number)
                del self._messages[oldest]
        self._grown.set()
        self._grown = trio.Event()

    def reader(self) -> "FeedReader":
        return FeedReader(self)

    async def after(self, number: int) -> tuple[int, str]:
        while (index := bisect_right(self._messages, number, key=_number)) == len(self._messages):
            await self._grown.wait()
        return self._messages[index]

    @property
    def count(self) -> int:
        return self._count


class FeedReader(AsyncIterator[str]):
    """One page's place in the feed. It gives all that is kept, then `live`, then each message as it comes."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._place = 0
        self._live_from: int | None = feed.count

    async def __anext__(self) -> str:
        if self._live_from is not None and self._place >= self._live_from:
            self._live_from = None
            return json.dumps({"type": "live"})
        self._place, text = await self._feed.after(self._place)
        return text
