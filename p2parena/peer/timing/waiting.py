"""Whom a seat is waiting for, and for how long."""

from math import ceil

from p2parena.dealer.stages import Stage
from p2parena.peer.envelopes import Report
from p2parena.peer.presence import Presence
from p2parena.peer.timing.epochs import Epochs
from p2parena.peer.voting.member import Member


def waiting_report(member: Member, epochs: Epochs, presence: Presence, now: float) -> Report:
    chain, deadlines = member.chain, epochs.deadlines
    deciding = member.entries_owed() if chain.dealer.stage is Stage.MOVE else []
    blocking = {}
    if deadlines.up_to_date:
        for seat, due in deadlines.due.items():
            # A deadline is worth a word once it has run for a while, or if it is a person's turn.
            has_run_a_while = due - now < presence.grace - presence.silence
            if seat in chain.tip.members and (seat in deciding or has_run_a_while):
                blocking[seat] = due
    first_due = min(blocking.values(), default=now)
    turn_limit_is_first = first_due in deadlines.turn_ends.values()
    return Report(
        seat=member.seat,
        deciding=tuple(deciding),
        unreachable=tuple(presence.unreachable(chain.tip.members, now)),
        blocking=tuple(sorted(blocking)),
        seconds=max(0, ceil(first_due - now)),
        asks=chain.charter.mode == "friendly" and bool(blocking) and not turn_limit_is_first,
        majority=epochs.majority_in_reach,
    )
