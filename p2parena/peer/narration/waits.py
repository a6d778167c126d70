"""The words for a table that waits: for whom, for how long, and what a player can do about it."""

from collections.abc import Collection, Sequence

from p2parena.log.charter import Charter
from p2parena.peer.envelopes import Report
from p2parena.peer.events import Absent, Spectators, Waiting
from p2parena.peer.narration.story import names_of

_COME_BACK_LATER = "You can wait here, or leave and come back to this game later."


def quiet_report(deciding: Sequence[int]) -> Report:
    """Nothing is amiss."""
    return Report(0, tuple(deciding), (), (), 0, asks=False, majority=True)


def waiting(charter: Charter, report: Report, members: Collection[int]) -> Waiting:
    sentences, advice = [], ""
    if _is_cut_off(charter, report, members):
        sentences.append("Nobody else can be reached, so this computer may have lost its network.")
        advice = "Check its Wi-Fi or cable. It reconnects by itself."
    elif report.unreachable:
        sentences.append(f"Cannot reach {names_of(charter, report.unreachable)}.")
        advice = "They return to their seat by waking their computer, or by joining with the same code."

    blocking = names_of(charter, report.blocking)
    if not report.majority:
        sentences.append("Too few players are here to go on, so the table waits.")
        advice = f"{advice} {_COME_BACK_LATER}".strip()
    elif blocking and report.asks and report.seconds:
        sentences.append(f"Waiting for {blocking}. The players are asked what to do in {report.seconds} s.")
    elif blocking and report.asks:
        sentences.append(f"Still waiting for {blocking}. Nobody is dropped unless a player says so.")
    elif blocking and report.seconds:
        sentences.append(f"Waiting for {blocking}, for up to {report.seconds} s.")
    elif blocking:
        sentences.append(f"Time is up for {blocking}. Dropping a player takes a majority.")
        advice = f"{advice} {_COME_BACK_LATER}".strip()
    elif report.deciding:
        sentences.append(f"Waiting for {names_of(charter, report.deciding)}.")
    return Waiting(
        deciding=report.deciding,
        unreachable=report.unreachable,
        blocking=report.blocking,
        seconds=report.seconds if blocking else None,
        majority=report.majority,
        text=" ".join(sentences),
        asks=report.asks,
        advice=advice,
    )


def _is_cut_off(charter: Charter, report: Report, members: Collection[int]) -> bool:
    """If several computers vanish at once, the likelier cause is the one that is left."""
    here = charter.person_at(report.seat)
    elsewhere = [seat for seat in members if charter.person_at(seat) != here]
    computers = set(map(charter.person_at, elsewhere))
    return len(computers) > 1 and set(elsewhere) <= set(report.unreachable)


def absent(
    charter: Charter, seat: int, agreed: tuple[int, ...], waiting: tuple[int, ...], seconds: int | None
) -> Absent:
    name = charter.names[seat]
    sentences = [f"{name} has been away for over {charter.grace_ms / 1000:g} s."]
    for people, wish in ((agreed, "play on"), (waiting, "wait")):
        if people:
            sentences.append(f"{names_of(charter, people)} {'say' if len(people) > 1 else 'says'} {wish}.")
    if seconds is None:
        sentences.append(f"The table waits, unless someone says to play on. {name} would be out for good.")
    elif seconds:
        sentences.append(f"Whoever does not say wait within {seconds} s is taken to agree.")
    else:
        sentences.append(f"{name} is dropped if more than half of the table agrees.")
    return Absent(seat, agreed, waiting, seconds, " ".join(sentences))


def spectators(count: int) -> Spectators:
    if count == 0:
        return Spectators(0, "Nobody is watching any more.")
    who = "1 spectator is" if count == 1 else f"{count} spectators are"
    return Spectators(count, f"{who} watching, and can read the chat.")
