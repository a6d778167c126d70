"""Staged positions, driven through the engine so that every answer is judged as a peer would judge it."""

from functools import cache
from random import Random

from p2parena import find_game
from p2parena.engine import LocalGame, Option, Setup
from p2parena.engine.match import Match, Reply
from p2parena.engine.requests import Ask, Chance, Eyes, Show
from p2parena.games.ring import GAME
from p2parena.games.ring.rules.actions.harm import add_damage
from p2parena.games.ring.rules.flow import ending, turns
from p2parena.games.ring.rules.legal.targets import kinds_of
from p2parena.games.ring.rules.model.board import FACE_DOWN, Marker
from p2parena.games.ring.rules.model.cards import Ruleset
from p2parena.games.ring.rules.model.state import Placing, Plan

STANDARD = GAME.ruleset()
SHORT = GAME.ruleset("short")
CARDS = Ruleset.of(STANDARD).cards
BLANK, ONE, TWO, CRITICAL_ONE = 0, 2, 3, 4
"""Faces of the attack die."""

# A mage with no traits, whose book may hold one of everything.
STAGE_RULES = GAME.check_ruleset(
    {
        "limits": {"points": 500},
        "mages": {
            "plain": {
                "life": 30,
                "channeling": 10,
                "attacks": [{"name": "Staff", "dice": 3}],
                "book": dict.fromkeys(CARDS, 1),
            }
        },
    }
)


