"""The whole game: set-up (rules 1 to 4), then turns until somebody has won."""

from itertools import cycle
from typing import Any

from p2parena.engine import Eyes, Option, Pile, Play, Record, Result, Rules, Table
from p2parena.games.oracle import ending
from p2parena.games.oracle.cards import HAND_SIZE, ORACLE_SIZE, STANDARD_FACES, VALUE
from p2parena.games.oracle.drawing import take_into_hand
from p2parena.games.oracle.labels import label
from p2parena.games.oracle.narration import Narrator
from p2parena.games.oracle.state import State
from p2parena.games.oracle.turn import take_turn
from p2parena.games.oracle.view import view


class OracleRules(Rules):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.state = State(table)

    def play(self) -> Play[Result]:
        state = self.state
        try:
            starter = yield from self._draw_for_first()
            yield from self._deal(starter)
            ending.remove_leavers(state)
            order = cycle(state.players[starter:] + state.players[:starter])
            while True:
                player = next(order)
                state.round += player.seat == starter
                if player.out is None:
                    yield from take_turn(state, player)
        except ending.GameOver as over:
            return over.result

    def _draw_for_first(self) -> Play[int]:
        deck = Pile(list(STANDARD_FACES))
        used: list[str] = []
        seats = list(self.table.seats)
        while len(seats) > 1:
            faces = yield from self.table.draw(deck, len(seats))
            if len(faces) < len(seats):
                deck.pool, used = used, []
                faces += yield from self.table.draw(deck, len(seats) - len(faces))
            used += faces
            self.table.emit("first-draw", seats=seats, faces=faces)
            highest = max(VALUE[face] for face in faces)
            seats = [seat for seat, face in zip(seats, faces, strict=True) if VALUE[face] == highest]
        self.table.emit("start", seat=seats[0], players=len(self.table.seats))
        return seats[0]

    def _deal(self, starter: int) -> Play[None]:
        state, table = self.state, self.table
        shuffled = yield from table.shuffle({player.seat: player.deck.pool for player in state.players})
        for player in state.players:
            player.deck.pool = shuffled[player.seat]
        wanted: list[tuple[Pile[Any], int]] = [(player.deck, HAND_SIZE) for player in state.players]
        state.oracle, *hands = yield from table.draw_all([(state.spell_deck, ORACLE_SIZE), *wanted])
        if state.oracle:
            table.emit("oracle", why="deal", faces=list(state.oracle), slot=0)
        for player, hand in zip(state.players, hands, strict=True):
            take_into_hand(state, player, hand)
        if state.ruleset.shield and len(state.players) <= state.ruleset.shield_players:
            for player in state.players:
                if player.seat != starter:
                    player.shield = state.ruleset.shield
                    table.emit("shield", seat=player.seat, amount=player.shield, shield=player.shield)

    def settled(self, left: frozenset[int]) -> Result | None:
        return ending.settle(self.state, left)

    def view(self, eyes: Eyes) -> Record:
        return view(self.state, eyes)

    def label(self, option: Option, eyes: Eyes) -> tuple[str, ...]:
        return label(self.state, option.move, eyes)

    def narrate(self, event: Record, eyes: Eyes) -> str:
        return Narrator(self.table.names, self.state.ruleset, eyes).tell(event)
