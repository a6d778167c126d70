"""A transcript made ready for scrubbing. The page holds the story, and asks for one view at a time."""

import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import p2parena
from p2parena_cli import messages

MAX_RECORDING_BYTES = 256 * 1024 * 1024


class Recording:
    """A whole replay in memory: its story, and a compressed view for each frame of the timeline.

    It reads the transcript as it is built, which is slow, so build it in a thread. It goes as far as the
    transcript holds, and the verdict tells why it goes no further.
    """

    def __init__(self, path: Path, check_cancelled: Callable[[], None]) -> None:
        self.start: p2parena.Start | None = None
        self._frames: list[dict[str, Any]] = []
        self._views: list[bytes] = []
        self._story: list[dict[str, Any]] = []
        self._result: dict[str, Any] | None = None
        self._size = 0
        try:
            for event in p2parena.replay(path):
                check_cancelled()
                self._take(event)
        except p2parena.TranscriptError:
            self._result = None
        if self._frames:
            # A removal in the last step need not come with a view.
            self._frames[-1]["told"] = len(self._story)

    def timeline_message(self) -> dict[str, Any]:
        return {"type": "timeline", "frames": self._frames, "story": self._story, "result": self._result}

    def frame_message(self, frame: int) -> dict[str, Any]:
        if frame >= len(self._views):
            raise p2parena.AnswerError(f"This replay has {len(self._views)} frames, from 0.", "bad-frame")
        return {"type": "frame", "frame": frame, **json.loads(zlib.decompress(self._views[frame]))}

    def _take(self, event: p2parena.Event) -> None:
        match event:
            case p2parena.Start():
                self.start = event
            case p2parena.View():
                layout = {} if event.layout is None else {"layout": event.layout}
                self._views.append(zlib.compress(json.dumps({"view": event.view, **layout}).encode(), 1))
                self._frames.append({"step": event.step, "told": len(self._story), "life": _life(event.view)})
                self._size += len(self._views[-1])
            case p2parena.End():
                self._result = messages.event_message(event)
            case _:
                self._story.append(messages.event_message(event))
                self._size += len(json.dumps(self._story[-1]))
        if self._size > MAX_RECORDING_BYTES:
            raise p2parena.InputError("This game is too long for the page. Replay it in a terminal.")


def _life(view: p2parena.Record) -> list[int] | None:
    """Any game gets the chart if its view has `players`, each with a whole number as `life`."""
    players = view.get("players")
    if not isinstance(players, list | tuple):
        return None
    life: list[Any] = [player.get("life") if isinstance(player, dict) else None for player in players]
    return life if all(type(each) is int for each in life) else None
