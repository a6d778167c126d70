"""Plays a recorded game again: as each onlooker saw it, and under the plain dealer."""

from typing import Any

from p2parena.engine import Eyes, Game, Handle, LocalGame
from p2parena.engine.match import Match
from p2parena.engine.requests import Ask
from p2parena.errors import ProtocolError
from p2parena.testing.contract import check_scores
from p2parena.testing.recording import Mixed, Recording, SameDraws, sight
from p2parena.testing.violation import Violation, demand
from p2parena.wire.codec import flatten


class Stepped(LocalGame):
    """Stops at every request, and not only at decisions."""

    def _deal(self) -> None:
        self.events += self._match.take_events()

    def kind(self) -> tuple[str, ...]:
        request = self._match.request
        topics = (
            sorted({each.topic for each in request.questions.values()}) if isinstance(request, Ask) else []
        )
        return (type(request).__name__, *topics)

    def step(self, chooser: Mixed) -> None:
        if isinstance(self._match.request, Ask):
            self.answer({seat: chooser.choose(seat, prompt) for seat, prompt in self.prompts().items()})
        else:
            self.deal_once()

    def deal_once(self) -> None:
        if self._match.request is None or isinstance(self._match.request, Ask):
            raise ValueError("it has nothing to deal")
        self._deal_once()
        self._deal()


def check_replays(game: Game, recording: Recording) -> Stepped:
    """Returns the plain dealer's game, as far as the recording goes."""
    _check_secrecy(game, recording)
    return _check_plain_dealer(game, recording)


def _check_secrecy(game: Game, recording: Recording) -> None:
    """Each onlooker's game is run again, in a copy of the rules that never met anyone else's secrets."""
    for onlooker, sights in enumerate(recording.sights):
        seat = onlooker if onlooker < len(recording.setup.names) else None
        match, secrets = Match(game, recording.setup), dict[Handle, Any]()
        for step, seen in enumerate(sights):
            eyes = Eyes(match.ledger.public, secrets, seat, None if seat is None else recording.decks[seat])
            asked = isinstance(match.request, Ask) and onlooker in match.awaited
            prompt = match.prompt(onlooker, eyes) if asked else None
            who = "a spectator" if seat is None else f"seat {seat}"
            same = sight(match.rules, eyes, match.take_events(), prompt) == seen
            demand(
                same,
                "Private hands",
                f"what {who} sees at request {step} depends on others' secrets, or on luck",
            )
            for turn in recording.turns[step : step + 1]:
                secrets = {} if seat is None else turn.secrets[seat]
                for call in turn.calls:
                    call(match)


def _check_plain_dealer(game: Game, recording: Recording) -> Stepped:
    decks = recording.decks
    local = Stepped(game, len(decks), SameDraws(recording), ruleset=recording.setup.ruleset, decks=decks)
    try:
        for turn in recording.turns:
            if turn.leaver is not None:
                local.leave(turn.leaver)
            elif turn.options:
                local.answer(turn.options)
            else:
                local.deal_once()
    except (ValueError, ProtocolError) as error:
        raise Violation(f"Both dealers: the plain one asks other questions: {error}") from error
    same = flatten(local.events) == flatten(recording.events) and local.result == recording.result
    demand(same, "Both dealers", "the same draws and answers give other events")
    check_scores(local.scores, len(decks))
    return local
