"""Adds games up, and rates their players with openskill's Plackett-Luce model."""

from dataclasses import dataclass

from openskill.models import PlackettLuce, PlackettLuceRating

from p2parena.leagues.admission import Admission, is_someones_bot
from p2parena.leagues.gathering import Played
from p2parena.leagues.results import LeagueGame, LeagueStanding

_DECIMALS = 2


@dataclass
class _Record:
    name: str
    skill: PlackettLuceRating
    games: int = 0
    wins: int = 0

    @property
    def rating(self) -> float:
        return round(float(self.skill.ordinal()), _DECIMALS)


class Ratings:
    """Feed it games in the order in which they count. Each kind of game has ratings of its own."""

    def __init__(self, admission: Admission) -> None:
        self._admission = admission
        self._model = PlackettLuce()
        self._records: dict[tuple[str, str], _Record] = {}
        """By game and fingerprint."""

    def add(self, played: Played) -> LeagueGame:
        """The winners share first place, and everyone else shares second."""
        verdict = played.verdict
        assert verdict.game is not None and verdict.table is not None
        seated: list[_Record] = []
        by_key: dict[str, _Record] = {}
        for player in verdict.players:
            record = _Record(player.name, self._model.rating())
            if not is_someones_bot(player):
                name, (key, *_) = self._admission.member(player)
                record = by_key[key] = self._records.setdefault((verdict.game, key), record)
                record.name = name
            seated.append(record)

        ranks = [0.0 if seat in verdict.winners else 1.0 for seat in range(len(seated))]
        skills = self._model.rate([[record.skill] for record in seated], ranks=ranks)
        for seat, (record, (skill,)) in enumerate(zip(seated, skills, strict=True)):
            record.skill = skill
            record.games += 1
            record.wins += seat in verdict.winners
        names = tuple(record.name for record in seated)
        after = {key: record.rating for key, record in by_key.items()}
        return LeagueGame(
            played.file, verdict.table, verdict.game, verdict.date, names, verdict.winners, after
        )

    def standings(self) -> tuple[LeagueStanding, ...]:
        rows = [
            LeagueStanding(game, each.name, key, each.games, each.wins, each.rating)
            for (game, key), each in self._records.items()
        ]
        return tuple(sorted(rows, key=lambda row: (row.game, -row.rating, row.name, row.fingerprint)))
