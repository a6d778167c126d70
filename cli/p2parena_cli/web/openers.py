"""Turns the start page's requests into ways to a table."""

import sys
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import p2parena
from p2parena_cli.messages import TYPE_NAMES
from p2parena_cli.sitting import Opener
from p2parena_cli.web.uploads import Upload, Uploads

T = TypeVar("T")

MAX_ADDRESSES = 16
REQUESTS = ("play", "host", "join", "resume")


@dataclass(frozen=True, slots=True)
class Settings:
    """What the command line fixed for every game of this launch."""

    name: str | None = None
    home: Path | None = None
    bind: str | None = None
    pace: float | None = None
    no_browser: bool = False
    phones: bool = False
    """Whether the first table is open to phones."""


def field(message: Mapping[str, Any], key: str, kind: type[T], default: T | None = None) -> T:
    """Raises `AnswerError` for a value of another type, or for a missing one with no default."""
    value = default if message.get(key) is None else message[key]
    if type(value) is not kind or (isinstance(value, int) and not 0 <= value <= sys.maxsize):
        raise p2parena.AnswerError(f'"{message["type"]}" needs "{key}", {TYPE_NAMES[kind]}.', "bad-message")
    return value


def opener(message: Mapping[str, Any], settings: Settings, uploads: Uploads) -> Opener:
    """Raises `ArenaError` if the request is malformed. The opener raises it for all else."""
    options: dict[str, Any] = {"home": settings.home, "bind": settings.bind}
    # A program must ask for the room, so that one written without it sees what it always has.
    room = field(message, "room", bool, False)
    if message["type"] == "resume":
        return partial(p2parena.resume, field(message, "table", str), room=room, **options)
    watching = message["type"] == "join" and field(message, "watch", bool, False)
    if not watching:
        options["name"] = field(message, "name", str, "") or settings.name
        options["deck"] = uploads.get("deck") if field(message, "deck", bool, False) else None
    if message["type"] == "join":
        if not watching:
            options["room"] = room
        enter = partial(p2parena.watch if watching else p2parena.join, field(message, "code", str), **options)
        # A host's page has "or" between its addresses, and a terminal has "--address" before each.
        words = field(message, "address", str, "").split()
        addresses = [word for word in words if word not in ("or", "--address")][:MAX_ADDRESSES]
        # With no address, the library searches the local network.
        return partial(_at_any, enter, addresses or [None])

    game = p2parena.find_game(field(message, "game", str))
    if message["type"] == "play" or not room or message.get("players") is not None:
        options["players"] = field(message, "players", int)
    options["opponents"] = field(message, "opponents", str, "") or None
    options["ruleset"] = chosen_ruleset(message, game, uploads)
    if message["type"] == "play":
        return partial(p2parena.play, game, **options)
    options |= {key: field(message, key, int) for key in ("bots", "grace", "turn_limit") if message.get(key)}
    if message.get("mode") is not None:
        if message["mode"] not in ("friendly", "strict"):
            raise p2parena.AnswerError('"mode" is "friendly" or "strict".', "bad-message")
        options["mode"] = message["mode"]
    return partial(p2parena.host, game, room=room, **options)


def chosen_ruleset(message: Mapping[str, Any], game: p2parena.Game, uploads: Uploads) -> str | Upload:
    if message.get("ruleset") is True:
        return uploads.get("ruleset")
    name = field(message, "ruleset", str, "standard")
    # The library would take any other name for a path.
    if name not in game.rulesets:
        raise p2parena.AnswerError(f"{game.title} has no built-in ruleset {name!r}.", "bad-ruleset")
    return name


@asynccontextmanager
async def _at_any(
    enter: Callable[..., AbstractAsyncContextManager[p2parena.Seat]], addresses: Sequence[str | None]
) -> AsyncIterator[p2parena.Seat]:
    """A table announces every address that it has, and only some may be reachable from here."""
    async with AsyncExitStack() as stack:
        for number, address in enumerate(addresses, 1):
            try:
                seat = await stack.enter_async_context(enter(address=address))
                break
            except p2parena.TableError as error:
                if error.code != "unreachable" or number == len(addresses):
                    raise
        yield seat
