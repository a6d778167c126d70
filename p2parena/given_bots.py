"""A bot as a caller gives it: by name, as a `Bot`, or as a `BotMaker`."""

import inspect
import operator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, TypeAlias, cast

from p2parena.engine import Bot, BotMaker, Game, Prompt, Setup
from p2parena.engine.text import plain_text
from p2parena.errors import InputError
from p2parena.registry import find_bot

GivenBot: TypeAlias = str | Bot | BotMaker

_FORMS = (
    "A bot is a name, a function of (prompt) that returns an option's index, "
    "or a function of (setup, rng) that returns such a function."
)


def bot_label(given: GivenBot) -> str:
    """What to call it in a message or a table."""
    if isinstance(given, str):
        return given
    if isinstance(given, partial):
        return bot_label(given.func)
    return plain_text(str(getattr(given, "__name__", type(given).__name__)))


def check_form(given: object) -> None:
    """For when the game is not known yet. Raises `InputError` unless it is a name, a bot or a maker."""
    if not isinstance(given, str):
        is_maker(given)


def is_maker(function: Any) -> bool:
    """A maker needs two arguments, and a bot one. Raises `InputError` for all else."""
    if not callable(function):
        raise InputError(f"{_FORMS} This is {_described(function)}.", "bad-bot")
    label = bot_label(function)
    if inspect.iscoroutinefunction(function):
        raise InputError(f"The bot {label} is async. A bot must be a plain function.", "bad-bot")
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        raise InputError(f"{_FORMS} Python cannot tell what arguments {label} needs.", "bad-bot") from None
    needed = [
        each
        for each in parameters
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    if keywords := [each.name for each in needed if each.kind is each.KEYWORD_ONLY]:
        raise InputError(f"{_FORMS} {label} needs the keyword argument {keywords[0]}.", "bad-bot")
    if len(needed) not in (1, 2):
        raise InputError(f"{_FORMS} {label} needs {len(needed)} arguments.", "bad-bot")
    return len(needed) == 2


def maker_of(game: Game, given: GivenBot) -> BotMaker:
    """Raises `InputError` if it is no bot of this game. So do its bots, for an answer that is no option."""
    label = bot_label(given)
    if isinstance(given, str):
        maker = find_bot(game, given)
    else:
        maker = cast(BotMaker, given if is_maker(given) else lambda setup, rng: given)

    def make(setup: Setup, rng: Random) -> Bot:
        bot: object = maker(setup, rng)
        if not callable(bot):
            text = f"The bot {label} was called with (setup, rng), and returned {_described(bot)}. {_FORMS}"
            raise InputError(text, "bad-bot")
        return partial(_answer, bot, label, isinstance(given, str))

    return make


def _answer(bot: Bot, label: str, has_a_name: bool, prompt: Prompt) -> int:
    answer, count = bot(prompt), len(prompt.options)
    with suppress(TypeError):
        index = operator.index(answer)
        # Plug-ins have always been able to answer with whatever indexes a list, such as -1.
        if -count <= index < count and (has_a_name or (index >= 0 and not isinstance(answer, bool))):
            return index
    raise InputError(
        f"The bot {label} answered the question {prompt.topic!r} with {_described(answer)}. "
        f"It must return an index into prompt.options, here from 0 to {count - 1}.",
        "bad-bot",
    )


def _described(value: object) -> str:
    """Only the type of a larger thing, because an option can hold a secret."""
    if isinstance(value, int | float | None):
        return repr(value)
    return f"a value of the type {type(value).__name__}"
