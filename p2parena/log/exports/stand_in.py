"""Rules that know no game, and only repeat what an export says that the real ones did."""

from collections import deque
from functools import partial

from p2parena.engine import Eyes, Game, Question, Record, Result, Rules, Table
from p2parena.engine.match import same
from p2parena.engine.requests import Chance, Play
from p2parena.errors import ProtocolError
from p2parena.log.exports.writing import NotingMatch
from p2parena.wire.limits import MAX_SEATS

_QUESTION = Question("", "", lambda eyes: ())


def misfit(what: str) -> ProtocolError:
    return ProtocolError(f"the export does not fit the transcript: {what}", "bad-export")


class StandIn(Rules):
    """Makes each request through the table, so that handles are given out as for the real rules."""

    def __init__(self, export: Record, table: Table) -> None:
        super().__init__(table)
        self._steps = iter(export["steps"])
        self._result = export["result"] or {"winners": (), "details": {}}
        self.step: Record | None = None
        """The export's item for the step that is to be applied next."""
        self._requests: deque[Record] = deque()
        self.turn_to_the_next_step()

    def turn_to_the_next_step(self) -> None:
        self.step = next(self._steps, None)
        self._requests = deque(() if self.step is None else self.step["requests"])

    def play(self) -> Play[Result]:
        while (request := self._next_request())["kind"] != "end":
            try:
                yield from self._make(request)
            except (ValueError, KeyError, IndexError, TypeError) as error:
                raise misfit(f"its {request['kind']} names a card or a seat that it cannot") from error
        return self._end()

    def settled(self, left: frozenset[int]) -> Result | None:
        if not self._requests or self._requests[0]["kind"] != "end":
            return None
        self._next_request()
        return self._end()

    def view(self, eyes: Eyes) -> Record:
        return {}

    def _next_request(self) -> Record:
        if not self._requests:
            raise misfit("it lacks a request")
        request = self._requests.popleft()
        self.table.new_cards(request["faces"])
        for seat in self._seats(request["eliminated"]):
            self.table.eliminate(seat)
        return request

    def _make(self, request: Record) -> Play[object]:
        table = self.table
        match request:
            case {"kind": "chance", "bounds": bounds}:
                yield Chance(tuple(bounds))
            case {"kind": "ask", "seats": seats}:
                yield from table.ask_all(dict.fromkeys(self._seats(seats), _QUESTION))
            case {"kind": "shuffle" | "show" as kind, "parts": parts}:
                handles = {part["seat"]: part["handles"] for part in parts}
                self._seats(list(handles))
                self._check_cards([card for cards in handles.values() for card in cards], kind)
                yield from table.shuffle(handles) if kind == "shuffle" else table.show(handles)
            case {"kind": "mix" | "flip" as kind, "handles": cards}:
                yield from table.mix(cards) if kind == "mix" else table.flip(cards)
            case {"pairs": pairs}:
                dealt: dict[int, list[int]] = {}
                for seat, card in pairs:
                    dealt.setdefault(seat, []).append(card)
                yield from table.deal(dealt)
        return None

    def _check_cards(self, cards: list[int], kind: str) -> None:
        """The table takes these on trust from real rules."""
        ledger = self.table._ledger
        for card in cards:
            is_hidden = card in ledger.owners or card in ledger.mixed.family_of
            if not is_hidden and (kind == "show" or type(ledger.public.get(card)) is not str):
                raise ValueError(card)

    def _end(self) -> Result:
        return Result(tuple(self._seats(self._result["winners"])), self._result["details"])

    def _seats(self, seats: list[int]) -> list[int]:
        if any(seat not in self.table.seats for seat in seats):
            raise misfit("it names a seat that the table lacks")
        return seats


class StandInMatch(NotingMatch):
    """Gives each step the export's events, once the requests that were made are exactly the export's."""

    knows_the_rules = False

    def take_events(self) -> list[Record]:
        rules = self.rules
        assert isinstance(rules, StandIn)
        if rules.step is None:
            raise misfit("it has too few steps")
        self._table._events = rules.step["events"]
        events = super().take_events()
        if not same(self.steps[-1]["requests"], rules.step["requests"]):
            raise misfit("it has a request that no rules could make here")
        rules.turn_to_the_next_step()
        return events


def stand_in_game(export: Record, game_id: str, version: int) -> Game:
    return Game(
        id=game_id,
        title="A game",
        version=version,
        players=range(2, MAX_SEATS + 1),
        rules=partial(StandIn, export),
        check_ruleset=lambda ruleset: ruleset,
        check_deck=lambda deck, ruleset: deck,
        public_decks=True,
    )
