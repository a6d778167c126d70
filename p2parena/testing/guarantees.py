"""The protocol's guarantees, checked from outside on what honest seats send and finalise."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from p2parena.dealer.stages import Stage
from p2parena.log.chain import Chain
from p2parena.log.messages import Ack, Entry, Resignation, Signed, slot
from p2parena.log.regroup import is_majority
from p2parena.log.steps import Drop
from p2parena.peer.peer import Peer
from p2parena.testing.schedule import Schedule
from p2parena.testing.tiny import FACES
from p2parena.testing.violation import demand
from p2parena.transcripts import compare, verify


def progress_bound(cheats: int) -> int:
    """The graces within which each step is final, if the honest and connected members are a majority."""
    return 5 + 5 * cheats


def foremost(peers: Iterable[Peer]) -> Peer:
    return max(peers, key=lambda peer: peer._member.progress.best.position)


class _Wait(NamedTuple):
    """A seat's last final step, since when the next could have been, and how long a player thought."""

    step: int
    since: float
    thinking: float = 0.0


class Guarantees:
    """Is told what honest seats sign and finalise, and raises `Violation` when that breaks a guarantee."""

    def __init__(self, schedule: Schedule) -> None:
        self.bound = progress_bound(len(schedule.cheats))
        self._schedule = schedule
        self._finals: dict[int, tuple[list[bytes], tuple[int, ...]]] = {}
        self._slots: dict[tuple[Any, ...], bytes] = {}
        self._latest_ack: dict[int, tuple[int, int]] = {}
        self._resigned: set[int] = set()
        self._cards_seen: dict[int, dict[int, str]] = {}
        self._secrets: set[bytes] = set()
        self._requests: dict[tuple[Any, ...], int] = {}
        self._drops_judged: set[Drop] = set()
        self._first_final_at: dict[int, float] = {}
        self._waits: dict[int, _Wait] = {}
        self.longest_wait = 0.0
        self.last_drop = 0.0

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

    def advanced(self, peer: Peer, now: float) -> None:
        """An honest seat has shown its front end what is final for it."""
        seat, chain = peer.seat, peer._chain
        before, members_before = self._finals.get(seat, ([], ()))
        if before and before[-1] == chain.tip.head:
            return
        heads = list(chain.numbers)
        demand(heads[: len(before)] == before, "No take-backs", f"seat {seat} undid a final step")
        members_now = chain.tip.members
        self._finals[seat] = heads, members_now
        for other, (theirs, members) in self._finals.items():
            agree = all(mine == yours for mine, yours in zip(heads, theirs, strict=False))
            mutual = other in members_now and seat in members
            demand(agree or not mutual, "No take-backs", f"members {seat} and {other} disagree")
        for number in range(len(before), len(heads)):
            self._first_final_at.setdefault(number, now)
        if any(member not in members_now for member in members_before):
            self.last_drop = now / self._schedule.grace
        self._check_drops(chain, len(before) - 1)
        self._check_cards_stay(peer)

    def _check_cards_stay(self, peer: Peer) -> None:
        """A mixed card that a seat has seen is the same card, until it is mixed again."""
        eyes, mixed = peer._member.hand.eyes(), peer._chain.match.ledger.mixed
        seen = self._cards_seen.setdefault(peer.seat, {})
        for card, face in seen.items():
            stays = card in mixed.spent or peer.seat not in peer._chain.tip.members or eyes.get(card) == face
            demand(stays, "The game goes on", f"a card that seat {peer.seat} could see has moved")
        seen.update((card, eyes.get(card)) for card, seats in mixed.viewers.items() if peer.seat in seats)

    def check_progress(self, playing: Sequence[Peer], now: float) -> None:
        """`playing` has the honest seats that are running, and whose game has not ended."""
        able = self._able_to_go_on(playing) if now >= self._schedule.heal_at else []
        waits = {}
        for peer in able:
            number = peer._chain.tip.number
            wait = self._waits.get(peer.seat)
            if wait is None or wait.step != number:
                wait = _Wait(number, now)
            if peer._chain.dealer.stage is Stage.MOVE and peer._member.entries_owed():
                wait = wait._replace(thinking=min(now - wait.since, self._schedule.turn_limit))
            waits[peer.seat] = wait
            graces = (now - wait.since - wait.thinking) / self._schedule.grace
            self.longest_wait = max(self.longest_wait, graces)
            stuck = f"seat {peer.seat} has stood at step {number} for over {self.bound} graces"
            demand(graces <= self.bound, "The game goes on", stuck)
        self._waits = waits

    def conclude(self, honest: Mapping[int, Peer], still_playing: Collection[int]) -> None:
        """The network has been sound for long enough."""
        self._check_transcripts(honest)
        able = [peer.seat for peer in self._able_to_go_on([honest[seat] for seat in still_playing])]
        demand(not able, "The game goes on", f"seats {able} are a majority, and have not finished")
        finished = [peer for peer in honest.values() if peer._member.progress.finished is not None]
        if finished and self._schedule.network_is_sound:
            excused = self._resigned | self._schedule.ever_away
            left_behind = sorted(set(still_playing).intersection(finished[0].members) - excused)
            demand(not left_behind, "The game goes on", f"seats {left_behind} lack the finished transcript")

    def _able_to_go_on(self, playing: Sequence[Peer]) -> list[Peer]:
        """Those that are still members, if they are a majority of the voters. Otherwise none."""
        playing = [peer for peer in playing if not peer._member.resigned]
        if not playing:
            return []
        ahead = foremost(playing)
        present = [peer for peer in playing if peer.seat in ahead._member.progress.base.members]
        return present if is_majority(len(present), ahead._epochs.voters()) else []

    def _check_drops(self, chain: Chain, step_before: int) -> None:
        """No honest seat is dropped, unless it resigned, crashed, or was cut off by the network."""
        schedule = self._schedule
        gone = schedule.ever_away | self._resigned
        # A seat is named at one step only, so the network's faults excuse nothing once a later one is final.
        healed_before = self._first_final_at.get(step_before, 0) > schedule.heal_at + schedule.grace
        cut_off = not schedule.network_is_sound and not healed_before
        for drop in chain.drops:
            if drop.seat in schedule.cheats or drop in self._drops_judged:
                continue
            self._drops_judged.add(drop)
            if drop.why == "silent":
                fair = drop.seat in gone or cut_off
            else:
                fair = drop.why == "resigned" and drop.seat in self._resigned
            demand(fair, "No false blame", f"honest seat {drop.seat} is {drop.why}")
            if drop.why == "silent":
                self._dropped_as_silent(drop.seat, step_before)

    def _dropped_as_silent(self, seat: int, step_before: int) -> None:
        """A strict table needs no further reason."""

    def _check_transcripts(self, honest: Mapping[int, Peer]) -> None:
        ends = {peer.transcript(): peer.end for peer in honest.values()}
        results = {}
        for transcript, end in ends.items():
            verdict = verify(transcript, game=self._schedule.game)
            demand(verdict.status in ("finished", "unfinished"), "Anyone can check", str(verdict.reason))
            if end is not None and end.status == "finished":
                results[transcript] = end.winners
                agrees = (verdict.status, verdict.winners) == ("finished", end.winners)
                demand(agrees, "Anyone can check", "the verdict has another result")
        for first, second in combinations(ends, 2):
            conflict = compare(first, second, game=self._schedule.game)
            blamed = set(conflict.signed_both if conflict else ())
            demand(blamed <= set(self._schedule.cheats), "No false blame", f"two transcripts blame {blamed}")
            if first in results and second in results and results[first] != results[second]:
                demand(blamed, "One result", "there are two, and nobody signed both")
