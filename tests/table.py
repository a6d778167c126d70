"""A table of real I/O-free peers on a perfect network, with a clock that the test moves."""

from dataclasses import replace
from random import Random

from p2parena.errors import ProtocolError
from p2parena.log.messages import SignedMessages
from p2parena.peer.founding import Founder, found_table, table_terms
from p2parena.peer.peer import Peer
from p2parena.testing.tiny import TINY
from p2parena.wire.checks import ALONE

GRACE = 10


class Table:
    def __init__(
        self, seats=3, game=TINY, seed=0, bot="random", turn_limit=None, ruleset=None, room=(), **terms
    ):
        """`room` has the seats whose people are in the room. `terms` are further fields of step 0.

        Among them, `run_by` gives the host of each seat that is a bot. `checks` are shared by all seats.
        """
        self.run_by = terms.pop("run_by", {})
        self.checks = terms.pop("checks", ALONE)
        self.random = Random(seed).randbytes
        founders = [
            Founder(game, f"Seat {seat}", self.random, bot=seat in self.run_by, run_by=self.run_by.get(seat))
            for seat in range(seats)
        ]
        terms = replace(table_terms(game, ruleset or game.ruleset(), GRACE, turn_limit), **terms)
        self.answers = {seat: {} for seat in room}
        self.tickets = found_table(terms, founders)
        self.messages = SignedMessages(self.tickets[0].charter)
        self.now = 0.0
        self.bot = bot
        self.journals = [[] for _ in founders]
        self.events = [[] for _ in founders]
        self.peers = {}
        self.sleepers = {}
        self.sent = []
        self.refused = []
        self.carry = lambda source, target, message: message
        """Returns the message to deliver, or None to lose it."""
        for seat in range(seats):
            self.start(seat)

    def start(self, seat):
        self.events[seat] = []
        bot = self.bot and self.tickets[seat].charter.game.bot(self.bot)
        peer = Peer(
            self.tickets[seat],
            self.random,
            self.now,
            journal=self.journals[seat],
            bot=bot,
            audience="nobody" if seat in self.run_by else "seat",
            answers=self.answers.get(self.run_by.get(seat, seat)),
            checks=self.checks,
        )
        self.peers[seat] = peer
        for other in range(len(self.tickets)):
            if other != seat:
                peer.connect(other, self.now)
        return peer

    def sleep(self, seat):
        self.sleepers[seat] = self.peers.pop(seat)

    def wake(self, seat):
        self.peers[seat] = self.sleepers.pop(seat)
        self.peers[seat].wake(self.now)

    def say(self, seat, *, play_on, about):
        assert self.peers[seat].can_answer_about(about)
        self.answers[self.run_by.get(seat, seat)][about] = play_on
        self.peers[seat].hurry()

    def round(self):
        """Every peer acts once. Returns whether anything was sent."""
        before = len(self.sent)
        for seat, peer in list(self.peers.items()):
            while peer.busy:
                peer.work()
            output = peer.advance(self.now)
            self.journals[seat] += output.records
            self.events[seat] += output.events
            for target, message in output.messages:
                self.sent.append((seat, target, message))
                if target in self.peers and (message := self.carry(seat, target, message)) is not None:
                    try:
                        self.peers[target].receive(seat, message, self.now)
                    except ProtocolError as error:
                        self.refused.append((seat, error))
        return len(self.sent) > before or any(p.busy or p.deadline <= self.now for p in self.peers.values())

    def run(self, seconds=0, until=lambda: False):
        """Play until `until` holds, every peer has ended, or the time has passed."""
        return self.stay(seconds, lambda: until() or all(peer.end for peer in self.peers.values()))

    def stay(self, seconds=0, until=lambda: False):
        """The same for a room, where the peers go on after their end."""
        stop = self.now + seconds
        while not until():
            if not self.round():
                if self.now >= stop:
                    break
                self.now += 0.5
        return self

    def step(self, seat=0):
        return self.peers[seat]._chain.tip.number

    def seen(self, seat, kind):
        return [event for event in self.events[seat] if isinstance(event, kind)]
