"""What a transcript proves."""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from p2parena.engine import Record
from p2parena.engine.changes import ruleset_changes
from p2parena.engine.table import Finding
from p2parena.engine.text import plain_text
from p2parena.errors import TranscriptError
from p2parena.log.chain import Chain
from p2parena.log.charter import Charter, Mode
from p2parena.log.reader import Reader
from p2parena.log.steps import Drop, Why
from p2parena.wire.keys import fingerprint

Status: TypeAlias = Literal["finished", "attested", "unfinished", "invalid", "unreadable"]

_YEAR_10000 = 253_402_300_800
_HOW = {"silent": "was voted out as silent", "resigned": "resigned", "cheated": "was removed for cheating:"}


@dataclass(frozen=True, slots=True)
class Participant:
    """Who holds a seat, as every player signed before the game."""

    name: str
    fingerprint: str
    bot: bool
    run_by: int | None
    """The seat whose computer ran this one, and so could see its hidden cards. None if that was its own."""


def participants(charter: Charter) -> tuple[Participant, ...]:
    return tuple(
        Participant(each.name, fingerprint(each.key), each.bot, each.run_by) for each in charter.places
    )


def claimed_date(charter: Charter) -> str | None:
    """None if step 0 has none, or one that no calendar holds."""
    if not 0 < charter.date < _YEAR_10000:
        return None
    return f"{datetime(1970, 1, 1) + timedelta(seconds=charter.date):%Y-%m-%dT%H:%M:%SZ}"


@dataclass(frozen=True, slots=True)
class Removal:
    """A seat has left the table for good."""

    seat: int
    why: Why
    text: str
    eliminated: bool = False
    """The rules had put the player out already, so they gave nothing up."""


def removal(charter: Charter, drop: Drop) -> Removal:
    how = f"{_HOW[drop.why]} {drop.reason}".strip()
    if drop.eliminated and drop.why == "resigned":
        how = "was eliminated, and so free to go"
    elif drop.eliminated and drop.why == "silent":
        how = "was eliminated, and later voted out as silent"
    return Removal(drop.seat, drop.why, f"{charter.names[drop.seat]} {how}.", drop.eliminated)


def _removal_as_json(removed: Removal) -> Record:
    entry: Record = {"seat": removed.seat, "why": removed.why}
    if removed.eliminated:
        entry["eliminated"] = True
    return entry


@dataclass(frozen=True, slots=True)
class Verdict:
    """Only `finished` and `attested` have winners, and only a valid transcript has removals and findings."""

    status: Status
    table: str | None = None
    game: str | None = None
    names: tuple[str, ...] = ()
    steps: int = 0
    winners: tuple[int, ...] = ()
    removed: tuple[Removal, ...] = ()
    reason: str | None = None
    details: Record = field(default_factory=dict)
    """What the game adds to its result, such as titles."""
    head: str | None = None
    """The hash of the last step that holds. Transcripts with the same head tell the same story."""
    rules_version: int | None = None
    protocol_version: int | None = None
    findings: tuple[Finding, ...] = ()
    """What the rules reported of the players' conduct, in order."""
    players: tuple[Participant, ...] = ()
    mode: Mode | None = None
    date: str | None = None
    """When the table began by the host's clock, as in 2030-01-31T19:30:00Z. Nobody has checked it."""
    changes: tuple[str, ...] | None = None
    """How the ruleset differs from the standard one. None if that is not known."""

    def to_json(self) -> Record:
        core: Record = {
            "status": self.status,
            "table": self.table,
            "game": self.game,
            "names": list(self.names),
            "players": list(map(asdict, self.players)),
            "steps": self.steps,
            "winners": list(self.winners),
            "removed": list(map(_removal_as_json, self.removed)),
            "reason": self.reason,
            "rules_version": self.rules_version,
            "protocol_version": self.protocol_version,
        }
        # Only when there are some, because a game that reports none may have this key in its details.
        if self.findings:
            core["findings"] = [asdict(finding) for finding in self.findings]
        changes = None if self.changes is None else list(self.changes)
        # A game's details could have these keys before a verdict did, and so they keep them.
        terms = {"mode": self.mode, "date": self.date, "changes": changes}
        if self.status == "attested":
            # They come from the export, and must not pass for keys of the verdict's own.
            return core | terms | {"details": self.details}
        return core | terms | {key: value for key, value in self.details.items() if key not in core}


def judge(reader: Reader) -> Verdict:
    """Read a transcript to its end, or to its first fault."""
    try:
        for _ in reader:
            pass
    except TranscriptError as error:
        status: Status = "invalid" if error.code == "invalid" else "unreadable"
        return replace(_as_far_as(reader.chain, status), reason=str(error))
    except Exception as error:
        # A plug-in's bug must not read as a forgery, nor stop the files after this one.
        reason = plain_text(f"The game's code failed on it, which proves nothing: {error!r}.")
        return replace(_as_far_as(reader.chain, "unreadable"), reason=reason)
    return verdict_of(reader)


def verdict_of(reader: Reader) -> Verdict:
    """For a reader that has reached the end with no fault."""
    chain = reader.chain
    assert chain is not None
    removed = tuple(removal(chain.charter, drop) for drop in chain.drops)
    valid = replace(_as_far_as(chain, "unfinished"), removed=removed, findings=chain.match.findings)
    result = chain.match.result
    if result is None or not chain.closed:
        reason = f"It is valid up to step {chain.tip.number}, and ends before the result is countersigned."
        return replace(valid, reason=reason)
    return replace(valid, status="finished", winners=result.winners, details=result.details)


def _as_far_as(chain: Chain | None, status: Status) -> Verdict:
    if chain is None:
        return Verdict(status)
    charter = chain.charter
    return Verdict(
        status,
        table=charter.table.hex(),
        game=charter.game.id,
        names=charter.names,
        players=participants(charter),
        steps=chain.tip.number,
        head=chain.tip.head.hex(),
        rules_version=charter.game.version,
        protocol_version=charter.protocol,
        mode=charter.mode,
        date=claimed_date(charter),
        changes=ruleset_changes(charter.game, charter.ruleset) if chain.match.knows_the_rules else None,
    )
