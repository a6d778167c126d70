"""Drives real peers with a fake clock, disk and network."""

import heapq
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

from p2parena.errors import AnswerError, ProtocolError
from p2parena.log.charter import Charter
from p2parena.log.messages import Ack, SignedMessages
from p2parena.peer.events import Ask
from p2parena.peer.founding import Founder, found_table, table_terms
from p2parena.peer.outbox import Output
from p2parena.peer.peer import Peer
from p2parena.peer.records import OwnSignature, Ticket, read_journal_record
from p2parena.testing import cheats, sharing_cheats, stallers
from p2parena.testing.cheats import Cheat, Plot
from p2parena.testing.guarantees import Guarantees
from p2parena.testing.schedule import Crash, Schedule
from p2parena.testing.violation import demand
from p2parena.wire.codec import digest

_CHEATS: dict[str, type[Cheat]] = {
    "withhold": cheats.Withhold,
    "dawdle": cheats.Dawdle,
    "double-sign": cheats.DoubleSign,
    "illegal": cheats.Illegal,
    "force-epochs": cheats.ForceEpochs,
    "refuse-draw": cheats.RefuseDraw,
    "propose-falsely": cheats.ProposeFalsely,
    "frame": cheats.Frame,
    "false-words": cheats.FalseWords,
    "lie": sharing_cheats.Lie,
    "quit": sharing_cheats.Quit,
    "stall": stallers.Stall,
    "starve": stallers.Starve,
    "outrank": stallers.Outrank,
    "divide": stallers.Divide,
}
_MAX_THINKING = 0.4
_GRACES_TO_FINISH = 120
GRACES_UNTIL_HOPELESS = 4
_LOOKS_PER_GRACE = 10
_MAX_HAPPENINGS = 2_000_000


