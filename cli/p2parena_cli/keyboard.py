"""Standard input as lines for trio, read by a thread because Windows cannot wait on a console."""

import contextlib
import os
import select
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import trio

from p2parena_cli.messages import MAX_MESSAGE_BYTES

_CHUNK_BYTES = 4096
_MAX_LINES_TOGETHER = 100
_SIGNAL_DELAY_SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class Line:
    data: bytes
    """Without its ending. A line over the limit is cut to one byte over it."""
    at: float
    """When it was read, by `time.monotonic`."""
    more: bool = False
    """Whether a terminal had taken another line already, as it has when several are pasted."""


def split_lines(read: Callable[[], bytes]) -> Iterator[bytes]:
    """Lines from chunks of bytes, in bounded memory however long a line is."""
    keep = MAX_MESSAGE_BYTES + 1
    rest = b""
    while chunk := read():
        *lines, rest = (rest + chunk).split(b"\n")
        rest = rest[: keep + 1]
        yield from (line.removesuffix(b"\r")[:keep] for line in lines)
    if rest:
        yield rest[:keep]


class Keyboard:
    """What is typed or piped in. Call `start` inside trio, then take `lines` until the input ends."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self.encoding = "utf-8" if sys.stdin is None else sys.stdin.encoding
        self._send, self.lines = trio.open_memory_channel[Line](0)
        self._interrupted = threading.Event()
        self._lines_read = self._lines_taken = 0

    def start(self) -> None:
        token = trio.lowlevel.current_trio_token()
        threading.Thread(target=self._forward, args=(token,), name="keyboard", daemon=True).start()

    async def entered_together(self) -> list[Line]:
        """The next line, and those that a terminal has shown below it already. Empty once the input ends."""
        together: list[Line] = []
        async for line in self.lines:
            together.append(line)
            if not line.more or len(together) == _MAX_LINES_TOGETHER:
                break
        self._lines_taken += len(together)
        return together

    def is_ahead(self) -> bool:
        """Whether a line has been read that `entered_together` has not returned yet."""
        return self._lines_read > self._lines_taken

    def note_interrupt(self) -> None:
        """Ctrl-C ends a console read on Windows as if the input had ended. This tells the two apart."""
        self._interrupted.set()

    def _forward(self, token: trio.lowlevel.TrioToken) -> None:
        with contextlib.suppress(trio.RunFinishedError, trio.Cancelled):
            for data in split_lines(self._read):
                self._lines_read += 1
                line = Line(data, time.monotonic(), self._has_more())
                trio.from_thread.run(self._send.send, line, trio_token=token)
            trio.from_thread.run_sync(self._send.close, trio_token=token)

    def _has_more(self) -> bool:
        return self.is_terminal and os.name != "nt" and bool(select.select([sys.stdin], [], [], 0)[0])

    def _read(self) -> bytes:
        if sys.stdin is None:
            return b""
        # The raw stream, because a thread blocked in the buffered one holds a lock that Python needs to exit.
        buffered: Any = sys.stdin.buffer
        while True:
            self._interrupted.clear()
            try:
                chunk: bytes | None = buffered.raw.read(_CHUNK_BYTES)
            except (OSError, ValueError):
                chunk = b""
            if chunk is None:
                time.sleep(_SIGNAL_DELAY_SECONDS)  # Another program left the stream non-blocking.
            elif chunk or not self._read_was_interrupted():
                return chunk

    def _read_was_interrupted(self) -> bool:
        """The signal can be handled a moment after the read that it cut short has returned."""
        return self.is_terminal and self._interrupted.wait(_SIGNAL_DELAY_SECONDS)
