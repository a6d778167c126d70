"""A seat's feed, less all that is the owner's business."""

from collections.abc import Callable, Mapping
from typing import Any

from p2parena_cli.web.feed import Feed

# These name the owner's files, and only the owner can act on them.
_ABOUT_FILES = ("cannot-save", "transcript-unsaved", "transcript-elsewhere", "transcript-moved")
_ABOUT_THE_NETWORK = ("no-discovery",)


class PhoneFeed(Feed):
    """Holds no path and no invite code. With the code, a phone's secret would open more than one seat."""

    def __init__(self, tell_owner: Callable[[str], None]) -> None:
        super().__init__()
        self._tell_owner = tell_owner

    def add(self, message: Mapping[str, Any]) -> None:
        match message:
            case {"type": "invitation" | "lobby"}:
                pass
            case {"type": "notice", "code": code} if code in _ABOUT_THE_NETWORK:
                pass
            case {"type": "notice", "code": code} if code in _ABOUT_FILES:
                self._tell_owner(message["text"])
            case {"type": "roster" | "start"}:
                super().add({**message, "code": None})
            case {"type": "result", "transcript": str()}:
                super().add({**message, "transcript": "transcript"})
            case _:
                super().add(message)
