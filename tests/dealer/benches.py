"""Runs a scrap of rules under either dealer, one step at a time, with no log and no network."""

from random import Random

from p2parena.dealer.dealer import Dealer
from p2parena.dealer.hand import Hand
from p2parena.engine import Game, LocalGame, Option, Question, Result, Rules, Setup
from p2parena.engine.match import Match
from p2parena.engine.requests import Ask
from p2parena.wire.codec import digest


def game_of(script):
    """`script(table, notes)` is the whole of `play`, and keeps in `notes` what the test wants to see."""

    class Scrap(Rules):
        def play(self):
            self.notes = {}
            yield from script(self.table, self.notes)
            return Result(())

        def view(self, eyes):
            return {}

    return Game(id="scrap", title="Scrap", version=1, players=range(1, 33), rules=Scrap)


def pause(table):
    """A question to everyone, at which a bench stops."""
    yield from table.ask_all(dict.fromkeys(table.seats, Question("pause", "", lambda eyes: [Option({})])))


def dealt(table, notes, cards=8, each=2):
    """Mixes a deck, and deals each seat its hand from the front."""
    notes["deck"] = deck = yield from table.mix(table.new_cards(f"card-{number}" for number in range(cards)))
    notes["hands"] = {seat: deck[seat * each : (seat + 1) * each] for seat in table.seats}
    yield from table.deal(notes["hands"])
    return deck


class _Bench:
    @property
    def notes(self):
        return self.match.rules.notes

    def sees(self, seat, cards=None):
        return list(map(self.eyes(seat).get, self.notes["deck"] if cards is None else cards))

    def run(self, until=lambda: False):
        """On to the next question, or the end."""
        while self.match.request is not None and not isinstance(self.match.request, Ask) and not until():
            self.step()
        return self

    def go_on(self):
        """Give each open question its first option, and run on."""
        self.step()
        return self.run()

    def _first_option(self, seat):
        return self.match.prompt(seat, self.eyes(seat)).options[0]


class Plain(_Bench):
    """The plain dealer."""

    def __init__(self, script, seats=3, seed=0):
        class Stepped(LocalGame):
            def _deal(self):
                pass

        self._game = Stepped(game_of(script), seats, seed)
        self.match, self.eyes, self.leave = self._game._match, self._game.eyes, self._game.leave

    def step(self):
        if isinstance(self.match.request, Ask):
            self._game.answer({seat: self._first_option(seat) for seat in self.match.awaited})
        else:
            self._game._deal_once()


class Proved(_Bench):
    """The cryptographic dealer. `log` has the stage and the checked bodies of each step."""

    def __init__(self, script, seats=3, seed=0, *, proofs=True):
        self.random, self.log, self._proofs = Random(seed).randbytes, [], proofs
        self.match = Match(game_of(script), Setup(tuple(map(str, range(seats))), {}, (None,) * seats))
        self.dealer = Dealer(self.match, self.random(32))
        self.hands = [Hand(self.dealer, seat, self.random(32)) for seat in range(seats)]

    def eyes(self, seat):
        return self.hands[seat].eyes()

    def body(self, seat):
        if isinstance(self.match.request, Ask):
            return self.hands[seat].move_body(self._first_option(seat))
        return self.hands[seat].automatic_body(self.random)

    def step(self, bodies=None):
        dealer = self.dealer
        bodies = {seat: self.body(seat) for seat in dealer.awaited} | (bodies or {})
        checked = {seat: dealer.check(seat, body, proofs=self._proofs) for seat, body in bodies.items()}
        self.log.append((dealer.stage, checked))
        dealer.apply(checked, digest("step", dealer.asked, list(bodies.values())))

    def leave(self, *seats):
        self.dealer.leave(seats, digest("regroup", self.dealer.asked, seats))

    def run_to(self, stage):
        while self.dealer.stage is not stage:
            assert self.dealer.stage is not None, f"the game never came to {stage}"
            self.step()
        return self
