"""The smallest game that makes every request about mixed cards, so that a simulated table is quick."""

from collections.abc import Iterator

from p2parena.engine import Eyes, Game, Handle, Option, Play, Question, Record, Result, Rules, Table

_SPARE_CARDS = 2


def faces_for(seats: int) -> list[str]:
    return [f"mixed-{number:02}" for number in range(seats + _SPARE_CARDS)]


class Sharing(Rules):
    """Each seat is dealt a card and shown its neighbour's. One is knocked out, and the rest play their own.

    The face-up card is then mixed back with a spare one, and all that is hidden is turned up.
    """

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._cards: list[Handle] = []

    def play(self) -> Play[Result]:
        table, count = self.table, len(self.table.seats)
        self._cards = yield from table.mix(table.new_cards(faces_for(count)))
        hands = self._cards[:count]
        yield from table.deal({seat: [hands[seat], hands[seat - 1]] for seat in table.seats})
        table.emit("dealt", hands=list(hands))

        [first] = yield from table.flip(self._cards[-1:])
        loser = int(first[-2:]) % count
        table.eliminate(loser)
        table.emit("flipped", face=first, loser=loser)

        living = [seat for seat in table.seats if seat != loser]
        plays = yield from table.ask_all({seat: self._play(hands[seat]) for seat in living})
        played = {seat: table.face(hands[seat]) for seat in plays}
        table.emit("played", faces=list(played.values()))

        self._cards[count:] = yield from table.mix(self._cards[count:])
        table.emit("shown", faces=(yield from table.flip(self._cards)))
        contenders = [seat for seat in played if seat not in table.left]
        return Result(tuple(sorted(contenders, key=played.__getitem__)[-1:]))

    def view(self, eyes: Eyes) -> Record:
        return {"cards": list(map(eyes.get, self._cards))}

    def _play(self, card: Handle) -> Question:
        def options(eyes: Eyes) -> Iterator[Option]:
            if eyes.get(card) is not None:
                yield from (Option({"proudly": proudly}, (card,)) for proudly in (False, True))

        return Question("play", "Play your card.", options)


SHARING = Game(id="sharing", title="Sharing", version=1, players=range(2, 33), rules=Sharing)
