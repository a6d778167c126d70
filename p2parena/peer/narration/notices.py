"""What a seat notices of the others, and tells its player beside the game."""

from math import inf

from p2parena.log.chain import Chain
from p2parena.peer.events import Notice
from p2parena.peer.narration import waits
from p2parena.peer.narration.narrator import Narrator
from p2parena.peer.presence import Presence

SILENCES_UNTIL_ALONE = 2


class Notices:
    """Tells the player of other rules at another seat, of spectators, and of being left alone."""

    def __init__(self, chain: Chain, me: int, presence: Presence, narrator: Narrator) -> None:
        self._chain = chain
        self._me = me
        self._presence = presence
        self._narrator = narrator
        charter = chain.charter
        here = charter.person_at(me)
        self._elsewhere = [seat for seat in range(len(charter.places)) if charter.person_at(seat) != here]
        self._spectators, self._counted_at = 0, -inf
        self._told_alone = False

    def compare_beats(self) -> None:
        """Tell the player if another seat's beat says something that this seat's chain does not."""
        chain = self._chain
        for seat, beat in self._presence.beats.items():
            name = chain.charter.names[seat]
            if beat.head == chain.tip.head and beat.events != chain.events_digest:
                text = f"The engines differ: after step {chain.tip.number}, {name} has another game than you."
                advice = "Check that all run the same p2parena."
                self._narrator.show_notice(Notice("engines-differ", f"{text} {advice}"), about=seat)
            if self._me not in beat.members and seat in chain.tip.members:
                text = f"{name} says that the table has gone on without you."
                self._narrator.show_notice(Notice("counted-out", text), about=seat)

    def count_spectators(self, count: int, now: float) -> None:
        """At most once a beat, since the other seats can claim what they like."""
        if count != self._spectators and now >= self._counted_at + self._presence.beat:
            self._spectators, self._counted_at = count, now
            self._narrator.show(waits.spectators(count))

    def look_for_company(self, now: float) -> None:
        """For a seat that has been away, or has left the game. The others may have finished and gone."""
        patience = SILENCES_UNTIL_ALONE * self._presence.silence
        heard = [self._presence.last_heard(seat, now) for seat in self._elsewhere]
        alone = bool(heard) and now - max(heard) > patience
        if alone and not self._told_alone:
            text = (
                "Nobody from this table can be reached. They may not be back yet, or the game may be over. "
                "You can wait here, or leave and put the game away."
            )
            self._narrator.show(Notice("maybe-over", text))
        self._told_alone = alone

    def after_chat(self, now: float) -> None:
        if not self._elsewhere or any(self._presence.is_linked(seat, now) for seat in self._elsewhere):
            return
        if self._chain.charter.has_room:
            text = "Nobody can be reached just now, so that line is not sent yet. It goes when they are back."
        else:
            text = "Nobody can be reached just now, so that line is not sent."
        self._narrator.show(Notice("chat-not-sent", text))
