"""Runs one I/O-free peer over a mesh, a journal and trio's clock."""

from collections.abc import Callable
from contextlib import suppress

import trio

from p2parena.errors import ProtocolError
from p2parena.net.journal import Journal
from p2parena.net.link import Link
from p2parena.net.mesh import Delivery, Mesh
from p2parena.peer.events import Event, Notice
from p2parena.peer.peer import Peer


class Driver:
    def __init__(
        self, peer: Peer, mesh: Mesh, journal: Journal | None, show: Callable[[Event], None]
    ) -> None:
        self.peer = peer
        self.mesh = mesh
        self._journal = journal
        self._show = show
        self._connected: dict[int, Link] = {}
        self._faulty: set[int] = set()
        mesh.on_fault = self._report_fault

    def wake(self) -> None:
        self.mesh.wake()

    async def run(self) -> None:
        """Returns when the game has ended here. Raises `StorageError` if the journal cannot be written."""
        peer = self.peer
        while True:
            output = peer.advance(trio.current_time())
            if output.records and self._journal is not None:
                # Slower than syncing here, but a stalled disk must not stop the links.
                await trio.to_thread.run_sync(self._journal.append, output.records)
            for number, message in output.messages:
                if number in self._connected:
                    self._connected[number].post(message)
            for event in output.events:
                self._show(event)
            if peer.done:
                break
            if peer.busy:
                await trio.to_thread.run_sync(peer.work)
            else:
                with trio.move_on_at(peer.deadline):
                    self._take(await self.mesh.inbox.receive())
            with suppress(trio.WouldBlock):
                while True:
                    self._take(self.mesh.inbox.receive_nowait())
            self._forget_lost_links()
        await self.mesh.close()

    def _forget_lost_links(self) -> None:
        for number in [n for n, link in self._connected.items() if self.mesh.links.get(n) is not link]:
            del self._connected[number]
            self.peer.disconnect(number)

    def _take(self, delivery: Delivery | None) -> None:
        if delivery is None:
            return
        number, link, frames = delivery
        now = trio.current_time()
        if not frames:
            self._connected[number] = link
            self.peer.connect(number, now)
        elif self._connected.get(number) is link:
            try:
                for frame in frames:
                    self.peer.receive(number, frame, now)
            except ProtocolError as error:
                link.drop()
                del self._connected[number]
                self.peer.disconnect(number)
                self._report_fault(number, error)

    def _report_fault(self, number: int, error: ProtocolError) -> None:
        names = self.peer.charter.names
        if number < len(names) and number not in self._faulty:
            self._faulty.add(number)
            self._show(Notice("bad-message", f"Closed the link to {names[number]}: {error}."))
