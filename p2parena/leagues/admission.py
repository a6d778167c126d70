"""Which finished games a league counts."""

from collections import Counter
from dataclasses import dataclass

from p2parena.leagues.members import Member
from p2parena.leagues.results import Reason
from p2parena.log.verdict import Participant, Verdict
from p2parena.peer.narration.story import listed


def is_someones_bot(player: Participant) -> bool:
    """Such a bot gets a new key for each game, so it is an opponent and never a player of the league."""
    return player.bot and player.run_by is not None


@dataclass(frozen=True)
class Admission:
    members: dict[str, Member] | None
    """By fingerprint. With None, every key is a player."""
    house_rules: bool
    run_seats: bool

    def member(self, player: Participant) -> Member:
        if self.members is None:
            return Member(player.name, (player.fingerprint,))
        return self.members[player.fingerprint]

    def objection(self, verdict: Verdict) -> tuple[Reason, str] | None:
        """What no flag can overrule comes first."""
        people = [player for player in verdict.players if not is_someones_bot(player)]
        if self.members is not None:
            strangers = [each for each in people if each.fingerprint not in self.members]
            if strangers:
                who = listed([f"{each.name} ({each.fingerprint})" for each in strangers])
                return "stranger", f"{who} {'are' if len(strangers) > 1 else 'is'} not among the members."
            member, seats = Counter(map(self.member, people)).most_common(1)[0]
            if seats > 1:
                return "member-twice", f"{seats} of its seats are {member.name}'s."
        if not self.run_seats and any(player.run_by is not None for player in verdict.players):
            return "run-by-another", _who_ran_whom(verdict.players)
        if not self.house_rules and verdict.changes:
            first, *others = verdict.changes
            more = " There are more changes." if others else ""
            return "house-rules", f"Its ruleset is not the standard one: {first}{more}"
        return None


def _who_ran_whom(players: tuple[Participant, ...]) -> str:
    sentences = []
    for seat, runner in enumerate(players):
        if names := [player.name for player in players if player.run_by == seat]:
            sentences.append(f"{runner.name}'s computer ran {listed(names)}.")
    return " ".join(sentences)
