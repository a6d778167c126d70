"""Checks the shape of all that a game hands to the engine, and names the slip."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import Any

from p2parena.engine import Game, Option, Prompt, Record, Result
from p2parena.engine.layout_reading import LayoutFault, read_layout
from p2parena.engine.match import same
from p2parena.errors import InputError
from p2parena.loading import load_ruleset, sendable_deck
from p2parena.log.verdict import Verdict
from p2parena.testing.violation import Violation, demand
from p2parena.wire.codec import as_sent, flatten
from p2parena.wire.limits import MAX_COUNTER, MAX_ID_CHARACTERS, MAX_SEATS

_JUNK: tuple[Any, ...] = (None, True, -1, 10**6, "", "junk", [], [[]], {}, {"junk": []})
_JUNK_TRIED = 40
_VERDICT_KEYS = frozenset({"file", "conflict", *Verdict("finished").to_json()})


def check_declaration(game: Game) -> None:
    players = game.players
    seated = isinstance(players, range) and players and min(players) >= 2 and max(players) <= MAX_SEATS
    demand(seated, "Game", f"`players` must be a range within 2 to {MAX_SEATS}, not {players!r}")
    named = type(game.id) is str and 0 < len(game.id) <= MAX_ID_CHARACTERS
    demand(named, "Game", f"`id` must be text of 1 to {MAX_ID_CHARACTERS} characters")
    numbered = type(game.version) is int and 0 <= game.version <= MAX_COUNTER
    demand(numbered, "Game", f"`version` must be a whole number, not {game.version!r}")
    versions = [each.version for each in game.earlier if isinstance(each, Game) and each.id == game.id]
    lower = len({version for version in versions if version < game.version}) == len(game.earlier)
    demand(
        lower, "Game", "`earlier` must hold games with the same `id`, each with a lower `version` of its own"
    )
    texts = "standard" in game.rulesets and all(type(text) is str for text in game.rulesets.values())
    demand(texts, "Game", '`rulesets` must map names to TOML text, and one name must be "standard"')


def check_files(game: Game, rng: Random) -> None:
    """The built-in rulesets and the deck template hold, and junk in their place is refused politely."""
    decks = []
    for name in game.rulesets:
        try:
            ruleset = as_sent(load_ruleset(game, name))
            demand(type(ruleset) is dict, "Rulesets", "`check_ruleset` must return the whole ruleset")
            again = game.check_ruleset(as_sent(ruleset))
        except InputError as error:
            cause = f"{name!r} must pass `check_ruleset`, and so must what that returns. {error}"
            raise Violation(f"Rulesets: {cause}") from error
        demand(same(again, ruleset), "Rulesets", "`check_ruleset` changes its own output")
        demand(type(game.rulebook(ruleset)) is str, "Rulesets", "`rulebook` must return text")
        with suppress(InputError):
            decks.append((_template_deck(game, ruleset), ruleset))
    _try_junk("Rulesets: `check_ruleset`", game.check_ruleset, game.ruleset(), rng, whole=False)
    demand(decks, "Decks", "`read_deck` refuses `deck_template` under every built-in ruleset")
    _check_deck(game, *decks[0], rng)


def sample_deck(game: Game, ruleset: Record) -> Any:
    """The template's deck, or None if the game or this ruleset takes none."""
    with suppress(InputError):
        return _template_deck(game, ruleset)
    return None


def _template_deck(game: Game, ruleset: Record) -> Any:
    if game.deck_template is None:
        return None
    return as_sent(sendable_deck(game, game.read_deck(game.deck_template(ruleset), ruleset)))


def _check_deck(game: Game, deck: Any, ruleset: Record, rng: Random) -> None:
    for each in (None, deck):
        try:
            demand(type(game.describe_deck(each, ruleset)) is str, "Decks", "`describe_deck` must give text")
        except (TypeError, AttributeError) as error:
            raise Violation(f"Decks: `describe_deck` raises {error!r} for {each!r:.200}") from error
    if deck is None:
        return
    try:
        game.check_deck(deck, ruleset)
    except InputError as error:
        raise Violation(f"Decks: `check_deck` must accept what `read_deck` returns. {error}") from error
    _try_junk("Decks: `check_deck`", lambda junk: game.check_deck(junk, ruleset), deck, rng, whole=True)


