"""Says whom the table is waiting for, and for how long."""

from collections.abc import Mapping, Sequence
from math import ceil

from p2parena.dealer.dealer import Stage
from p2parena.log.charter import Charter
from p2parena.peer.epochs import Epochs
from p2parena.peer.events import Waiting
from p2parena.peer.member import Member
from p2parena.peer.narrator import listed
from p2parena.peer.presence import Presence


def waiting(
    charter: Charter,
    deciding: Sequence[int],
    unreachable: Sequence[int] = (),
    seconds_left: Mapping[int, float] | None = None,
    majority: bool = True,
) -> Waiting:
    blocking = sorted(seconds_left or ())
    seconds = max(0, ceil(min(seconds_left.values()))) if seconds_left else None
    away = f"Cannot reach {listed(charter, unreachable)}. " if unreachable else ""
    if not majority:
        text = f"{away}Too few players are here to go on, so the table waits."
    elif blocking and seconds:
        text = f"{away}Waiting for {listed(charter, blocking)}, for up to {seconds} s."
    elif blocking:
        text = f"{away}Time is up for {listed(charter, blocking)}. Dropping a player takes a majority."
    else:
        text = f"{away}Waiting for {listed(charter, deciding)}." if deciding else away.strip()
    return Waiting(tuple(deciding), tuple(unreachable), tuple(blocking), seconds, majority, text)


def waiting_of_a_seat(member: Member, epochs: Epochs, presence: Presence, now: float) -> Waiting:
    chain, debts = member.chain, epochs.debts
    deciding = member.entries_owed() if chain.dealer.stage is Stage.MOVE else []
    # A debt is worth a word once it has lasted a while, or if it is a person's turn that is timed.
    left = {
        seat: due - now
        for seat, due in (debts.due if debts.current else {}).items()
        if seat in chain.tip.members and (seat in deciding or due - now < presence.grace - presence.silence)
    }
    unreachable = presence.unreachable(chain.tip.members, now)
    return waiting(chain.charter, deciding, unreachable, left, epochs.majority)


def gist(report: Waiting) -> object:
    """What must change for a new report to be worth an event. A front end counts the seconds down itself."""
    return report.deciding, report.unreachable, report.blocking, report.majority, report.seconds == 0
