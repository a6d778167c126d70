"""At a friendly table, nobody is named for being away until a person has said so."""

from collections.abc import Collection
from dataclasses import dataclass
from math import ceil
from typing import TypeAlias

from p2parena.log.charter import Charter
from p2parena.peer.events import Absent
from p2parena.peer.narration import waits
from p2parena.peer.presence import Presence

MAX_SECONDS_TO_OBJECT = 15.0

Answers: TypeAlias = dict[int, bool]
"""By absent seat, whether a person would play on without it. All the seats that they run share one."""


@dataclass
class _Question:
    was_unreachable: bool = False
    told_to_wait: bool = False
    objections_until: float | None = None
    """Set while anyone's word is to play on."""


class Consent:
    """Keeps one question open for each absent seat, and says which of them this seat may name.

    Once anyone has said to play on, this seat's person has a short time to say wait, and otherwise agrees.
    A seat with no `answers` has nobody to ask, so it says to play on when a strict table would.
    """

    def __init__(self, charter: Charter, me: int, presence: Presence, answers: Answers | None) -> None:
        self.agreed: set[int] = set()
        self.shown: dict[int, Absent] = {}
        """The open questions, as a front end shows them."""
        self._charter = charter
        self._me = me
        self._presence = presence
        self._automatic = answers is None
        self._answers = {} if answers is None else answers
        self._questions: dict[int, _Question] = {}
        self._answerable: set[int] = set()
        self._step = 0
        self._returned: set[int] = set()

    def can_answer(self, seat: int) -> bool:
        """Another player's question may open a moment before this one's, so an answer can come early."""
        return seat in self._answerable

    def said(self, *, play_on: bool) -> tuple[int, ...]:
        return tuple(seat for seat in sorted(self._answerable) if self._answers.get(seat) is play_on)

    def is_out_of_date(self, step: int) -> bool:
        """Whether a question is still shown, though its seat has since acked a step."""
        return bool(self.shown) and step != self._step

    def take_returned(self, step: int, now: float) -> list[int]:
        """The seats that were asked about and are back. Each gets its time again, once for each step."""
        if step != self._step:
            # Every member has acked it, so what was said was about an absence that is over.
            self.close_questions()
            self._step, self._returned = step, set()
        back = [
            seat
            for seat, question in self._questions.items()
            if question.was_unreachable and not self._presence.is_unreachable(seat, now)
        ]
        returned = [seat for seat in back if seat not in self._returned]
        self._returned.update(returned)
        return returned

    def close_questions(self) -> None:
        self._forget_answers_but(set())
        self._questions, self.shown, self.agreed = {}, {}, set()

    def update(self, now: float, absent: set[int], members: Collection[int], *, holding_up: bool) -> None:
        """`absent` has the seats to ask about. `holding_up` says whether play waits for any seat."""
        unreachable = self._presence.unreachable(members, now)
        self._forget_answers_but({*absent, *unreachable})
        self._questions = {seat: self._questions.get(seat, _Question()) for seat in sorted(absent)}
        if self._automatic and holding_up:
            self._answers.update(dict.fromkeys(absent, True))
        self.shown, self.agreed = {}, set()
        for seat, question in self._questions.items():
            question.was_unreachable |= seat in unreachable
            if question.told_to_wait:
                # Another seat of the same person may have closed its question, and forgotten the answer.
                self._answers.setdefault(seat, False)
            question.told_to_wait = self._answers.get(seat) is False
            self._weigh(now, seat, question, set(members) - {seat, *unreachable})

    def _forget_answers_but(self, answerable: set[int]) -> None:
        for seat in self._answerable - answerable:
            self._answers.pop(seat, None)
        self._answerable = answerable

    def _weigh(self, now: float, seat: int, question: _Question, in_reach: set[int]) -> None:
        """A seat that is itself asked about may be back, so its word counts. Nobody waits for it, though."""
        words = [word for word in self._presence.words(now) if word.seat in in_reach - {self._me}]
        play_on = {word.seat for word in words if seat in word.play_on}
        wait = {word.seat for word in words if seat in word.wait}
        if seat in self._answers:
            (play_on if self._answers[seat] else wait).add(self._me)

        if not play_on:
            question.objections_until = None
        elif play_on >= in_reach - self._questions.keys():
            question.objections_until = now
        elif question.objections_until is None:
            question.objections_until = now + min(MAX_SECONDS_TO_OBJECT, self._presence.grace)
        seconds = None if question.objections_until is None else max(0, ceil(question.objections_until - now))
        # A phone may be asleep, so until its player answers, its seat waits if the one who runs it does.
        answerer = self._me if seat in self._answers else self._charter.person_at(self._me)
        if seconds == 0 and answerer not in wait:
            self.agreed.add(seat)
        self.shown[seat] = waits.absent(
            self._charter, seat, self._people(play_on), self._people(wait), seconds
        )

    def _people(self, seats: set[int]) -> tuple[int, ...]:
        people = self._charter.people
        return tuple(sorted({seat if seat in people else self._charter.person_at(seat) for seat in seats}))
