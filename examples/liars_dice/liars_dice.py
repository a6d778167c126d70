"""Liar's dice: bid on what lies under everyone's cups, or call the last bidder a liar."""

from random import Random

from p2parena.engine import (
    Answer,
    Bot,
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
    Setup,
    Table,
)
from p2parena.engine import layout as draw

DICE = 3
RULEBOOK = f"""Everyone rolls {DICE} dice in secret. In turn, bid that at least so many of all the dice show
one face, or call the last bid a lie. Whoever was wrong loses a die, and the last with dice wins."""


class LiarsDice(Rules):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        # A secret die is a private deck of six cards, from which the table draws one.
        self.dice = {seat: [table.new_cards("123456") for _ in range(DICE)] for seat in table.seats}
        self.cups: dict[int, list[Handle]] = {}
        self.bid = (0, 6)
        self.turn: int | None = None

    def play(self) -> Play[Result]:
        opener = 0
        while len(self.dice) > 1:
            yield from self.roll()
            opener = yield from self.bidding(opener)
            for seat in [seat for seat, dice in self.dice.items() if not dice or seat in self.table.left]:
                del self.dice[seat]
                self.table.eliminate(seat)
            self.table.score(len(self.dice.get(seat, ())) for seat in self.table.seats)
        return Result(tuple(self.dice))

    def roll(self) -> Play[None]:
        for die in range(DICE):
            sides = {seat: dice[die] for seat, dice in self.dice.items() if die < len(dice)}
            for seat, hidden in (yield from self.table.shuffle(sides)).items():
                self.dice[seat][die] = hidden
        piles = [(Pile(list(die)), 1) for dice in self.dice.values() for die in dice]
        tops = iter((yield from self.table.draw_all(piles)))
        self.cups = {seat: [next(tops)[0] for _ in dice] for seat, dice in self.dice.items()}
        self.bid = (0, 6)
        self.table.emit("rolled")

    def bidding(self, opener: int) -> Play[int]:
        """One round. Returns who opens the next. A round that someone leaves is void."""
        order = sorted(self.dice, key=lambda seat: seat < opener)
        while (answer := (yield from self.ask(order[0]))) is not None:
            if answer.move["do"] == "call":
                return (yield from self.show_down(caller=order[0], bidder=order[-1]))
            self.bid = (answer.move["count"], answer.move["face"])
            self.table.emit("bid", seat=order[0], count=self.bid[0], face=self.bid[1])
            order.append(order.pop(0))
        return opener

    def ask(self, seat: int) -> Play[Answer | None]:
        self.turn = seat
        question = Question("bid", "Bid higher, or call it a lie?", self.options)
        return (yield from self.table.ask(seat, question))

    def options(self, eyes: Eyes) -> list[Option]:
        most = sum(map(len, self.cups.values()))
        bids = [
            (count, face) for count in range(1, most + 1) for face in range(1, 7) if (count, face) > self.bid
        ]
        options = [Option({"do": "bid", "count": count, "face": face}) for count, face in bids]
        return [*options, Option({"do": "call"})] if self.bid[0] else options

    def show_down(self, caller: int, bidder: int) -> Play[int]:
        self.turn = None
        yield from self.table.show(self.cups)
        faces = [self.table.face(die) for cup in self.cups.values() for die in cup]
        if None in faces:
            return caller
        found = faces.count(str(self.bid[1]))
        loser = caller if found >= self.bid[0] else bidder
        self.dice[loser].pop()
        self.table.emit("called", seat=caller, found=found, loser=loser)
        return loser

    def view(self, eyes: Eyes) -> Record:
        cups = {
            self.table.names[seat]: [eyes.get(die) or "?" for die in cup] for seat, cup in self.cups.items()
        }
        return {"cups": cups, "bid": {"count": self.bid[0], "face": self.bid[1]} if self.bid[0] else None}

    def layout(self, eyes: Eyes) -> draw.Layout:
        count, face = self.bid
        bid = [draw.counter("At least", count), draw.die(face)] if count else [draw.text("None yet")]
        faces = [draw.die(each, colour="grey", move={"face": each}) for each in range(1, 7)]
        middle = [draw.row(bid, title="The bid"), draw.row(faces, title="Faces to bid on")]
        areas = [draw.area(middle if eyes.seat in self.dice else middle[:1])]
        for seat, cup in self.cups.items():
            dice = [draw.die(None if side is None else int(side)) for side in map(eyes.get, cup)]
            areas.append(draw.area([draw.row(dice)], seat=seat, active=seat == self.turn))
        return areas

    def label(self, option: Option, eyes: Eyes) -> tuple[str, ...]:
        move = option.move
        return ("Liar!",) if move["do"] == "call" else (f"Bid {move['count']}", f"showing {move['face']}")

    def narrate(self, event: Record, eyes: Eyes) -> str:
        if event["kind"] == "rolled":
            return "The dice are rolled."
        name = self.table.names[event["seat"]]
        if event["kind"] == "bid":
            return f"{name} bids {event['count']} showing {event['face']}."
        return (
            f"{name} calls, and there are {event['found']}. {self.table.names[event['loser']]} loses a die."
        )


def cautious(setup: Setup, rng: Random) -> Bot:
    """Makes the lowest bid, until a third of all the dice are bid."""
    return lambda prompt: (
        len(prompt.options) - 1
        if prompt.view["bid"]
        and 3 * prompt.view["bid"]["count"] > sum(map(len, prompt.view["cups"].values()))
        else 0
    )


def doubter(setup: Setup, rng: Random) -> Bot:
    """Calls every bid."""
    return lambda prompt: len(prompt.options) - 1 if prompt.view["bid"] else 0


GAME = Game(
    id="dice",
    title="Liar's dice",
    version=1,
    players=range(2, 7),
    rules=LiarsDice,
    bots={"default": cautious},
    rulebook=lambda ruleset: RULEBOOK,
)
