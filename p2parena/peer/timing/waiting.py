"""Whom a seat is waiting for, and for how long."""

from p2parena.dealer.dealer import Stage
from p2parena.peer.events import Waiting
from p2parena.peer.narration import story
from p2parena.peer.presence import Presence
from p2parena.peer.timing.epochs import Epochs
from p2parena.peer.voting.member import Member


def waiting_report(member: Member, epochs: Epochs, presence: Presence, now: float) -> Waiting:
    chain, deadlines = member.chain, epochs.deadlines
    deciding = member.entries_owed() if chain.dealer.stage is Stage.MOVE else []
    seconds_left = {}
    if deadlines.up_to_date:
        for seat, due in deadlines.due.items():
            # A deadline is worth a word once it has run for a while, or if it is a person's turn.
            has_run_a_while = due - now < presence.grace - presence.silence
            if seat in chain.tip.members and (seat in deciding or has_run_a_while):
                seconds_left[seat] = due - now
    unreachable = presence.unreachable(chain.tip.members, now)
    return story.waiting(chain.charter, deciding, unreachable, seconds_left, epochs.majority_in_reach)
