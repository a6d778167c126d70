"""Turns applied steps into the events that a front end shows."""

from collections.abc import Iterator, Sequence

from p2parena.engine import Eyes, Prompt
from p2parena.engine.text import plain_text
from p2parena.log.chain import Applied, Chain
from p2parena.log.charter import Charter
from p2parena.log.reader import Reader
from p2parena.log.verdict import removal
from p2parena.peer.events import Ask, Choice, End, Event, Happening, Start, View


def listed(charter: Charter, seats: Sequence[int]) -> str:
    names = [charter.names[seat] for seat in seats]
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 2 else names)


def public_eyes(chain: Chain) -> Eyes:
    return Eyes(chain.match.ledger.public, {})


def start(charter: Charter, seat: int | None) -> Start:
    game = charter.game
    return Start(charter.table.hex(), game.id, seat, charter.names, charter.setup.ruleset, game.version)


def story(chain: Chain, applied: Applied, eyes: Eyes) -> Iterator[Event]:
    """Call it straight after the step is applied, while `eyes` still see the cards that it moved."""
    for drop in applied.drops:
        yield removal(chain.charter, drop)
    for event in applied.events:
        yield Happening(applied.number, event, plain_text(chain.match.rules.narrate(event, eyes)))


def view(chain: Chain, eyes: Eyes) -> View:
    return View(chain.tip.number, chain.match.rules.view(eyes))


def ask(number: int, prompt: Prompt) -> Ask:
    choices = []
    for option, label in zip(prompt.options, prompt.labels, strict=True):
        steps = tuple(map(plain_text, label))
        choices.append(Choice(" > ".join(steps), steps, option.move, option.seals))
    return Ask(number, prompt.topic, plain_text(prompt.text), prompt.view, tuple(choices))


def finish(chain: Chain) -> End:
    result = chain.match.result
    assert result is not None
    verb = "win" if len(result.winners) > 1 else "wins"
    text = f"{listed(chain.charter, result.winners) or 'Nobody'} {verb}."
    return End("finished", result.winners, result.details, text)


def retell(reader: Reader, *, views: bool = True) -> Iterator[Event]:
    for item in reader:
        chain = reader.chain
        if chain is not None and isinstance(item, Applied):
            if item.number == 0:
                yield start(chain.charter, None)
            yield from story(chain, item, public_eyes(chain))
            if item.events and views:
                yield view(chain, public_eyes(chain))
    if reader.chain is not None and reader.chain.closed:
        yield finish(reader.chain)
