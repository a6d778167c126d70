"""An output stream whose writer never waits for its reader."""

import io
import threading
import time
from collections import deque
from typing import TYPE_CHECKING

import trio

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

MAX_UNWRITTEN_BYTES = 64 * 1024
"""Past this, a front end waits for room before it writes more."""
MAX_SPOOLED_BYTES = 16 * 1024 * 1024
"""Past this, writes are dropped. Only what does not wait for room gets there, such as a plug-in's prints."""
_RETRY_SECONDS = 0.05


class Spool(io.RawIOBase):
    """Stands in for a raw stream. It takes each write at once, and a thread passes them on in order.

    A thread, because Windows cannot wait on a console or a pipe, and a descriptor that is shared with other
    programs must not be made non-blocking. The raw stream, because a thread blocked in a buffered one holds
    a lock that Python needs to exit.
    """

    def __init__(self, target: io.RawIOBase) -> None:
        self.failure: OSError | None = None
        """Why the target could not be written. All that follows is dropped."""
        self.name = getattr(target, "name", "")
        self._target = target
        self._chunks: deque[bytes] = deque()
        self._unwritten = 0
        self._changed = threading.Condition()
        self._stopped = threading.Event()
        threading.Thread(target=self._pass_on, name="spool", daemon=True).start()

    @property
    def full(self) -> bool:
        return self._unwritten > MAX_UNWRITTEN_BYTES

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._target.fileno()

    def isatty(self) -> bool:
        return self._target.isatty()

    def write(self, data: "ReadableBuffer") -> int:
        chunk = bytes(data)
        with self._changed:
            if chunk and self._unwritten < MAX_SPOOLED_BYTES and not self._stopped.is_set():
                self._chunks.append(chunk)
                self._unwritten += len(chunk)
                self._changed.notify_all()
        return len(chunk)

    def wait_until_written(self, seconds: float) -> bool:
        """Returns whether nothing is left to write."""
        with self._changed:
            return self._changed.wait_for(lambda: self._unwritten == 0, seconds)

    async def wait_for_room(self) -> None:
        def wait() -> None:
            with self._changed:
                self._changed.wait_for(lambda: not self.full)

        if self.full:
            await trio.to_thread.run_sync(wait, abandon_on_cancel=True)

    async def wait_until_stopped(self) -> None:
        await trio.to_thread.run_sync(self._stopped.wait, abandon_on_cancel=True)

    def stop(self) -> None:
        """Drop what is unwritten, and release all that wait."""
        with self._changed:
            self._stopped.set()
            self._chunks.clear()
            self._unwritten = 0
            self._changed.notify_all()

    def _pass_on(self) -> None:
        try:
            while data := self._take():
                self._write_whole(data)
        except OSError as error:
            self.failure = error
            self.stop()

    def _take(self) -> bytes:
        """Empty once the spool has stopped."""
        with self._changed:
            self._changed.wait_for(lambda: self._chunks or self._stopped.is_set())
            data = b"".join(self._chunks)
            self._chunks.clear()
            return data

    def _write_whole(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            written = self._target.write(rest)
            if written is None:
                time.sleep(_RETRY_SECONDS)  # Another program left the stream non-blocking.
            else:
                rest = rest[written:]
        with self._changed:
            if not self._stopped.is_set():
                self._unwritten -= len(data)
                self._changed.notify_all()
