"""The smallest game that makes every kind of request, so that a simulated table is quick."""

from collections.abc import Iterator

from p2parena.engine import (
    Answer,
    Eyes,
    Game,
    Handle,
    Option,
    Pile,
    Play,
    Question,
    Record,
    Result,
    Rules,
    Table,
)

FACES = ("low-card", "high-card")


class Tiny(Rules):
    """All play a card with a sealed bid. One is knocked out, one chosen by lot may double, and all show."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._scores = [0 for _ in table.seats]
        self._hands: list[list[Handle]] = [[] for _ in table.seats]

    def play(self) -> Play[Result]:
        table = self.table
        decks = yield from table.shuffle({seat: table.new_cards(FACES) for seat in table.seats})
        self._hands = yield from table.draw_all([(Pile(decks[seat]), 1) for seat in table.seats])
        table.emit("dealt", hands=[hand[0] for hand in self._hands])

        bids = yield from table.ask_all(dict.fromkeys(table.seats, self._bid()))
        for seat, answer in bids.items():
            self._scores[seat] += FACES.index(table.face(answer.move["card"]))
        loser = min(table.seats, key=self._scores.__getitem__)
        table.eliminate(loser)
        table.emit("played", scores=list(self._scores), loser=loser)

        living = yield from self._after_the_loss(loser, bids)
        (pick,) = yield from table.roll([len(living)])
        table.emit("picked", seat=living[pick])
        options = [Option({"double": False}), Option({"double": True})]
        doubling = yield from table.ask(living[pick], Question("double", "Double?", lambda eyes: options))
        self._scores[living[pick]] *= 2 if doubling and doubling.move["double"] else 1
        table.emit("doubled", scores=list(self._scores))

        yield from table.show({seat: answer.sealed for seat, answer in bids.items()})
        for seat, answer in bids.items():
            self._scores[seat] += table.face(answer.sealed[0]) == 1
        contenders = [seat for seat in living if seat not in table.left]
        return Result(tuple(sorted(contenders, key=lambda seat: -self._scores[seat])[:1]))

    def view(self, eyes: Eyes) -> Record:
        return {"scores": list(self._scores), "hands": [list(map(eyes.get, hand)) for hand in self._hands]}

    def _after_the_loss(self, loser: int, bids: dict[int, Answer]) -> Play[list[int]]:
        """Returns who plays on."""
        yield from ()
        return [seat for seat in self.table.seats if seat != loser]

    def _bid(self) -> Question:
        def options(eyes: Eyes) -> Iterator[Option]:
            for (card,) in self._hands:
                if eyes.get(card) is not None:
                    yield from (Option({"card": card}, (card,), (bid,)) for bid in (0, 1))

        return Question("bid", "Play your card, and bid in secret.", options)


class Knockout(Tiny):
    """Knocks out a second player if there are four or more. Those who are out must first show their bids."""

    def _after_the_loss(self, loser: int, bids: dict[int, Answer]) -> Play[list[int]]:
        table = self.table
        living = yield from super()._after_the_loss(loser, bids)
        if len(living) > 2:
            table.eliminate(living.pop(loser % len(living)))
        out = [seat for seat in bids if seat not in living]
        yield from table.show({seat: bids.pop(seat).sealed for seat in out})
        table.emit("shown", seats=out)
        return living


TINY = Game(id="tiny", title="Tiny", version=1, players=range(2, 33), rules=Tiny)
KNOCKOUT = Game(id="knockout", title="Knockout", version=1, players=range(2, 33), rules=Knockout)
