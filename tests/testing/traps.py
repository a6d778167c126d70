"""Shortcuts that break the protocol, each put back by patching the real code."""

from p2parena.dealer.dealer import Dealer
from p2parena.dealer.hand import Hand
from p2parena.log import messages, regroup
from p2parena.peer.timing.delays import Delays
from p2parena.peer.timing.epochs import Epochs
from p2parena.peer.voting.member import Member
from p2parena.peer.voting.progress import Progress
from p2parena.wire.codec import pack, unpack


def ask_again_after_any_regroup(patch):
    leave = Dealer.leave

    def leave_and_ask_again(self, seats, head):
        leave(self, seats, head)
        self.promises.clear()
        self._ask(head)

    patch.setattr(Dealer, "leave", leave_and_ask_again)


def secrets_from_a_counter(patch):
    roll = Dealer._roll

    def count_draws(self, request, secrets):
        self.draws = getattr(self, "draws", 0) + 1
        roll(self, request, secrets)

    def secret(self, asked):
        dealer = self._dealer
        is_next = asked == dealer.asked and self._seat in dealer.promises
        return self._derive("secret", b"", getattr(dealer, "draws", 0) + is_next)[:32]

    patch.setattr(Dealer, "_roll", count_draws)
    patch.setattr(Hand, "_secret", secret)


def acks_without_the_table_id(patch):
    payload = messages.SignedMessages._payload

    def payload_for_any_table(self, kind, fields):
        return (
            pack(("p2parena/ack", bytes(32), *fields))
            if kind is messages.Ack
            else payload(self, kind, fields)
        )

    def read_for_any_table(self, raw):
        label, _, *fields = unpack(raw[64:], messages._PAYLOAD, "a message")
        return self.rebuild(messages._KINDS[label][0], tuple(fields), raw[:64])

    patch.setattr(messages.SignedMessages, "_payload", payload_for_any_table)
    patch.setattr(messages.SignedMessages, "read", read_for_any_table)


def any_certificate_is_final(patch):
    """What "the longest chain wins" comes to: finalising on an ack that the seat has since moved past."""
    finalise = Progress.finalise

    def finalise_any(self):
        if self.best.position > self.history.last.position and self.best.position != self.position:
            nodes = list(self.base.unapplied())
            self.history.add(nodes, self.best)
            self._nodes = {self.best.head: self.base}
            return nodes
        return finalise(self)

    patch.setattr(Progress, "finalise", finalise_any)


def anyone_may_open_an_epoch(patch):
    check = regroup.check_regroup

    def check_without_counting_calls(chain, base, grounds, chain_at):
        return (
            base
            if len(grounds.calls) == 1 and not grounds.evidence
            else check(chain, base, grounds, chain_at)
        )

    patch.setattr("p2parena.peer.voting.progress.check_regroup", check_without_counting_calls)


def a_new_epoch_clears_a_delay(patch):
    patch.setattr(Delays, "seats_over", lambda self, limit: set())


def calls_cost_no_time(patch):
    patch.setattr(Epochs, "_note_standing", lambda self, now: None)


def an_ack_that_was_excused_may_come_late(patch):
    add = Delays._add
    patch.setattr(Delays, "_add", lambda self, seat, seconds: add(self, seat, self._missing[seat].unexcused))


def a_certificate_for_the_parent_excuses_nobody(patch):
    def outranked(self):
        return self.base not in (self.acked, self.acked.parent)

    patch.setattr(Progress, "outranked", property(outranked))


def entries_built_again_after_a_restart(patch):
    restore = Member._restore_signed

    def forget_entries(self, message, *fields):
        restore(self, message, *fields)
        if isinstance(message, messages.Entry):
            self.pool.entries[self.seat].clear()

    patch.setattr(Member, "_restore_signed", forget_entries)
