"""Runs one I/O-free peer over a mesh, a journal and trio's clock."""

import time
from collections.abc import Callable
from contextlib import suppress

import trio

from p2parena.engine import Bot
from p2parena.errors import ProtocolError
from p2parena.net.links.mesh import Delivery, Faulted, Mesh, Opened, Received
from p2parena.net.nurseries import open_nursery
from p2parena.net.transport.link import Link
from p2parena.peer.events import Event, Notice
from p2parena.peer.peer import Peer
from p2parena.peer.presence import silence_seconds
from p2parena.seating.neighbours import Neighbours
from p2parena.seating.thinker import Thinker
from p2parena.storage.journal import Journal

# A busy computer can be this late without having slept.
MIN_SLEEP_SECONDS = 3.0
_MOST_TURNS_FOR_THE_READER = 100


class Driver:
    """Does a peer's I/O: it feeds the peer from the mesh and from its neighbours, and carries out its output.

    Records are synced to the journal before anything else of the same output is sent or shown.
    """

    def __init__(
        self,
        peer: Peer,
        mesh: Mesh,
        neighbours: Neighbours,
        journal: Journal | None,
        show: Callable[[Event], None],
        make_bot: Callable[[], Bot] | None,
        advanced: Callable[[], None],
    ) -> None:
        """With `make_bot`, the peer must expect an outside bot. `show` and `advanced` must not block."""
        self.peer = peer
        self.mesh = mesh
        self.stopped = trio.Event()
        self._journal = journal
        self._advanced = advanced
        self._stopping = False
        self._last_turn = trio.current_time(), time.time()
        self._show = show
        self._thinker = None if make_bot is None else Thinker(make_bot, peer.questions, self.wake)
        self._connected: dict[int, Link] = {}
        """The links that the peer has been told of."""
        self._reported: set[int] = set()
        self._neighbours = neighbours
        self._beside: set[int] = set()
        """The seats of this process that the peer has been told of."""
        neighbours.listen(peer.seat, self.wake)

    def wake(self) -> None:
        """Call it after giving the peer an answer, a chat line or a resignation."""
        self.mesh.wake()

    async def run(self, afterwards: trio.Nursery) -> None:
        """Returns when the game has ended here. Raises `StorageError` if the journal cannot be written.

        A peer that is in the room goes on `afterwards`, with no journal, until `stop_lingering`.
        """
        self._last_turn = trio.current_time(), time.time()
        self._beside = set(self._neighbours.present) - {self.peer.seat}
        for seat in sorted(self._beside):
            self.peer.connect(seat, trio.current_time())
        async with open_nursery() as nursery:
            if self._thinker is not None:
                nursery.start_soon(self._thinker.run)
            await self._drive(lambda: self.peer.done)
            nursery.cancel_scope.cancel()
        if self.peer.in_room:
            self._journal = self._thinker = None
            afterwards.start_soon(self._linger)
        else:
            await self._stop()

    def stop_lingering(self) -> None:
        self._stopping = True
        self.wake()

    async def _linger(self) -> None:
        await self._drive(lambda: self._stopping)
        await self._stop()

    async def _stop(self) -> None:
        self._neighbours.leave(self.peer.seat)
        await self.mesh.close()
        self.stopped.set()

    async def _drive(self, is_over: Callable[[], bool]) -> None:
        peer = self.peer
        while True:
            self._notice_sleep()
            output = peer.advance(trio.current_time())
            if output.records and self._journal is not None:
                # Slower than syncing here, but a stalled disk must not stop the links.
                await trio.to_thread.run_sync(self._journal.append, output.records)
            for number, message in output.messages:
                if number in self._beside:
                    self._neighbours.post(peer.seat, number, message)
                elif number in self._connected:
                    self._connected[number].post(message)
            for event in output.events:
                self._show(event)
            self._advanced()
            if is_over():
                return
            if self._thinker is not None:
                self._thinker.look()
            await self._let_the_reader_keep_up(len(output.events))
            if peer.busy:
                await trio.to_thread.run_sync(peer.work)
            else:
                with trio.move_on_at(peer.deadline):
                    self._take(await self.mesh.inbox.receive())
            with suppress(trio.WouldBlock):
                while True:
                    self._take(self.mesh.inbox.receive_nowait())
            self._hear_the_neighbours()
            for number, link in list(self._connected.items()):
                if self.mesh.links.get(number) is not link:
                    self._disconnect(number)

    async def _let_the_reader_keep_up(self, events: int) -> None:
        """A reader gets one event in each turn of the loop. A table with no links would leave it behind."""
        if len(self._beside) + 1 == len(self.peer.charter.places):
            for _ in range(min(events, _MOST_TURNS_FOR_THE_READER)):
                await trio.lowlevel.checkpoint()

    def _hear_the_neighbours(self) -> None:
        peer, now = self.peer, trio.current_time()
        for seat, message in self._neighbours.take(peer.seat):
            try:
                peer.receive(seat, message, now)
            except ProtocolError as error:
                self._report_fault(seat, error)
        for seat in self._beside.difference(self._neighbours.present):
            self._beside.remove(seat)
            peer.disconnect(seat)

    def _notice_sleep(self) -> None:
        """A stopped process sees trio's clock jump. A sleeping computer may see only the wall clock jump."""
        before, self._last_turn = self._last_turn, (trio.current_time(), time.time())
        seconds = max(now - then for now, then in zip(self._last_turn, before, strict=True))
        if seconds > max(MIN_SLEEP_SECONDS, silence_seconds(self.peer.charter)):
            self.peer.wake(trio.current_time())
            if self.peer.end is None:
                text = f"This computer was asleep or stopped for {seconds:.0f} s. It reconnects by itself."
                self._show(Notice("woke", text))

    def _take(self, delivery: Delivery | None) -> None:
        now = trio.current_time()
        match delivery:
            case Received(number, link, frames) if self._connected.get(number) is link:
                try:
                    for frame in frames:
                        self.peer.receive(number, frame, now)
                except ProtocolError as error:
                    link.drop()
                    self._disconnect(number)
                    self._report_fault(number, error)
            case Opened(number, link):
                self._connected[number] = link
                self.peer.connect(number, now)
            case Faulted(number, fault):
                self._report_fault(number, fault)

    def _disconnect(self, number: int) -> None:
        del self._connected[number]
        self.peer.disconnect(number)

    def _report_fault(self, number: int, error: ProtocolError) -> None:
        """Once for each seat, and never for a spectator."""
        names = self.peer.charter.names
        if number < len(names) and number not in self._reported:
            self._reported.add(number)
            self._show(Notice("bad-message", f"Closed the link to {names[number]}: {error}."))
