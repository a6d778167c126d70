"""Length-prefixed frames over a stream, with keep-alives and a bounded queue."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from math import inf
from typing import Any

import trio

from p2parena.errors import ProtocolError
from p2parena.net.nurseries import open_nursery
from p2parena.wire.limits import MAX_MESSAGE_BYTES
from p2parena.wire.rate import Rate

MAX_STRANGER_FRAME_BYTES = 4096
MAX_QUEUED_BYTES = 2 * MAX_MESSAGE_BYTES
MESSAGES_PER_SECOND = 5000
BYTES_PER_SECOND = 16 * 1024 * 1024
FAREWELL_SECONDS = 1.0
_LENGTH_BYTES = 4
_KEEP_ALIVE = b""


class LinkLostError(ConnectionError):
    """The other end closed, went quiet or stopped reading."""


_BROKEN = (trio.BrokenResourceError, trio.ClosedResourceError, OSError)


def _with_length(frame: bytes) -> bytes:
    return len(frame).to_bytes(_LENGTH_BYTES, "big") + frame


class Link:
    """Carries frames over one stream. Whoever opened the stream closes it.

    During a handshake, `send` and `receive` take turns. Afterwards, inside `running`, frames are posted
    without waiting, and the link ends by itself if the other side goes quiet or stops reading. Each read
    says how large a frame it will take, because that depends on what the other side has proved so far.
    """

    def __init__(self, stream: trio.abc.Stream, remote_host: str = "") -> None:
        self.stream = stream
        self.remote_host = remote_host
        self._received = bytearray()
        self._queued = bytearray()
        self._pumping = trio.lowlevel.ParkingLot()
        self._finishing = False
        self._scope = trio.CancelScope()
        self._written_at = self._reading_since = inf
        self._message_rate = Rate(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND, trio.current_time())
        self._byte_rate = Rate(BYTES_PER_SECOND, BYTES_PER_SECOND, trio.current_time())
        self._unmetered_messages = self._unmetered_bytes = 0

    async def send(self, frame: bytes) -> None:
        """For a handshake. Once the link is `running`, use `post`."""
        await self._write(_with_length(frame))

    def post(self, frame: bytes) -> None:
        """Queue a frame. A reader so slow that the queue overflows loses its link."""
        if len(self._queued) + len(frame) > MAX_QUEUED_BYTES:
            self._queued.clear()
            self.drop()
        elif not self._scope.cancel_called:
            self._queued += _with_length(frame)
            self._pumping.unpark()

    async def receive(self, limit: int) -> bytes:
        """Raises `LinkLostError`, or `ProtocolError` for a frame of more than `limit` bytes."""
        while (frame := self._next_frame(limit)) is None:
            await self._read()
        return frame

    async def receive_all(self, limit: int) -> list[bytes]:
        """At least one frame, and all that have come."""
        frames = [await self.receive(limit)]
        while (frame := self._next_frame(limit)) is not None:
            frames.append(frame)
        return frames

    def drop(self) -> None:
        """End `running` at once."""
        self._scope.cancel()

    @asynccontextmanager
    async def running(self, beat: float, silence: float) -> AsyncIterator[None]:
        """Sends what is posted, and a keep-alive after `beat` idle seconds. Raises `LinkLostError`."""
        self._written_at = trio.current_time()
        with self._scope:
            async with open_nursery() as nursery:
                nursery.start_soon(self._pump, nursery.cancel_scope)
                nursery.start_soon(self._keep_time, beat, silence)
                yield
                self._finishing = True
                self._pumping.unpark()
                nursery.cancel_scope.relative_deadline = FAREWELL_SECONDS
        if self._scope.cancelled_caught:
            raise LinkLostError

    async def part(self) -> None:
        """Let the other end read all that was sent. Closing with unread input would reset the connection."""
        transport: Any = getattr(self.stream, "transport_stream", self.stream)
        with trio.move_on_after(FAREWELL_SECONDS), suppress(*_BROKEN):
            if isinstance(transport, trio.abc.HalfCloseableStream):
                await transport.send_eof()
                while await transport.receive_some():
                    pass

    async def _pump(self, running: trio.CancelScope) -> None:
        while self._queued or not self._finishing:
            if self._queued:
                data, self._queued, self._written_at = self._queued, bytearray(), trio.current_time()
                await self._write(bytes(data))
            else:
                await self._pumping.park()
        running.cancel()

    async def _keep_time(self, beat: float, silence: float) -> None:
        """One timer for the link, because a timeout around each read and write costs more than they do."""
        while (now := trio.current_time()) < self._reading_since + silence:
            if now >= self._written_at + beat:
                self._written_at = now
                self.post(_KEEP_ALIVE)
            # While nobody is reading, silence cannot be told from being too busy to listen.
            give_up_at = min(self._reading_since, now) + silence
            await trio.sleep_until(min(self._written_at + beat, give_up_at))
        self.drop()

    async def _write(self, data: bytes) -> None:
        try:
            await self.stream.send_all(data)
        except _BROKEN as error:
            raise LinkLostError from error

    async def _read(self) -> None:
        now = trio.current_time()
        pause = max(
            self._message_rate.delay(self._unmetered_messages, now),
            self._byte_rate.delay(self._unmetered_bytes, now),
        )
        self._unmetered_messages = self._unmetered_bytes = 0
        if pause:
            await trio.sleep(pause)
        self._reading_since = now + pause
        try:
            data = await self.stream.receive_some()
        except _BROKEN as error:
            raise LinkLostError from error
        finally:
            self._reading_since = inf
        if not data:
            raise LinkLostError
        self._received += data
        self._unmetered_bytes = len(data)

    def _next_frame(self, limit: int) -> bytes | None:
        """The next frame that has come whole. Keep-alives are passed over."""
        buffer = self._received
        while len(buffer) >= _LENGTH_BYTES:
            size = int.from_bytes(buffer[:_LENGTH_BYTES], "big")
            if size > limit:
                raise ProtocolError(f"a frame of {size} bytes is over the limit of {limit}", "oversized")
            end = _LENGTH_BYTES + size
            if len(buffer) < end:
                break
            frame = bytes(buffer[_LENGTH_BYTES:end])
            del buffer[:end]
            self._unmetered_messages += 1
            if frame != _KEEP_ALIVE:
                return frame
        return None