class World:
    """One simulated table: real peers, and the clock, disks and network that a schedule makes go wrong."""

    def __init__(self, schedule: Schedule, rng: Random, guarantees: Guarantees) -> None:
        self._schedule = schedule
        self._rng = rng
        self._now = 0.0
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        self.guarantees = guarantees
        founders = [Founder(schedule.game, f"Seat {seat}", rng.randbytes) for seat in range(schedule.seats)]
        terms = table_terms(schedule.game, {}, schedule.grace, schedule.turn_limit or None)
        self._tickets = self._found(replace(terms, protocol=schedule.protocol), founders)
        self._disks: list[list[bytes]] = [[] for _ in founders]
        self._alarms: dict[int, float] = {}
        self._dying: dict[int, Crash] = {}
        self._gone_for_good: set[int] = set()
        self._cheats: dict[int, Cheat] = {}
        self.peers: dict[int, Peer] = {}
        self.running: set[int] = set()

    @property
    def honest(self) -> dict[int, Peer]:
        return {seat: peer for seat, peer in self.peers.items() if seat not in self._schedule.cheats}

    def run(self) -> None:
        """Raises `Violation`."""
        schedule = self._schedule
        for seat in range(schedule.seats):
            self._boot(seat)
        for crash in schedule.crashes:
            self._at(crash.at, partial(self._doom, crash))
        for at, seat in schedule.resignations:
            self._at(at, partial(self._resign, seat))
        quiet_from = schedule.quiet_from
        next_look = 0.0
        for happenings in count():
            demand(happenings < _MAX_HAPPENINGS, "The game goes on", "the peers never fall quiet")
            if not self._agenda or self._now > quiet_from + _GRACES_TO_FINISH * schedule.grace:
                break
            if happenings % 64 == 0 and self._now > schedule.heal_at and self._nothing_can_change(quiet_from):
                break
            if self._now >= next_look:
                next_look = self._now + schedule.grace / _LOOKS_PER_GRACE
                self.guarantees.check_progress([self.peers[seat] for seat in self._playing()], self._now)
            self._now, _, happen = heapq.heappop(self._agenda)
            happen()
        self.guarantees.conclude(self.honest, self._playing())

    def _found(self, terms: Charter, founders: list[Founder]) -> list[Ticket]:
        return found_table(terms, founders)

    def _honest_peer(self, seat: int, random: Callable[[int], bytes]) -> Peer:
        return Peer(self._tickets[seat], random, self._now, journal=self._disks[seat])

    def _playing(self) -> list[int]:
        return [seat for seat, peer in self.honest.items() if seat in self.running and peer.end is None]

    def _nothing_can_change(self, quiet_from: float) -> bool:
        playing = [self.peers[seat] for seat in self._playing()]
        if playing and any(seat in self.running and peer.end for seat, peer in self.honest.items()):
            # One that has ended may still hand over the last certificate.
            return False
        if self._now < quiet_from + GRACES_UNTIL_HOPELESS * self._schedule.grace:
            return not playing and not self._dying
        return all(2 * len(playing) <= len(peer._epochs.voters()) for peer in playing) or not any(
            peer._epochs.majority_in_reach for peer in playing
        )

    def _at(self, time: float, happen: Callable[[], None]) -> None:
        heapq.heappush(self._agenda, (time, next(self._order), happen))

    def _boot(self, seat: int) -> None:
        if seat in self._gone_for_good:
            return
        random = Random(self._rng.random()).randbytes
        cheat = _CHEATS.get(self._schedule.cheats.get(seat, ""))
        if cheat is None:
            peer = self._honest_peer(seat, random)
        else:
            peer = cheat.peer_class(self._tickets[seat], random, self._now, journal=self._disks[seat])
            plot = Plot(tuple(self._schedule.cheats), self._other_table())
            self._cheats[seat] = cheat(peer, self._rng, plot)
        self.peers[seat] = peer
        self.running.add(seat)
        self._alarms.pop(seat, None)
        for other in range(self._schedule.seats):
            if other != seat:
                peer.connect(other, self._now)
        self._advance(seat)

    def _other_table(self) -> list[list[bytes]]:
        if "frame" not in self._schedule.cheats.values():
            return []
        messages = SignedMessages(replace(self._tickets[0].charter, turn_limit_ms=1))
        return [
            [
                messages.sign(ticket.key, Ack, ticket.seat, 0, number, digest("elsewhere")).raw
                for number in range(8)
            ]
            for ticket in self._tickets
        ]

    def _doom(self, crash: Crash) -> None:
        if crash.downtime is None:
            self._gone_for_good.add(crash.seat)
        if crash.seat in self.running:
            self._dying[crash.seat] = crash

    def _resign(self, seat: int) -> None:
        self._act(seat, self.peers[seat], Peer.resign)

    def _act(self, seat: int, peer: Peer, action: Callable[[Peer], None]) -> None:
        if seat in self.running and self.peers[seat] is peer:
            with suppress(AnswerError):
                action(peer)
            self._advance(seat)

    def _deliver(self, source: int, target: int, message: bytes) -> None:
        if target not in self.running:
            return
        try:
            self.peers[target].receive(source, message, self._now)
        except ProtocolError as error:
            demand(
                source in self._cheats, "No false blame", f"seat {target} refused honest {source}: {error}"
            )
        else:
            if target in self._cheats:
                self._cheats[target].hear(source, message)
        self._set_alarm(target, self._now + 0.002)

    def _set_alarm(self, seat: int, time: float) -> None:
        if time < self._alarms.get(seat, time + 1):
            self._alarms[seat] = time
            self._at(time, partial(self._ring, seat, time))

    def _ring(self, seat: int, time: float) -> None:
        if self._alarms.get(seat) == time and seat in self.running:
            del self._alarms[seat]
            self._advance(seat)

    def _advance(self, seat: int) -> None:
        peer = self.peers[seat]
        while peer.busy:
            peer.work()
        output = peer.advance(self._now)
        # A crash strikes when it hurts: before a write, or between the write and some of the sends.
        crash = (
            self._dying.pop(seat)
            if seat in self._dying and (output.records or self._rng.random() < 0.2)
            else None
        )
        if crash is None or self._rng.random() < 0.5:
            self._carry_out(seat, output, reach=1.0 if crash is None else 0.5)
        if crash is not None:
            self.running.remove(seat)
            if crash.downtime is not None:
                self._at(max(crash.at + crash.downtime, self._now), partial(self._boot, seat))
        elif peer.done and not peer.in_room:
            self.running.remove(seat)
        else:
            self._set_alarm(seat, self._now + 0.001 if peer.busy else max(peer.deadline, self._now + 0.001))

    def _carry_out(self, seat: int, output: Output, reach: float) -> None:
        peer = self.peers[seat]
        self._write(seat, output.records)
        if seat in self._cheats:
            sent = list(self._cheats[seat].tamper(output.messages, self._now))
        else:
            self.guarantees.advanced(peer, self._now)
            sent = [(link, message, 0.0) for link, message in output.messages if self._rng.random() < reach]
        for link, message, delay in sent:
            self._transmit(seat, link, message, delay)
        for event in output.events:
            if isinstance(event, Ask):
                choose = partial(
                    Peer.choose, question=event.id, option=self._rng.randrange(len(event.options))
                )
                self._at(
                    self._now + self._rng.uniform(0, _MAX_THINKING), partial(self._act, seat, peer, choose)
                )

    def _write(self, seat: int, records: list[bytes]) -> None:
        peer, disk = self.peers[seat], self._disks[seat]
        for raw in records if seat not in self._cheats else ():
            record = read_journal_record(raw)
            if isinstance(record, OwnSignature):
                self.guarantees.signed(peer, peer._chain.messages.read(record.signed))
        disk += records

    def _transmit(self, source: int, target: int, message: bytes, delay: float) -> None:
        schedule, rng, now = self._schedule, self._rng, self._now
        copies = 1
        if now < schedule.heal_at:
            if any(
                c.start <= now < c.end and source in c.sources and target in c.targets for c in schedule.cuts
            ):
                return
            if rng.random() < schedule.loss:
                copies -= 1
            if rng.random() < schedule.duplication:
                copies += 1
        for _ in range(copies):
            self._at(
                now + delay + rng.uniform(0, schedule.delay), partial(self._deliver, source, target, message)
            )
