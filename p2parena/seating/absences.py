"""The questions about absent seats, for a person whose process may run several."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from p2parena.errors import AnswerError
from p2parena.peer.events import AbsenceOver, Absent, Event
from p2parena.peer.narration.story import names_of
from p2parena.peer.peer import Peer
from p2parena.peer.timing.consent import Answers


class Absences:
    """Shows the person each change in the questions, and gives their answers to all the seats that they run.

    The questions are those of their own seat. Once that has left the game, they are those of a bot's.
    An absent host's bots are away with it, so there is one question about them all.
    """

    def __init__(self, answers: Answers, peers: Sequence[Peer], show: Callable[[Event], None]) -> None:
        self._answers = answers
        self._peers = peers
        self._show = show
        self._shown: dict[int, Absent] = {}

    def look(self) -> None:
        speaker = self._speaker()
        now_open = {} if speaker is None else _one_for_each_computer(speaker)
        for seat in [seat for seat in self._shown if seat not in now_open]:
            del self._shown[seat]
            self._show(AbsenceOver(seat, self._why_over(seat, speaker)))
        for seat, question in now_open.items():
            if seat not in self._shown or _news(question) != _news(self._shown[seat]):
                self._shown[seat] = question
                self._show(question)

    def answer(self, seat: int, *, play_on: bool) -> None:
        """Raises `AnswerError` unless there is a question about that seat."""
        speaker = self._speaker()
        if type(seat) is not int or speaker is None or not speaker.can_answer_about(seat):
            raise AnswerError(f"You are not being asked about seat {seat!r}.", "not-absent")
        self._answers.update(dict.fromkeys(_away_together(speaker, seat), play_on))
        for peer in self._peers:
            peer.hurry()

    def _speaker(self) -> Peer | None:
        return next((peer for peer in self._peers if not peer.has_left and peer.end is None), None)

    def _why_over(self, seat: int, speaker: Peer | None) -> str:
        name = self._peers[0].charter.names[seat]
        if speaker is not None and seat not in speaker.members:
            return f"The table plays on without {name}."
        if speaker is not None and speaker.can_reach(seat):
            return f"{name} is back."
        return f"There is nothing to decide about {name} for now."


def _away_together(peer: Peer, seat: int) -> list[int]:
    person_at = peer.charter.person_at
    return [
        each for each in peer.members if person_at(each) == person_at(seat) and peer.can_answer_about(each)
    ]


def _one_for_each_computer(peer: Peer) -> dict[int, Absent]:
    questions = {}
    for seat, question in peer.absences.items():
        first, *others = _away_together(peer, seat) or [seat]
        if seat == first and others:
            text = (
                f"{question.text} The same goes for {names_of(peer.charter, others)}, on the same computer."
            )
            questions[seat] = replace(question, text=text)
        elif seat == first:
            questions[seat] = question
    return questions


def _news(question: Absent) -> object:
    """A front end counts the seconds down itself."""
    return question.agreed, question.waiting, question.seconds is None, question.seconds == 0
