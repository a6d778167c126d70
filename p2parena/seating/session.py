"""One process's part in one table: its own seat, and any bots that it hosts."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import trio

from p2parena.engine import BotMaker
from p2parena.errors import AnswerError, TableError
from p2parena.net.discovery.search import announced_id, search
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.listener import Listener
from p2parena.net.links.mesh import Mesh
from p2parena.net.nurseries import open_nursery
from p2parena.net.transport.tcp import Port, allow_open_files, reopen_port
from p2parena.peer.events import Chat, End, Event, Notice, Spectators, Start
from p2parena.peer.narration.narrator import Audience
from p2parena.peer.peer import Peer
from p2parena.peer.timing.consent import Answers
from p2parena.seating.absences import Absences
from p2parena.seating.driver import Driver
from p2parena.seating.local_seat import LocalSeat, bot_maker, quick_bot
from p2parena.seating.neighbours import Neighbours
from p2parena.seating.person import Person
from p2parena.seating.reception import Reception
from p2parena.seating.saving import HeldFolder
from p2parena.seating.station import Station
from p2parena.storage.finished import note_ending
from p2parena.storage.transcripts import TranscriptFile
from p2parena.wire.checks import ALONE, Checks, SharedChecks

SEARCH_AGAIN_SECONDS = 5.0
_OTHER_FILES = 200


class Session:
    """Runs a peer for each of this process's seats at one table, keeps the notes, and saves the transcript.

    The first seat is the front end's own. In a room, its peer stays after the game: for chat, for the call
    to the next table, and for a friend who comes back too late and wants the result.
    """

    def __init__(
        self,
        person: Person,
        station: Station,
        seats: Sequence[LocalSeat],
        addresses: AddressBook,
        held: HeldFolder | None,
    ) -> None:
        """It releases the folder that is `held`. A demo has none."""
        self.charter = seats[0].ticket.charter
        self.addresses = addresses
        self.transcript = TranscriptFile(person.profile.home, person.out, person.show)
        self.player: Driver | None = None
        """The driver that takes the front end's answers. There is none in a demo."""
        self.absences: Absences | None = None
        self.end: End | None = None
        self.result: End | None = None
        """The finished game's. A seat that has resigned or was dropped may learn it after its own `end`."""
        self.over = trio.Event()
        """Set once no seat here plays any more, and the files are put away."""
        self._person = person
        self._station = station
        self._seats = seats
        self._held = held
        self._is_demo = held is None
        self._connect = person.connect_to([place.key for place in self.charter.places])
        self._notes = person.notes(station.code, {}, addresses)
        self._answers: Answers | None = {} if person.in_room else None
        self._drivers: list[Driver] = []
        self._ports: list[Port] = [person.port]
        self._advanced = trio.Event()
        self._retired = False
        self._closed = trio.Event()
        self._scope = trio.CancelScope()

    async def run(self, begun: Callable[[Mesh], None] = lambda mesh: None) -> None:
        """Returns when the game has ended for every seat here, or in a room once it is closed."""
        try:
            with self._scope:
                async with open_nursery() as links:
                    await self._play(links, begun)
                    await self._drivers[0].stopped.wait()
                    links.cancel_scope.cancel()
        finally:
            self._put_files_away()
            self._release_the_folder()
            self._station.reception.forget_game(self.charter.table)
            self._closed.set()

    @property
    def is_closed(self) -> bool:
        return self._scope.cancel_called

    async def next_news(self) -> None:
        """Returns after the own peer has next advanced, which it does at least once a beat."""
        await self._advanced.wait()

    def retire(self) -> None:
        """The player has gone on to a later table. An unfinished game is saved for `resume`."""
        self._retired = True
        if self.end is None or self.player is None:
            self.close()
            return
        self.player.peer.words.stop_inviting()
        self.player.peer.words.whereabouts = "moved-on"
        self.player.mesh.drop_links()

    def close(self) -> None:
        self._scope.cancel()

    async def leave(self) -> None:
        """The own seat has resigned or ended. Returns when the others have been told all that they need."""
        if self.result is None and (self.end is None or self.end.status != "finished"):
            self._resign_bots()
        await self.over.wait()
        if self._person.in_room and not self._closed.is_set():
            self._drivers[0].stop_lingering()
            await self._closed.wait()

    def _resign_bots(self) -> None:
        """Resigning shrinks the voters. Vanishing with the host could cost the table its majority."""
        for bot in self._drivers[1:]:
            with suppress(AnswerError):
                bot.peer.resign()
                bot.wake()

    def wake(self) -> None:
        for driver in self._drivers:
            driver.wake()

    def save_notes(self) -> None:
        if self._held is not None and self._drivers:
            ports = {
                seat.ticket.seat: port.number for seat, port in zip(self._seats, self._ports, strict=True)
            }
            orders = self._drivers[0].peer.orders
            addresses, memo = self.addresses.by_seat(), self._person.memo
            notes = replace(self._notes, ports=ports, addresses=addresses, orders=orders, memo=memo)
            self._held.folder.write_notes(notes)

    async def _play(self, links: trio.Nursery, begun: Callable[[Mesh], None]) -> None:
        async with open_nursery() as for_the_game:
            receptions = await self._open_ports(for_the_game)
            self._drivers = await self._make_drivers()
            if not self._is_demo:
                self.player = self._drivers[0]
            if self._answers is not None:
                self.absences = Absences(self._answers, [each.peer for each in self._drivers], self._show)
            self._station.beacon.announce_game(self.charter, self._seats[0].ticket.seat)
            for_the_game.start_soon(self._search_for_the_missing)
            for_the_game.start_soon(self._keep_notes)
            async with open_nursery() as running:
                for driver, reception in zip(self._drivers, receptions, strict=True):
                    reception.begin_game(driver.mesh)
                    driver.mesh.start_dialling(links)
                    running.start_soon(driver.run, links)
                begun(self._drivers[0].mesh)
            for_the_game.cancel_scope.cancel()
        self._put_files_away()

    async def _open_ports(self, nursery: trio.Nursery) -> list[Reception]:
        # Each local seat has a socket for every seat elsewhere, and two while both sides dial.
        here, elsewhere = len(self._seats), len(self.charter.places) - len(self._seats)
        allow_open_files(_OTHER_FILES + 2 * here * (1 + elsewhere))
        receptions = [self._station.reception]
        for bot in self._seats[1:]:
            self._ports.append(await reopen_port(nursery, self._person.port.binding, bot.port))
            receptions.append(Reception())
            Listener(nursery, self._ports[-1], self.charter.protocol, receptions[-1].welcome)
        for seat, port in zip(self._seats, self._ports, strict=True):
            self.addresses.learn(seat.ticket.seat, port.addresses())
        return receptions

    async def _make_drivers(self) -> list[Driver]:
        numbers = [seat.ticket.seat for seat in self._seats]
        # Where there are links to other computers, no bot may keep the loop from them.
        all_are_here = len(numbers) == len(self.charter.places)
        quick = [quick_bot(seat) if all_are_here else None for seat in self._seats]
        bots = [None if quick[place] else bot_maker(seat) for place, seat in enumerate(self._seats)]
        neighbours, checks = Neighbours(numbers), SharedChecks() if len(numbers) > 1 else ALONE
        drivers: list[Driver] = []
        for seat, port, in_loop, bot in zip(self._seats, self._ports, quick, bots, strict=True):
            is_own = not drivers
            audience: Audience = ("public" if self._is_demo else "seat") if is_own else "nobody"
            peer = await _start_peer(seat, in_loop, audience, self._answers, checks)
            connect = self._connect if is_own else None
            mesh = Mesh(
                seat.ticket, port, self.addresses, partial(self._worth_dialling, peer), numbers, connect
            )
            show = self._show if is_own else lambda event: None
            drivers.append(Driver(peer, mesh, neighbours, seat.journal, show, bot, self._look_around))
        return drivers

    def _worth_dialling(self, peer: Peer) -> tuple[int, ...]:
        if not peer.in_room:
            return peer.members
        if self._retired:
            return ()
        return tuple(sorted({*self.charter.people, *(peer.members if self.result is None else ())}))

    def _look_around(self) -> None:
        if self.absences is not None:
            self.absences.look()
        self._advanced.set()
        self._advanced = trio.Event()

    def _show(self, event: Event) -> None:
        person = self._person
        has_gone_on = self._retired or self._station.reception.lobby is not None
        if isinstance(event, Chat) and has_gone_on:
            person.show(replace(event, seat=None))
        elif self._retired or (has_gone_on and not isinstance(event, End)):
            return
        elif isinstance(event, End):
            self._show_end(event)
        elif isinstance(event, Spectators) and not person.in_room:
            # A program that was written before there was such an event still shows its player a notice.
            person.show(Notice("spectators", event.text))
        elif isinstance(event, Start):
            person.show(replace(event, code=self._station.code))
            self.transcript.make_way(self.charter)
        else:
            person.show(event)

    def _show_end(self, end: End) -> None:
        person = self._person
        self._save_transcript(ended=True)
        end = replace(end, transcript=self.transcript.path)
        if not self._is_demo:
            note_ending(person.profile.home, self.charter, self._seats[0].ticket.seat, end)
        if end.status != "finished" and not person.in_room:
            self._resign_bots()
        person.show(end if self.end is None else Notice("game-over", f"The game is over. {end.text}"))
        self.end = self.end or end
        if end.status == "finished" and person.in_room:
            self.result = end
            self._station.reception.is_between_games = True
            person.evening.add(self.charter, end.winners)
            person.show(person.evening.score())
            if self.over.is_set():
                self._release_the_folder()

    def _put_files_away(self) -> None:
        if self.over.is_set():
            return
        if self.transcript.path is None and self._drivers:
            self.save_notes()
            self._save_transcript(ended=False)
        if not self._runs_someone_who_plays_on():
            self._release_the_folder()
        self.over.set()

    def _release_the_folder(self) -> None:
        if self._held is None:
            return
        # The journal is the only copy of the game until a transcript is safe.
        if (
            self.end is not None
            and self.transcript.path is not None
            and not self._runs_someone_who_plays_on()
        ):
            self._held.folder.mark_finished()
        self._held.release()
        self._held = None

    def _runs_someone_who_plays_on(self) -> bool:
        """Their way back is this player's `resume`, so that stays possible after the own seat has left."""
        if self.end is None or self.end.status == "finished" or self.result is not None:
            return False
        own, places = self._drivers[0].peer, self.charter.places
        return any(places[seat].run_by == own.seat and not places[seat].bot for seat in own.members)

    def _save_transcript(self, *, ended: bool) -> None:
        peer = self._drivers[0].peer
        self.transcript.save(
            self.charter, None if self._is_demo else peer.seat, peer.transcript(), ended=ended
        )

    async def _keep_notes(self) -> None:
        while True:
            self.save_notes()
            await self.addresses.wait_for_change()

    async def _search_for_the_missing(self) -> None:
        """Two peers that have both moved can find each other only by name."""
        own, binding = self._drivers[0], self._person.port.binding
        while not binding.loopback:
            await trio.sleep(SEARCH_AGAIN_SECONDS)
            missing = {*own.peer.members} - {*(each.peer.seat for each in self._drivers), *own.mesh.links}
            if not missing:
                continue
            with suppress(TableError):
                for seen in await search(binding, 2.0):
                    if seen.table == announced_id(self.charter) and seen.number("seat") in missing:
                        self.addresses.learn(seen.number("seat"), seen.addresses)


async def _start_peer(
    seat: LocalSeat, bot: BotMaker | None, audience: Audience, answers: Answers | None, checks: Checks
) -> Peer:
    """In a thread, because going through a long journal takes seconds. The peer itself calls `bot`."""
    make = partial(
        Peer,
        journal=() if seat.journal is None else seat.journal.earlier[1:],
        bot=bot,
        outside_bot=bot is None and seat.bot is not None,
        orders=seat.orders,
        audience=audience,
        answers=answers,
        checks=checks,
    )
    return await trio.to_thread.run_sync(make, seat.ticket, seat.random, trio.current_time())
