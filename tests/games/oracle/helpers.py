"""Games of Oracle Rumble that a test can arrange, and step through one request at a time."""

from functools import cache
from itertools import count
from random import Random

from p2parena.engine import LocalGame
from p2parena.engine.requests import Ask
from p2parena.games.oracle import GAME

ORACLE = "fire-1* water-2* air-9* earth-9* fire-9*"
JUNK = "fire-1 water-2 air-3 earth-4 fire-6"
"""A hand that makes nothing but solos."""


def ruleset(**sections):
    return GAME.check_ruleset(sections)


def of_kind(events, kind):
    return [event for event in events if event["kind"] == kind]


@cache
def _seed_where_seat_0_starts(players):
    return next(seed for seed in count() if list(LocalGame(GAME, players, seed).prompts()) == [0])


class Scene(LocalGame):
    """Seat 0 is about to move. Nobody has a shield, and `specials` gives each seat's special cards."""

    def __init__(self, players=2, specials=(), **sections):
        sections["start"] = {"shield": 0, **sections.get("start", {})}
        sections.setdefault("tournament", {"enabled": True})
        decks = [faces.split() for faces in specials] + [None] * (players - len(specials))
        super().__init__(
            GAME, players, _seed_where_seat_0_starts(players), ruleset=ruleset(**sections), decks=decks
        )
        self.state = self.rules.state
        self.players = self.state.players

    @property
    def prompt(self):
        (prompt,) = self.prompts().values()
        return prompt

    def faces(self, seat, handles):
        return [self.eyes(seat).get(handle) for handle in handles]

    def hand(self, seat):
        return self.faces(seat, self.players[seat].hand)

    def deal(self, seat, faces):
        """Swap cards from the deck into the hand, which is filled up with some that were there."""
        player = self.players[seat]
        cards = player.hand + player.deck.pool
        by_face = dict(zip(self.faces(seat, cards), cards, strict=True))
        wanted = [by_face[face] for face in faces.split()]
        cards = wanted + [card for card in cards if card not in wanted]
        player.hand, player.deck.pool = cards[:5], cards[5:]

    def lay(self, faces):
        """Put these cards in the oracle."""
        cards = self.state.oracle + self.state.spell_deck.pool
        self.state.oracle = faces.split()
        self.state.spell_deck.pool = [face for face in cards if face not in self.state.oracle]

    def wear_down(self, seat, cards_left):
        """Move all but a few cards of a deck to the discard pile."""
        player = self.players[seat]
        while len(player.deck.pool) > cards_left:
            card = player.deck.pool.pop()
            self._match.ledger.turn_up(card, self.eyes(seat).get(card))
            player.discard.append(card)

    def offered(self, do, faces=None, **fields):
        prompt = self.prompt
        found = []
        for option in prompt.options:
            move = option.move
            cards = move.get("cards", [move.get("card")])
            is_wanted = faces is None or set(self.faces(prompt.seat, cards)) == set(faces.split())
            if move["do"] == do and is_wanted and fields.items() <= move.items():
                found.append(option)
        return found

    def choices(self):
        return {option.move["do"] for option in self.prompt.options}

    def do(self, do, faces=None, **fields):
        """Make the first such move, and return the events that follow."""
        seen = len(self.events)
        self.answer({self.prompt.seat: self.offered(do, faces, **fields)[0]})
        return self.events[seen:]

    def skip_turn(self):
        return self.do("discard")

    def finish_turn(self):
        return self.do("end")

    def kill(self, victim):
        """The seat to move lands a last blow, and is left to end its turn."""
        self.players[victim].life = 1
        return self.do("attack", kind="solo", target=victim) + self.do("take")


class Stepped(LocalGame):
    """Stops at every request, and not only at questions."""

    def __init__(self, players, seed, **options):
        super().__init__(GAME, players, seed, **options)
        self.state = self.rules.state
        self.choice = Random(f"choices {seed}")

    def _deal(self):
        self.events += self._match.take_events()

    @property
    def request(self):
        return self._match.request

    def step(self):
        if isinstance(self.request, Ask):
            self.answer({seat: self._pick(prompt.options) for seat, prompt in self.prompts().items()})
        else:
            self._deal_once()
            self._deal()

    def _pick(self, options):
        # By kind of move first, because attacks and discards would crowd out all the rest.
        do = self.choice.choice(sorted({option.move["do"] for option in options}))
        return self.choice.choice([option for option in options if option.move["do"] == do])

    def steps(self, limit=20_000):
        """Play at random, pausing before each request."""
        for _ in range(limit):
            if self.result is not None:
                return
            yield self.request
            if self.result is None:
                self.step()
        raise AssertionError("the game does not end")

    def finish(self):
        for _ in self.steps():
            pass
        return self.result


def kinds(events):
    return [event["kind"] for event in events]


def shopping(**sections):
    """Seat 0 holds the counterparts of the first two cards of the oracle, and of no others."""
    scene = Scene(**sections)
    scene.deal(0, JUNK)
    scene.lay(ORACLE)
    return scene


def under_twins_of_5(**sections):
    scene = Scene(**sections)
    scene.deal(0, "fire-5 air-5")
    scene.deal(1, "fire-4 air-4 water-5 earth-5 fire-9")
    scene.do("attack", "fire-5 air-5", kind="twins")
    return scene
