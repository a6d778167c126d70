"""The notices that describe a wait, and so stay in sight for as long as it lasts."""

import p2parena
from p2parena_cli.web.feed import Feed

_WAITS = ("maybe-over", "reconnecting", "between-games", "next-game-begun", "lobby-closed", "watching")
_ENDS_OF_WAITS = ("reconnected", "game-over")


class Alerts:
    """Follows a seat's events, and tells the pages which notice holds now, if any."""

    def __init__(self, feed: Feed) -> None:
        self._feed = feed
        self._code: str | None = None
        self._unreachable: set[int] = set()

    def note(self, event: p2parena.Event) -> None:
        match event:
            case p2parena.Notice() if event.code in _WAITS:
                self._report(event.code, event.text)
            case p2parena.Notice() if event.code in _ENDS_OF_WAITS:
                self._report(None)
            case p2parena.Roster() | p2parena.Start() | p2parena.End():
                self._report(None)
            case p2parena.Waiting():
                if self._code == "maybe-over" and self._unreachable.difference(event.unreachable):
                    self._report(None)
                self._unreachable = set(event.unreachable)

    def _report(self, code: str | None, text: str = "") -> None:
        if code is not None or self._code is not None:
            self._code = code
            self._feed.add({"type": "alert", "code": code, "text": text})
