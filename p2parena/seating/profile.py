"""Who sits down, and where their files go: the options that every way of taking a seat shares."""

import getpass
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypedDict

from p2parena.engine.text import plain_text
from p2parena.errors import InputError
from p2parena.given_bots import GivenBot, check_form
from p2parena.loading import StrPath, read_text
from p2parena.log.charter import is_name
from p2parena.net.links.dialler import Connect
from p2parena.net.transport.binding import Binding
from p2parena.peer.names import free_name, is_visible
from p2parena.storage.home import Home
from p2parena.storage.transcripts import check_out
from p2parena.wire.keys import fingerprint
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
    bot: GivenBot | None
    """What plays this seat: the name of one of the game's bots, a `Bot` or a `BotMaker`."""
    deck: StrPath | None
    """A deck list file."""


def _login_name() -> str:
    try:
        name = plain_text(getpass.getuser())[:MAX_NAME_CHARACTERS].strip()
    except (OSError, KeyError, ImportError):
        name = ""
    return name if is_visible(name) else "Player"


def player_name(home: StrPath | None = None, *, given: str | None = None) -> str:
    """The name that a player would sit under. Raises `InputError` if the one `given` is no name.

    Without one, it is the last that they gave, or else their login name.
    """
    if given is None:
        given = Home(home).remembered_name() or _login_name()
    return _own_name(given)


@dataclass(frozen=True, slots=True)
class Identity:
    """Who a player is to others. Anyone can take the name, and only their key has the fingerprint."""

    name: str
    fingerprint: str


def whoami(home: StrPath | None = None) -> Identity:
    """It makes the player's key if there is none yet. Raises `StorageError`."""
    return Identity(player_name(home), fingerprint(Home(home).key().public))


def _own_name(given: str) -> str:
    """The name to sit under. It is cleaned here, since a host may only number it."""
    name = unicodedata.normalize("NFC", _STRAY_MARKS.sub("", given)).strip()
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
        self.home = Home(options.get("home"))
        self.name_was_given = options.get("name") is not None
        self.name = player_name(self.home.path, given=options.get("name"))
        self.bot: GivenBot | None = options.get("bot")
        if self.bot is not None:
            check_form(self.bot)
        self.bind_was_given = bool(options.get("bind"))
        self.binding = Binding.choose(options.get("bind"))
        self.connect: Connect | None = options.get("connect")
        if journalled:
            self.home.check_room(self.home.journals)
        self.out = check_out(self.home, options.get("out"))
        self.deck: StrPath | None = options.get("deck")
        if self.deck is not None:
            read_text(self.deck)

    def remember_name(self) -> None:
        """A name that is given to a bot does not replace the player's own."""
        if self.name_was_given and (self.bot is None or self.home.remembered_name() is None):
            self.home.remember_name(self.name)
