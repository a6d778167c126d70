"""Who sits down, and where their files go: the options that every way of taking a seat shares."""

import getpass
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, TypedDict

from p2parena.engine import Game, Record
from p2parena.engine.text import plain_text
from p2parena.errors import InputError
from p2parena.loading import StrPath, load_deck, read_text
from p2parena.log.charter import is_name
from p2parena.net.links.dialler import Connect
from p2parena.net.transport.binding import Binding
from p2parena.peer.events import Notice
from p2parena.peer.names import free_name, is_visible
from p2parena.registry import find_bot
from p2parena.storage.home import Home
from p2parena.storage.transcripts import check_out
from p2parena.wire.limits import MAX_NAME_CHARACTERS

# Keyboards and messengers add these unseen. Joiners stay, since emoji and Persian need them.
_STRAY_MARKS = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202c\u2066-\u2069\ufeff]")


class PlaceOptions(TypedDict, total=False):
    """The keyword arguments of every way to a table."""

    out: StrPath | None
    """Where the transcript goes. By default, into the home folder."""
    home: StrPath | None
    """The folder for keys, journals and transcripts. By default `P2PARENA_HOME`, or one of the user's."""
    bind: str | None
    """The IP address to listen on. By default `P2PARENA_BIND`, or every interface."""
    connect: Connect | None
    """Opens a stream to a seat, or raises `OSError`, in place of TCP. Its other end goes to `Seat.serve`."""


class SeatOptions(PlaceOptions, total=False):
    """Those of the ways that take a new seat."""

    name: str | None
    bot: str | None
    """One of the game's bots, to play this seat."""
    deck: StrPath | None
    """A deck list file."""


def _login_name() -> str:
    try:
        name = plain_text(getpass.getuser())[:MAX_NAME_CHARACTERS].strip()
    except (OSError, KeyError, ImportError):
        name = ""
    return name if is_visible(name) else "Player"


def _own_name(given: str | None) -> str:
    """The name to sit under. It is cleaned here, since a host may only number it."""
    name = (
        _login_name() if given is None else unicodedata.normalize("NFC", _STRAY_MARKS.sub("", given)).strip()
    )
    if not is_name(name) or not is_visible(name):
        rule = f"A name has 1 to {MAX_NAME_CHARACTERS} characters, some visible, and no control characters."
        raise InputError(rule, "bad-name")
    return free_name(name, ())


class Profile:
    """A player's options for one table: their name, deck, bot, address and files.

    It checks all that it can at once, so that nobody finds a typo after their friends have sat down.
    """

    def __init__(self, options: Mapping[str, Any], *, journalled: bool = True) -> None:
        """A spectator and a demo keep no journal."""
        for key in options:
            if key not in SeatOptions.__optional_keys__:
                raise TypeError(f"unexpected keyword argument {key!r}")
        self.name = _own_name(options.get("name"))
        self.bot = options.get("bot")
        self.binding = Binding.choose(options.get("bind"))
        self.connect: Connect | None = options.get("connect")
        self.home = Home(options.get("home"))
        if journalled:
            self.home.check_room(self.home.journals)
        self.out = check_out(self.home, options.get("out"))
        self._deck = options.get("deck")
        if self._deck is not None:
            read_text(self._deck)

    def prepare(self, game: Game, ruleset: Record, show: Callable[[Notice], None]) -> Any:
        """This player's deck for a game, or None. Raises `InputError` if the deck or the bot does not fit."""
        if self.bot is not None:
            find_bot(game, self.bot)
        if self._deck is None:
            return None
        return load_deck(
            game, self._deck, ruleset, note=lambda note: show(Notice("deck-note", f"Your deck list, {note}."))
        )
