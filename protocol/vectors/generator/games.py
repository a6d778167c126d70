"""Two small games for the export vectors. They do what the tiny game does not."""

from p2parena.engine import Game, Option, Question, Result, Rules


class _Unseen(Rules):
    def view(self, eyes):
        return {}


def _playing(card):
    options = [Option({"card": card}, (card,), (bid,)) for bid in ("low", "high")]
    return Question("play", "Play your card, and bid in secret.", lambda eyes: options)


class Reshuffle(_Unseen):
    """Seat 0 plays a card, and shuffles it back with one hidden card while it keeps two others out."""

    def play(self):
        table = self.table
        decks = yield from table.shuffle({0: table.new_cards(["ace", "two", "three", "four"])})
        played, kept, returned, other_kept = decks[0]
        table.emit("stakes", odd=2**53 + 1, most=2**64 - 1, least=-(2**63), sign="\ufffd")
        answer = yield from table.ask(0, _playing(played))
        table.emit("played", face=table.face(played))
        decks = yield from table.shuffle({0: [returned, played]})
        shown = [kept, other_kept, decks[0][0], *answer.sealed]
        yield from table.show({0: shown})
        table.emit("shown", values=list(map(table.face, shown)))
        (winner,) = yield from table.roll([len(table.seats)])
        return Result((winner,), {"prize": 2**53 + 1})

    def settled(self, left):
        if 0 not in left:
            return None
        self.table.emit("abandoned")
        return Result((max(set(self.table.seats) - left),))


class OneDeck(_Unseen):
    """For four seats. Three are dealt a card, the fourth is eliminated, and every card ends face up."""

    def play(self):
        table = self.table
        deck = yield from table.mix(table.new_cards(["ace", "two", "three", "four"]))
        yield from table.deal({seat: [deck[seat]] for seat in range(3)})
        table.eliminate(3)
        table.emit("out", seat=3)
        yield from table.ask(0, _playing(deck[0]))
        # If seat 2 has left, these two need nobody, so one step has several requests.
        yield from table.deal({2: [deck[3]]})
        yield from table.show({2: [deck[2]]})
        yield from table.flip(deck[2:])
        yield from table.show({1: [deck[1]]})
        table.emit("shown", faces=list(map(table.face, deck)))
        return Result((0, 1))


RESHUFFLE = Game(id="reshuffle", title="Reshuffle", version=1, players=range(2, 4), rules=Reshuffle)
ONE_DECK = Game(id="one-deck", title="One deck", version=1, players=range(4, 5), rules=OneDeck)