class Stage:
    """A table of plain mages in round 1, with dice that the test chooses. Inner seats have the initiative.

    `run` plays one piece of the rules in place of the game's own course.
    """

    def __init__(self, players=2, ruleset=STAGE_RULES, version=None):
        names = tuple(f"P{seat}" for seat in range(players))
        self.match = Match(find_game(GAME, version=version), Setup(names, ruleset, (None,) * players))
        self.rules = self.match.rules
        self.arena = self.rules.arena
        self.board = self.arena.board
        self.secrets = [{} for _ in names]
        self.events = []
        self.face, self.d12, self.d12s = ONE, 1, []
        self.leaving = []
        """For each of the next rolls, the seats that leave while it is being made."""
        self.answer({seat: self.option(seat, mage="plain") for seat in range(players)})
        self.mages = [player.mage for player in self.arena.players]
        self.arena.phase = "actions"
        for mage in self.mages:
            mage.mana = 50
        self.events = []

    def eyes(self, seat):
        return Eyes(self.match.ledger.public, self.secrets[seat], seat)

    def seal(self, seat, value):
        handle = self.match.ledger.add_sealed(seat)
        self.secrets[seat][handle] = value
        self.arena.players[seat].book_changes.append((handle, 1))
        return handle

    def plan(self, seat, card, caster=None):
        handle = self.seal(seat, card)
        self.arena.players[seat].plans.append(Plan(handle, caster or self.mages[seat]))
        return handle

    def put(self, seat, card, where, beyond=None, *, face_down=False):
        """`where` is a zone, or the piece that bears it."""
        host = None if isinstance(where, str) else where
        handle = self.seal(seat, card)
        if face_down:
            kinds = kinds_of(host) if host else ("zone", "clear-zone")
            self.arena.players[seat].placed[handle] = Placing(kinds)
        face, zone = FACE_DOWN if face_down else self.arena.ruleset.cards[card], host.zone if host else where
        piece = self.arena.add_piece(seat, face, zone, handle=handle, host=host, beyond=beyond)
        piece.active = piece.is_creature
        return piece

    def place(self, *zones):
        """Move the mages, in seat order."""
        for mage, zone in zip(self.mages, zones, strict=False):
            self.board.move(mage, zone)

    def mark(self, piece, condition, by=None):
        piece.markers.append(Marker(condition, piece.seat if by is None else by))

    @property
    def asked(self):
        return self.match.awaited

    def prompt(self, seat):
        return self.match.prompt(seat, self.eyes(seat))

    def options(self, seat, **keys):
        options = self.prompt(seat).options
        return [each for each in options if all(each.move.get(key) == value for key, value in keys.items())]

    def option(self, seat, **keys):
        found = self.options(seat, **keys)
        assert found, f"seat {seat} has no option with {keys}"
        return found[0]

    def run(self, play):
        def until_over():
            try:
                return (yield from play)
            except ending.GameOver:
                return (yield from ending.finish(self.arena))

        self.match._play, self.match.result = until_over(), None
        self.match._resume(None)
        self._deal()
        return self

    def answer(self, options):
        replies = {seat: self.match.judge(seat, self._reply(seat, each)) for seat, each in options.items()}
        for seat, answer in self.match.answer(replies).items():
            self.secrets[seat].update(zip(answer.sealed, options[seat].seals, strict=True))
        self._deal()

    def choose(self, seat, **keys):
        self.answer({seat: self.option(seat, **keys)})

    def follow_orders(self):
        """Answer as the default standing orders would, for as long as they can."""
        while self.asked and all(self.prompt(seat).order for seat in self.asked):
            self.answer({seat: self.prompt(seat).options[0] for seat in self.asked})

    def turn(self, *seats):
        return self.run(turns.take_turns(self.arena, turns.ACTIVATE, list(seats)))

    def moves(self, piece, **keys):
        """The legal activations of a piece."""
        piece.active = True
        return [each.move for each in self.turn(piece.seat).options(piece.seat, piece=piece.id, **keys)]

    def targets(self, piece, **keys):
        return {move["target"] for move in self.moves(piece, **{"do": "attack", "path": [], **keys})}

    def paths(self, piece):
        return [move["path"] for move in self.moves(piece, do="rest")]

    def act(self, piece, do, path=(), **keys):
        piece.active = True
        self.turn(piece.seat).choose(piece.seat, piece=piece.id, do=do, path=list(path), **keys)
        self.follow_orders()

    def attack(self, piece, victim, path=(), **keys):
        self.act(piece, "attack", path, target=victim.id, **keys)

    def aims(self, seat, card):
        handle = self.plan(seat, card)
        moves = self.moves(self.mages[seat], do="cast", path=[], plan=handle)
        self.arena.players[seat].plans.pop()
        self.arena.players[seat].book_changes.pop()
        return moves

    def cast(self, seat, spell, **keys):
        self.act(self.mages[seat], "cast", plan=self.plan(seat, spell), **keys)

    def kill(self, *seats, by=None):
        for seat in seats:
            add_damage(self.arena, self.mages[seat], 999, seat if by is None else by)
        self.run(ending.eliminate_players(self.arena))

    def leave(self, *seats):
        self.match.leave(seats)
        self._deal()

    def finish(self):
        return self.run(ending.finish(self.arena)).match.result

    def told(self, kind):
        return [event for event in self.events if event["kind"] == kind]

    def dice(self):
        """How many attack dice each strike has rolled."""
        return [len(event["dice"]) for event in self.told("strike")]

    def _reply(self, seat, option):
        hidden = self.match.ledger.still_hidden(option.shows)
        return Reply(option.move, {each: self.secrets[seat].get(each) for each in hidden}, len(option.seals))

    def _roll(self, bound):
        if bound == 12:
            return (self.d12s.pop(0) if self.d12s else self.d12) - 1
        return self.face if bound == 6 else 0

    def _deal(self):
        while self.match.request is not None and not isinstance(self.match.request, Ask):
            match self.match.request:
                case Chance(bounds):
                    if self.leaving:
                        self.match.leave(self.leaving.pop(0))
                    self.match.roll([self._roll(bound) for bound in bounds])
                case Show(handles):
                    self.match.answer(
                        {seat: self._reply(seat, Option({}, handles[seat])) for seat in self.asked}
                    )
        self.events += self.match.take_events()


def bots_for(game, names, seed=0):
    return [GAME.bot(name)(game.setup, Random(f"{seed}/{seat}")) for seat, name in enumerate(names)]


def step(game, bots, *, check=False):
    prompts = game.prompts()
    game.answer({seat: prompt.options[bots[seat](prompt)] for seat, prompt in prompts.items()}, check=check)


@cache
def finished(names, seed, ruleset="short"):
    """A whole game between these bots. Tests share it, so they must not change it."""
    game = LocalGame(GAME, len(names), seed, ruleset=GAME.ruleset(ruleset))
    game.play(bots_for(game, names, seed), check=False)
    return game
