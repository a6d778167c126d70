"""Notes what the rules emit and ask for, and writes that as an export."""

from collections.abc import Collection, Mapping, Sequence

from p2parena.engine import Game, Record, Result, Setup
from p2parena.engine.match import Match
from p2parena.engine.requests import Ask, Chance, Deal, Flip, Handle, Mix, Play, Request, Show, Shuffle
from p2parena.log.chain import Chain
from p2parena.log.verdict import Verdict
from p2parena.wire.codec import as_sent

EXPORT_VERSION = 1


class NotingMatch(Match):
    """Keeps each step's events and requests. A chain takes the events once a step, which ends that step."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self.steps: list[Record] = []
        self.regroups: set[int] = set()
        self._requests: list[Record] = []
        self._faces_noted = 0
        self._eliminated: set[int] = set()
        super().__init__(game, setup)

    def take_events(self) -> list[Record]:
        events = super().take_events()
        self.steps.append({"events": as_sent(events), "requests": self._requests})
        self._requests = []
        return events

    def leave(self, seats: Collection[int]) -> None:
        self.regroups.add(len(self.steps))
        super().leave(seats)

    def first_unsigned(self) -> int:
        """The last ordinary step. Only a later one would sign its events."""
        return max(set(range(len(self.steps))) - self.regroups)

    def _start_rules(self) -> Play[Result]:
        play, answer = super()._start_rules(), None
        try:
            while True:
                request = play.send(answer)
                self._note(_written(request))
                answer = yield request
        except StopIteration as end:
            self._note({"kind": "end"})
            result: Result = end.value
            return result
        except GeneratorExit:
            # The rules have called the game settled.
            play.close()
            self._note({"kind": "end"})
            raise

    def _note(self, request: Record) -> None:
        faces = self.ledger.brought_in[self._faces_noted :]
        eliminated = sorted(set(filter(self.is_eliminated, self._table.seats)) - self._eliminated)
        self._faces_noted += len(faces)
        self._eliminated.update(eliminated)
        self._requests.append({**request, "faces": faces, "eliminated": eliminated})


def _written(request: Request) -> Record:
    match request:
        case Chance(bounds):
            return {"kind": "chance", "bounds": list(bounds)}
        case Shuffle(decks):
            return {"kind": "shuffle", "parts": _parts({seat: deck.old for seat, deck in decks.items()})}
        case Ask(questions):
            return {"kind": "ask", "seats": sorted(questions)}
        case Show(handles):
            return {"kind": "show", "parts": _parts(handles)}
        case Mix(old):
            return {"kind": "mix", "handles": list(old)}
        case Deal(pairs):
            return {"kind": "deal", "pairs": list(map(list, pairs))}
    assert isinstance(request, Flip)
    return {"kind": "flip", "handles": list(request.cards)}


def _parts(handles: Mapping[int, Sequence[Handle]]) -> list[Record]:
    return [{"seat": seat, "handles": list(handles[seat])} for seat in sorted(handles)]


def signed_steps(chain: Chain) -> list[Record]:
    """Of a chain that runs a `NotingMatch`. Events that nobody has signed are left out."""
    match = chain.match
    assert isinstance(match, NotingMatch)
    unsigned = match.first_unsigned()
    return [
        {"head": head.hex(), **step, "events": step["events"] if number < unsigned else []}
        for (head, number), step in zip(chain.numbers.items(), match.steps, strict=True)
    ]


def write_export(chain: Chain, verdict: Verdict, story: list[Record]) -> Record:
    result = as_sent({"winners": verdict.winners, "details": verdict.details})
    return {
        "export_version": EXPORT_VERSION,
        "verdict": verdict.to_json(),
        "ruleset": chain.charter.setup.ruleset,
        "story": story,
        "steps": signed_steps(chain),
        "result": result if chain.closed else None,
    }
