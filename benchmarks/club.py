"""A club's folder of transcripts as it really is: with copies, forgeries, namesakes and a forked table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

from openskill.models import PlackettLuce

import p2parena
from p2parena.sansio import Applicant, Peer, draft_table

NAMES = ("Ada", "Ada", "Ada", "Bo", "Cy", "Di", "Ed", "Flo")
_FIRST_DATE = 1_900_000_000


class Person(NamedTuple):
    name: str
    key: bytes

    @property
    def fingerprint(self) -> str:
        return Applicant("oracle", self.name, key=self.key).fingerprint


def person(name: str, rng: Random) -> Person:
    return Person(name, b"p2parena key 1\n%s\n" % rng.randbytes(32).hex().encode())


def tickets(
    game: str, people: Sequence[Person], date: int, ruleset: p2parena.Record | None = None
) -> list[bytes]:
    applicants = [Applicant(game, each.name, key=each.key) for each in people]
    draft = draft_table(game, [each.application for each in applicants], ruleset=ruleset, date=date)
    signatures = [each.sign(draft) for each in applicants]
    return [each.ticket(draft, signatures) for each in applicants]


def play(table: Sequence[bytes], *, winner: int | None = None) -> tuple[bytes, tuple[int, ...]]:
    """A transcript and its winners. Given a `winner`, the others resign at once, which is quick."""
    peers = [Peer([ticket], 0, bot="default") for ticket in table]
    for peer in peers:
        for other in set(range(len(peers))) - {peer.seat}:
            peer.connect(other, 0)
        if winner not in (None, peer.seat):
            peer.resign()
    now = 0.0
    while True:
        now += 0.05
        for peer in peers:
            while winner is None and peer.busy:
                peer.work()
            output = peer.advance(now)
            for event in output.events:
                if isinstance(event, p2parena.End) and event.status == "finished":
                    return peer.transcript(), event.winners
            for seat, message in output.messages:
                peers[seat].receive(peer.seat, message, now)
        assert now < 3600, "the game does not end"


@dataclass
class Club:
    """What the folder's league must come to, worked out as the games were played."""

    skipped: dict[str, str] = field(default_factory=dict)
    """The reason for each file."""
    results: list[tuple[list[Person], tuple[int, ...]]] = field(default_factory=list)

    def standings(self) -> set[tuple[str, str, int, int, float]]:
        model = PlackettLuce()
        skills = {each: model.rating() for people, _ in self.results for each in people}
        games, wins = Counter[Person](), Counter[Person]()
        for people, winners in self.results:
            ranks = [float(seat not in winners) for seat in range(len(people))]
            rated = model.rate([[skills[each]] for each in people], ranks=ranks)
            skills.update((each, skill) for each, (skill,) in zip(people, rated, strict=True))
            games.update(people)
            wins.update(people[seat] for seat in winners)
        return {
            (each.name, each.fingerprint, games[each], wins[each], round(skill.ordinal(), 2))
            for each, skill in skills.items()
        }

    def agrees_with(self, league: p2parena.League) -> bool:
        rows = [(row.name, row.fingerprint, row.games, row.wins, row.rating) for row in league.standings]
        reasons = {each.file: each.why for each in league.skipped}
        return sorted(rows) == sorted(self.standings()) and reasons == self.skipped


def fill(folder: Path, files: int, *, whole_games: float) -> Club:
    """The files are named at random, so that their order is not that of the games.

    `whole_games` is the share of the games that are played out. The rest are resigned at once.
    """
    rng, club = Random(files), Club()
    everyone = [person(name, rng) for name in NAMES]
    paths = [folder / f"week-{number % 7}" / f"{number}.p2pa" for number in range(files)]
    rng.shuffle(paths)

    def save(transcript: bytes, why: str | None = None) -> None:
        if paths:
            path = paths.pop()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(transcript)
            if why is not None:
                club.skipped[str(path)] = why

    forked = tickets("oracle", everyone[2:4], _FIRST_DATE)
    for winner in (0, 1):
        save(play(forked, winner=winner)[0], "conflict")
    while paths:
        people = [rng.choice(everyone[:3]), *rng.sample(everyone[3:], rng.randint(1, 3))]
        rng.shuffle(people)
        table = tickets("oracle", people, _FIRST_DATE + len(club.results))
        is_whole = rng.random() < whole_games
        transcript, winners = play(table, winner=None if is_whole else rng.randrange(len(people)))
        club.results.append((people, winners))
        save(transcript)
        if len(club.results) % 4 == 0:
            save(transcript)
        if len(club.results) % 10 == 0:
            # A bit of the last signature.
            save(transcript[:-1] + bytes([transcript[-1] ^ 1]), "invalid")
    return club
