"""The far end of a link, in memory. TLS is left out, and no socket is opened."""

from math import inf

import trio

from p2parena.net.links.handshake import Tunnel
from p2parena.net.transport.binding import Binding
from p2parena.net.transport.link import Link
from p2parena.net.transport.tcp import Port
from tests.fuzz.scripts import frame, load

CODE = "7-amber-falcon"
ADDRESSES = (("127.0.0.1", 4000), ("::1", 4000))
PORT = Port(Binding("127.0.0.1"), 4000, [])


class FarEnd(trio.abc.Stream):
    """Says what a script gives it. `heard` has the fields of the peer's latest message of each kind."""

    def __init__(self, on_hearing=lambda kind, fields: None):
        self.heard = {}
        self.said = b""
        self.is_closed = False
        self._on_hearing = on_hearing
        self._to_peer, self._from_here = trio.open_memory_channel(inf)

    def tunnel(self, *, dialled, protocol=2):
        """The peer's end. `dialled` says whether the peer opened it."""
        return Tunnel(Link(self, "127.0.0.1"), dialled, protocol, (bytes(32),) * 3)

    def say(self, message):
        self.said = raw = frame(message)
        if not self.is_closed:
            self._to_peer.send_nowait(len(raw).to_bytes(4, "big") + raw)

    def hang_up(self):
        self.is_closed = True
        self._to_peer.close()

    async def send_all(self, data):
        while data:
            end = 4 + int.from_bytes(data[:4], "big")
            kind, *fields = load(data[4:end]) or (None,)
            self.heard[kind], data = fields, data[end:]
            self._on_hearing(kind, fields)

    async def receive_some(self, max_bytes=None):
        return await anext(self._from_here, b"")

    async def wait_send_all_might_not_block(self):
        await trio.lowlevel.checkpoint()

    async def aclose(self):
        self.hang_up()
        await trio.lowlevel.checkpoint()
