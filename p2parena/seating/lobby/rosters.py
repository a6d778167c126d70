"""A lobby, or a table that has begun, as its players see it."""

from dataclasses import replace

from p2parena.engine.text import plain_text
from p2parena.log.charter import Charter
from p2parena.peer.events import Roster
from p2parena.peer.founding import players_of, roster
from p2parena.peer.narration.story import listed
from p2parena.seating.lobby.messages import Seated
from p2parena.seating.person import Person


class Rosters:
    """Makes the rosters for one set of terms, whose differences from the standard are worked out once."""

    def __init__(self, terms: Charter) -> None:
        self._table = terms
        self._empty = roster(terms, 0)
        self.terms = self._empty.terms

    def of(self, seated: Seated, person: Person) -> Roster:
        """Outside a room, it is the same for everyone."""
        places = [each.place for each in seated.attendees]
        own = [place.key for place in places].index(person.key.public) if person.in_room else None
        if own is not None and not self._table.game.public_decks:
            places[own] = places[own]._replace(deck=person.deck)
        players = players_of(replace(self._table, places=tuple(places)))
        shown = replace(
            self._empty,
            seats=seated.seats,
            players=tuple(
                replace(player, ready=each.ready, away=each.away)
                for player, each in zip(players, seated.attendees, strict=True)
            ),
            starts=seated.starts,
            expected=tuple(map(plain_text, seated.expected)),
            code=plain_text(seated.code),
            seat=own,
        )
        return replace(shown, text=self._what_is_awaited(shown))

    def _what_is_awaited(self, shown: Roster) -> str:
        sentences = []
        if away := [player.name for player in shown.players if player.away]:
            sentences.append(f"Cannot reach {listed(away)}, for whom a seat is kept.")
        if shown.expected:
            sentences.append(f"{listed(shown.expected)} will be here in a moment.")
        missing = self._fewest_seats(shown) - len(shown.players) - len(shown.expected)
        if missing > 0:
            at_least = "" if shown.starts == "when-full" else "at least "
            sentences.append(f"Waiting for {at_least}{missing} more player{'s' if missing > 1 else ''}.")
        # By starting, the host says that they are ready.
        asked = shown.players[1:] if shown.starts == "when-told" else shown.players
        if unready := [player.name for player in asked if not player.ready and not player.away]:
            sentences.append(f"Waiting for {listed(unready)} to be ready.")
        elif shown.starts == "when-told" and missing <= 0:
            sentences.append(f"Waiting for {shown.players[0].name} to start the game.")
        return " ".join(sentences) or "The game is starting."

    def _fewest_seats(self, shown: Roster) -> int:
        if shown.starts == "when-full":
            return shown.seats
        coming = len(shown.players) + len(shown.expected)
        return min((count for count in self._table.game.players if count >= coming), default=coming)
