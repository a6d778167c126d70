"""Length-prefixed frames over a stream, with keep-alives and a bounded queue."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from math import inf
from typing import Any

import trio

from p2parena.errors import ProtocolError
from p2parena.net.groups import open_nursery
from p2parena.peer.rate import Rate
from p2parena.wire.limits import MAX_MESSAGE_BYTES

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


class Link:
    def __init__(self, stream: trio.abc.Stream, remote_host: str = "") -> None:
        self.stream = stream
        self.remote_host = remote_host
        self.frame_limit = MAX_STRANGER_FRAME_BYTES
        self._received = bytearray()
        self._frames: deque[bytes] = deque()
        self._queued = bytearray()
        self._pumping = trio.lowlevel.ParkingLot()
        self._finishing = False
        self._scope = trio.CancelScope()
        self._written_at = self._reading_since = inf
        self._messages = Rate(MESSAGES_PER_SECOND, MESSAGES_PER_SECOND, trio.current_time())
        self._volume = Rate(BYTES_PER_SECOND, BYTES_PER_SECOND, trio.current_time())
        self._unpaid_messages = self._unpaid_bytes = 0

    async def send(self, frame: bytes) -> None:
        """For a handshake. Once the link is `running`, use `post`."""
        await self._write(len(frame).to_bytes(_LENGTH_BYTES, "big") + frame)

    def post(self, frame: bytes) -> None:
        """Queue a frame. A reader so slow that the queue overflows loses its link."""
        if len(self._queued) + len(frame) > MAX_QUEUED_BYTES:
            self._queued.clear()
            self.drop()
        elif not self._scope.cancel_called:
            self._queued += len(frame).to_bytes(_LENGTH_BYTES, "big") + frame
            self._pumping.unpark()

    async def receive(self) -> bytes:
        """Raises `LinkLostError`, or `ProtocolError` for a frame over the limit."""
        while not self._frames and not self._split(most=1):
            await self._read()
        return self._frames.popleft()

    async def receive_all(self) -> list[bytes]:
        """At least one frame, and all that have come."""
        frames = [await self.receive()]
        self._split(most=None)
        frames += self._frames
        self._frames.clear()
        return frames

    def drop(self) -> None:
        """End `running` at once."""
        self._scope.cancel()

    @asynccontextmanager
    async def running(self, beat: float, silence: float) -> AsyncIterator[None]:
        """Sends what is posted, and a keep-alive after `beat` idle seconds. Raises `LinkLostError`."""
        self.frame_limit, self._written_at = MAX_MESSAGE_BYTES, trio.current_time()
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
            await trio.sleep_until(min(self._written_at + beat, min(self._reading_since, now) + silence))
        self.drop()

    async def _write(self, data: bytes) -> None:
        try:
            await self.stream.send_all(data)
        except _BROKEN as error:
            raise LinkLostError from error

    async def _read(self) -> None:
        now = trio.current_time()
        pause = max(
            self._messages.delay(self._unpaid_messages, now), self._volume.delay(self._unpaid_bytes, now)
        )
        self._unpaid_messages = self._unpaid_bytes = 0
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
        self._unpaid_bytes = len(data)

    def _split(self, most: int | None) -> bool:
        buffer = self._received
        while len(buffer) >= _LENGTH_BYTES and len(self._frames) != most:
            size = int.from_bytes(buffer[:_LENGTH_BYTES], "big")
            if size > self.frame_limit:
                message = f"a frame of {size} bytes is over the limit of {self.frame_limit}"
                raise ProtocolError(message, "oversized")
            if len(buffer) < _LENGTH_BYTES + size:
                break
            if size:
                self._frames.append(bytes(buffer[_LENGTH_BYTES : _LENGTH_BYTES + size]))
            del buffer[: _LENGTH_BYTES + size]
            self._unpaid_messages += 1
        return bool(self._frames)
