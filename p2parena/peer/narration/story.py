"""Builds events and their words. A seat, a spectator and a replay all use these."""

from collections.abc import Iterable, Iterator, Sequence

from p2parena.engine import Eyes, Prompt
from p2parena.engine.changes import ruleset_changes
from p2parena.engine.game import layout_of
from p2parena.engine.text import plain_text
from p2parena.log.chain import Applied, Chain
from p2parena.log.charter import Charter
from p2parena.log.reader import Reader
from p2parena.log.verdict import claimed_date, participants, removal
from p2parena.peer.events import Ask, Choice, End, Event, Happening, Start, View


def names_of(charter: Charter, seats: Iterable[int]) -> str:
    return listed([charter.names[seat] for seat in seats])


def listed(names: Sequence[str]) -> str:
    """As in "Ada, Bo and Cy"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def public_eyes(chain: Chain) -> Eyes:
    return Eyes(chain.match.ledger.public, {})


def start(charter: Charter, seat: int | None) -> Start:
    game = charter.game
    ruleset = charter.setup.ruleset
    return Start(
        charter.table.hex(),
        game.id,
        seat,
        charter.names,
        ruleset,
        game.version,
        charter.mode,
        players=participants(charter),
        date=claimed_date(charter),
        changes=ruleset_changes(game, charter.ruleset),
    )


def happenings(chain: Chain, applied: Applied, eyes: Eyes) -> Iterator[Event]:
    """Call it straight after the step is applied, while `eyes` still see the cards that it moved."""
    for drop in applied.drops:
        yield removal(chain.charter, drop)
    for event in applied.events:
        yield Happening(applied.number, event, plain_text(chain.match.rules.narrate(event, eyes)))


def view(chain: Chain, eyes: Eyes) -> View:
    rules = chain.match.rules
    return View(chain.tip.number, rules.view(eyes), layout_of(rules, eyes))


def ask(number: int, prompt: Prompt) -> Ask:
    choices = []
    for option, label in zip(prompt.options, prompt.labels, strict=True):
        steps = tuple(map(plain_text, label))
        choices.append(Choice(" > ".join(steps), steps, option.move, option.seals))
    return Ask(number, prompt.topic, plain_text(prompt.text), prompt.view, tuple(choices), prompt.layout)


def finish(chain: Chain) -> End:
    result = chain.match.result
    assert result is not None
    verb = "win" if len(result.winners) > 1 else "wins"
    text = f"{names_of(chain.charter, result.winners) or 'Nobody'} {verb}."
    return End("finished", result.winners, result.details, text, findings=chain.match.findings)


def retell(reader: Reader, *, views: bool = True) -> Iterator[Event]:
    """The events of a transcript, as a spectator saw them."""
    for item in reader:
        chain = reader.chain
        if chain is not None and isinstance(item, Applied):
            if item.number == 0:
                yield start(chain.charter, None)
            yield from happenings(chain, item, public_eyes(chain))
            if item.events and views:
                yield view(chain, public_eyes(chain))
    if reader.chain is not None and reader.chain.closed:
        yield finish(reader.chain)
