"""Shortcuts that break what a friendly table promises, each put back by patching the real code."""

from math import ceil

from p2parena.peer.narration import waits
from p2parena.peer.onlooker import Onlooker
from p2parena.peer.peer import Peer
from p2parena.peer.presence import Presence
from p2parena.peer.timing import consent
from p2parena.peer.timing.consent import Consent
from p2parena.peer.timing.departure import Departure
from p2parena.peer.timing.epochs import Epochs
from p2parena.peer.voting.member import Member


def a_resignation_names_the_long_gone(patch):
    suspects = Epochs._suspects

    def with_the_long_gone(self, now):
        named = set(suspects(self, now))
        if named or self._convicted:
            named.update(seat for seat in self._progress.base.members if self._long_gone(seat, now))
        return tuple(sorted(named - {self._me}))

    patch.setattr(Epochs, "_suspects", with_the_long_gone)


def the_time_to_object_starts_without_a_word(patch):
    def count_down(self, now, seat, question, in_reach):
        question.objections_until = question.objections_until or now + self._presence.grace
        seconds = max(0, ceil(question.objections_until - now))
        if seconds == 0 and self._answers.get(seat) is not False:
            self.agreed.add(seat)
        self.shown[seat] = waits.absent(self._charter, seat, (), (), seconds)

    patch.setattr(Consent, "_weigh", count_down)


def an_answer_outlasts_its_absence(patch):
    patch.setattr(Consent, "_forget_answers_but", lambda self, seats: setattr(self, "_answerable", seats))


def one_word_is_enough_at_once(patch):
    patch.setattr(consent, "MAX_SECONDS_TO_OBJECT", 0)


def wait_is_only_shown(patch):
    weigh = Consent._weigh

    def agree_anyway(self, now, seat, question, in_reach):
        weigh(self, now, seat, question, in_reach)
        if self.shown[seat].seconds == 0:
            self.agreed.add(seat)

    patch.setattr(Consent, "_weigh", agree_anyway)


def only_ones_own_word_counts(patch):
    patch.setattr(Presence, "words", lambda self, now: [])


def the_word_of_a_seat_that_is_asked_about_is_ignored(patch):
    weigh = Consent._weigh

    def without_them(self, now, seat, question, in_reach):
        weigh(self, now, seat, question, in_reach - self._questions.keys())

    patch.setattr(Consent, "_weigh", without_them)


def nobody_is_asked_about_a_seat_past_its_turn_limit(patch):
    ask = Epochs._ask_about_the_absent

    def leave_them_out(self, now, staying):
        going_round, self._going_round = self._going_round, False
        ask(self, now, staying)
        self._going_round = going_round

    patch.setattr(Epochs, "_ask_about_the_absent", leave_them_out)


def a_drop_that_came_too_late_is_tried_again(patch):
    suspects = Epochs._suspects

    def with_those_of_any_ack(self, now):
        named, progress = set(suspects(self, now)), self._progress
        if self.majority_in_reach and not progress.ack_is_final:
            named.update(drop.seat for drop in progress.acked.drops if drop.why == "silent")
        return tuple(seat for seat in progress.base.members if seat in named)

    patch.setattr(Epochs, "_suspects", with_those_of_any_ack)


def a_question_stays_up_until_the_next_tick(patch):
    patch.setattr(Consent, "is_out_of_date", lambda self, step: False)


def an_eliminated_seat_stays_a_member(patch):
    patch.setattr(Departure, "is_due", lambda self, now: False)


def a_seat_resigns_in_advance_and_goes_on_voting(patch):
    resign, is_due = Member.resign, Departure.is_due

    def resign_and_stay(self):
        resign(self)
        self.resigned = not self.chain.match.is_eliminated(self.seat)

    def is_due_once(self, now):
        return is_due(self, now) and not self._member.pool.resignations[self._member.seat]

    patch.setattr(Member, "resign", resign_and_stay)
    patch.setattr(Departure, "is_due", is_due_once)


def an_onlooker_keeps_to_one_seat(patch):
    patch.setattr(Onlooker, "_is_left_behind", lambda self, now: False)


def steps_sent_again_after_a_rewind_are_no_news(patch):
    patch.setattr(
        Onlooker, "_may_rewind", property(lambda self: False, lambda self, may: None), raising=False
    )


def an_onlooker_keeps_only_its_own_steps(patch):
    def own_transcript(self):
        return (self._member.progress.finished or self._member.progress.history).transcript()

    patch.setattr(Peer, "transcript", own_transcript)