def _try_junk(what: str, check: Callable[[Any], Any], good: Any, rng: Random, *, whole: bool) -> None:
    trials = [*(_JUNK[1:] if whole else _JUNK[-1:]), *(_spoilt(good, rng) for _ in range(_JUNK_TRIED))]
    for junk in trials:
        try:
            check(as_sent(junk))
        except InputError:
            continue
        except Exception as error:
            raise Violation(f"{what} raises {error!r}, and not InputError, for {junk!r:.200}") from error


def _spoilt(value: Any, rng: Random) -> Any:
    """A copy of a list or record, with junk for one of the values somewhere in it."""
    if not value or not isinstance(value, list | dict):
        return value
    copy: Any = value.copy()
    place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    deeper = isinstance(copy[place], list | dict) and rng.random() < 0.75
    copy[place] = _spoilt(copy[place], rng) if deeper else rng.choice(_JUNK)
    return copy


def check_data(value: Any, what: str) -> None:
    try:
        flatten(value)
    except TypeError:
        raise Violation(f"Plain data: {what}{next(_strays(value))}") from None


def _strays(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (f" has the key {key!r}, which is not text" for key in value if type(key) is not str)
        yield from (f"[{key!r}]{stray}" for key, item in value.items() for stray in _strays(item))
    elif isinstance(value, list | tuple):
        yield from (f"[{at}]{stray}" for at, item in enumerate(value) for stray in _strays(item))
    elif value is not None and type(value) not in (bool, int, str):
        yield f" is of type {type(value).__name__}"


def check_record(value: Any, what: str) -> None:
    demand(isinstance(value, dict), "Plain data", f"{what} must be a dict, not {type(value).__name__}")
    check_data(value, what)


def check_prompt(game: Game, prompt: Prompt) -> None:
    topic = repr(prompt.topic)
    ordered = prompt.order is None or prompt.order in game.orders
    demand(ordered, "Legal options", f"{topic} has the order {prompt.order!r}, which `Game.orders` lacks")
    for option in prompt.options:
        demand(isinstance(option, Option), "Legal options", f"{topic} offers something that is no `Option`")
        tuples = isinstance(option.shows, tuple | list) and isinstance(option.seals, tuple | list)
        demand(tuples, "Legal options", f"`shows` and `seals` must be tuples, unlike those of {topic}")
        check_record(option.move, f"a move of {topic}")
        check_data(option.seals, f"the seals of {topic}")
    for label in prompt.labels:
        steps = type(label) is tuple and label and all(type(step) is str for step in label)
        demand(steps, "Words", f"`label` must return a tuple of texts, not {label!r}")
    twice = len(set(prompt.labels)) < len(prompt.labels)
    demand(not twice, "Words", f"two options of {topic} have the same `label`")
    # Not `prompt.layout`, which hides a fault for the sake of the table.
    check_layout(prompt._rules.layout(prompt._eyes), len(prompt._rules.table.names))


def check_layout(layout: object, seats: int) -> None:
    """`layout` is what `Rules.layout` returned, which may be None, at a table of this many seats."""
    if layout is None:
        return
    try:
        read_layout(layout, seats, strict=True)
    except LayoutFault as fault:
        raise Violation(f"Layout: {fault}") from None


def check_result(result: Any, seats: int) -> None:
    demand(isinstance(result, Result), "Results", f"`play` must return a `Result`, not {result!r}")
    winners = result.winners
    seated = type(winners) is tuple and _are_seats(winners, seats)
    demand(seated, "Results", f"`winners` must be a tuple of seat numbers, not {winners!r}")
    check_record(result.details, "the result's details")
    titles = result.details.get("titles", {})
    held = isinstance(titles, dict) and all(_are_seats(holders, seats) for holders in titles.values())
    demand(held, "Results", f"`titles` must map each title to a list of seats, unlike {titles!r}")
    taken = sorted(_VERDICT_KEYS.intersection(result.details))
    demand(not taken, "Results", f"`details` cannot have {taken}, which a verdict has of its own")


def check_scores(scores: Iterable[tuple[Any, ...]], seats: int) -> None:
    for score in scores:
        whole = len(score) == seats and all(type(points) is int for points in score)
        demand(
            whole, "Scores", f"`table.score` takes a whole number for each of {seats} seats, not {score!r}"
        )


def _are_seats(value: Any, seats: int) -> bool:
    return isinstance(value, list | tuple) and all(type(seat) is int and 0 <= seat < seats for seat in value)
