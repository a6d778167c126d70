"""The protocol's guarantees, checked from outside on what honest seats send and finalise."""

from collections.abc import Collection, Mapping
from itertools import combinations
from typing import Any

from p2parena.dealer.dealer import Stage
from p2parena.log.messages import Ack, Entry, Resignation, Signed, slot
from p2parena.log.regroup import is_majority
from p2parena.peer.peer import Peer
from p2parena.testing.schedule import Schedule
from p2parena.testing.tiny import FACES, TINY
from p2parena.testing.violation import demand
from p2parena.transcripts import compare, verify


class Guarantees:
    """Is told what honest seats sign and finalise, and raises `Violation` when that breaks a guarantee."""

    def __init__(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._finals: dict[int, tuple[list[bytes], tuple[int, ...]]] = {}
        self._slots: dict[tuple[Any, ...], bytes] = {}
        self._latest_ack: dict[int, tuple[int, int]] = {}
        self._resigned: set[int] = set()
        self._secrets: set[bytes] = set()
        self._requests: dict[tuple[Any, ...], int] = {}

    def signed(self, peer: Peer, message: Signed) -> None:
        """An honest seat has signed this, and it has reached the disk or the network."""
        seat, place = peer.seat, slot(message)
        demand(seat not in self._resigned, "No take-backs", f"seat {seat} signed after resigning")
        if isinstance(message, Resignation):
            self._resigned.add(seat)
        if place is not None:
            first = self._slots.setdefault(place, message.raw)
            demand(first == message.raw, "No take-backs", f"seat {seat} signed twice for one {place[0]}")
        if isinstance(message, Ack):
            position = (message.epoch, message.number)
            demand(position > self._latest_ack.get(seat, (0, 0)), "No take-backs", f"seat {seat}'s acks fell")
            self._latest_ack[seat] = position
        if isinstance(message, Entry) and message.asked == peer._chain.dealer.asked:
            self._check_entry(peer, message)

    def _check_entry(self, peer: Peer, entry: Entry) -> None:
        dealer, seat = peer._chain.dealer, peer.seat
        shown = sum(face.encode() in entry.body for face in FACES)
        allowed = 1 if dealer.stage is Stage.MOVE else 0
        demand(shown <= allowed, "Private hands", f"seat {seat} sent a hidden card")
        if dealer.stage is Stage.REVEAL:
            secret = dealer.check(seat, entry.body).secret
            demand(secret not in self._secrets, "No foresight", f"seat {seat} used a revealed secret again")
            self._secrets.add(secret)
        if dealer.stage in (Stage.REVEAL, Stage.MOVE):
            request = (seat, dealer.stage, peer._chain.events_digest)
            owing = len(dealer.awaited) if dealer.stage is Stage.REVEAL else 0
            again = owing >= self._requests.get(request, owing + 1)
            demand(not again, "No foresight", f"seat {seat} was asked again, though nobody who owed left")
            self._requests[request] = owing

    def advanced(self, peer: Peer) -> None:
        """An honest seat has shown its front end what is final for it."""
        seat, chain = peer.seat, peer._chain
        before, _ = self._finals.get(seat, ([], ()))
        if before and before[-1] == chain.tip.head:
            return
        heads = list(chain.numbers)
        demand(heads[: len(before)] == before, "No take-backs", f"seat {seat} undid a final step")
        self._finals[seat] = heads, peer.members
        for other, (theirs, members) in self._finals.items():
            agree = all(mine == yours for mine, yours in zip(heads, theirs, strict=False))
            mutual = other in peer.members and seat in members
            demand(agree or not mutual, "No take-backs", f"members {seat} and {other} disagree")
        gone = {crash.seat for crash in self._schedule.crashes} | self._resigned
        for drop in chain.drops:
            if drop.seat not in self._schedule.cheats:
                fair = {"resigned": self._resigned, "silent": gone}.get(drop.why, set())
                excused = drop.why == "silent" and not self._schedule.network_is_sound
                demand(
                    drop.seat in fair or excused, "No false blame", f"honest seat {drop.seat} is {drop.why}"
                )

    def conclude(self, honest: Mapping[int, Peer], still_playing: Collection[int]) -> None:
        """The network has been sound for long enough."""
        self._check_transcripts(honest)
        waiting = [honest[seat] for seat in still_playing if not honest[seat]._member.resigned]
        if waiting:
            foremost = max(waiting, key=lambda peer: peer._member.progress.best.position)
            voters, base = foremost._epochs.voters(), foremost._member.progress.base
            present = [peer.seat for peer in waiting if peer.seat in base.members]
            stuck = f"seats {present} of the voters {voters} stand at step {base.number}"
            demand(not is_majority(len(present), voters), "The game goes on", stuck)

    def _check_transcripts(self, honest: Mapping[int, Peer]) -> None:
        ends = {peer.transcript(): peer.end for peer in honest.values()}
        results = {}
        for transcript, end in ends.items():
            verdict = verify(transcript, game=TINY)
            demand(verdict.status in ("finished", "unfinished"), "Anyone can check", str(verdict.reason))
            if end is not None and end.status == "finished":
                results[transcript] = end.winners
                agrees = (verdict.status, verdict.winners) == ("finished", end.winners)
                demand(agrees, "Anyone can check", "the verdict has another result")
        for first, second in combinations(ends, 2):
            conflict = compare(first, second, game=TINY)
            blamed = set(conflict.signed_both if conflict else ())
            demand(blamed <= set(self._schedule.cheats), "No false blame", f"two transcripts blame {blamed}")
            if first in results and second in results and results[first] != results[second]:
                demand(blamed, "One result", "there are two, and nobody signed both")
