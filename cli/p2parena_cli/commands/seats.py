"""Commands that take a seat at a table, or watch one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

import p2parena
from p2parena_cli import saved_games
from p2parena_cli.commands import options

if TYPE_CHECKING:
    from p2parena_cli.sitting import Opener

_front_end = options.together(options.ui("json", "web"), options.pace)
_any_seat = options.together(_front_end, options.bot, options.out, options.home, options.bind)
_room = click.option(
    "--room/--no-room",
    default=None,
    help="Say when you are ready, be asked about absent players, and stay for the next game. "
    "By default, if a person is at the terminal or the page.",
)
_phones = click.option(
    "--phones", is_flag=True, help="Show a QR code, with which friends can play from their phones."
)
_new_seat = options.together(options.name, options.deck, _any_seat)


@dataclass(frozen=True, slots=True)
class _Display:
    """The flags that are for the front end. A command's other `settings` go to the library as they are."""

    ui: str
    pace: float | None
    no_browser: bool
    phones: bool = False


@click.command(epilog=options.OPTIONAL_GAME)
@options.game
@options.players(3)
@options.opponents
@options.ruleset
@options.rules_version
@_new_seat
def play(game: str, ui: str, pace: float | None, no_browser: bool, **settings: Any) -> int:
    """Play against bots on this machine."""
    display = _Display(ui, pace, no_browser)
    return _sit(_new_table(p2parena.play, game, settings), display, settings, opening="Shuffling...")


@click.command(epilog=options.OPTIONAL_GAME)
@options.game
@options.players(4)
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same game.")
@options.ruleset
@options.rules_version
@_front_end
@options.out
@options.home
def demo(game: str, ui: str, pace: float | None, no_browser: bool, **settings: Any) -> int:
    """Watch bots play a game, and keep its transcript."""
    if pace is None and ui != "web":
        pace = 0
    display = _Display(ui, pace, no_browser)
    return _sit(_new_table(p2parena.demo, game, settings), display, settings, reads_input=False)


@click.command(epilog=options.OPTIONAL_GAME)
@options.game
@click.option("--players", type=int, metavar="N", help="Seats at the table. A room can do without.")
@click.option("--bots", type=click.IntRange(0), default=0, metavar="K", help="Seats that your bots fill.")
@options.opponents
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="P", help="0 picks a free port.")
@click.option(
    "--grace",
    type=options.Seconds(1),
    help="How long the table waits for a player who cannot be reached. By default, 60.",
)
@click.option(
    "--mode",
    type=click.Choice(["friendly", "strict"]),
    help="After the grace, ask the players, or drop whoever is away. "
    "By default friendly in a room without --grace, and otherwise strict.",
)
@click.option(
    "--turn-limit",
    type=options.Seconds(1),
    help="How long a player may think. By default, for ever.",
)
@options.ruleset
@options.rules_version
@_room
@_phones
@_new_seat
def host(game: str, ui: str, pace: float | None, no_browser: bool, **settings: Any) -> int:
    """Open a table and show its invite code.

    The game starts when the seats are full and everyone is ready, or when you say so. From then on the host
    is a player like any other.
    """
    display = _Display(ui, pace, no_browser, settings.pop("phones"))
    _settle_room(display, settings)
    if settings["players"] is None and not settings["room"]:
        raise click.UsageError("Missing option '--players'. Only a table in a room (--room) can do without.")
    if settings["grace"] is None:
        del settings["grace"]
    return _sit(_new_table(p2parena.host, game, settings), display, settings)


@click.command()
@click.argument("code", nargs=-1, required=True, metavar="CODE")
@click.option("--address", metavar="HOST:PORT", help="Go here, and do not search the local network.")
@click.option("--watch", is_flag=True, help="Watch without playing.")
@_room
@_phones
@_new_seat
def join(
    code: tuple[str, ...], watch: bool, ui: str, pace: float | None, no_browser: bool, **settings: Any
) -> int:
    """Join a table with its invite code.

    The code can be in any letter case, with spaces or dashes. If you have an unfinished game with this code,
    you return to your seat.
    """
    display = _Display(ui, pace, no_browser, settings.pop("phones"))
    if watch:
        for flag in ("deck", "bot", "room", "phones"):
            if settings.get(flag, display.phones) not in (None, False):
                raise click.UsageError(f"--{flag} is for a player, so it cannot go with --watch.")
        settings = {
            key: value for key, value in settings.items() if key not in ("name", "deck", "bot", "room")
        }
    else:
        _settle_room(display, settings)
    enter = p2parena.watch if watch else p2parena.join
    where = f"at {settings['address']}" if settings["address"] else "on the local network"
    opening = f"Looking for the table {where}..."
    return _sit(lambda: enter(" ".join(code), **settings), display, settings, opening=opening)


@click.command()
@click.argument("table", required=False)
@options.opponents
@_room
@_phones
@_any_seat
def resume(table: str | None, ui: str, pace: float | None, no_browser: bool, **settings: Any) -> int:
    """Return to an unfinished game.

    TABLE is the start of an id that `p2parena tables` lists, and may end in -SEAT to name one seat. Without
    it, you are asked if there are several games, and a program gets the latest.
    """
    display = _Display(ui, pace, no_browser, settings.pop("phones"))
    _settle_room(display, settings)
    games = [] if ui == "json" else saved_games.choices(table, settings["home"])
    if len(games) > 1 and saved_games.can_ask():
        table = saved_games.ask_which(games)
    elif len(games) > 1 and ui == "web" and not (settings["bot"] or settings["opponents"] or settings["out"]):
        # The start page lists them.
        return _launch_page(None, display, settings)
    return _sit(lambda: p2parena.resume(table, **settings), display, settings, resuming=True)


def _settle_room(display: _Display, settings: dict[str, Any]) -> None:
    """A program must ask for the room, so that one written without it sees what it always has."""
    if settings["room"] is None:
        has_a_person = display.ui == "web" or (display.ui == "terminal" and saved_games.can_ask())
        settings["room"] = has_a_person and settings["bot"] is None


def _new_table(
    found: Callable[..., AbstractAsyncContextManager[p2parena.Seat]], game: str, settings: Mapping[str, Any]
) -> Opener:
    """The game is looked up as the table opens, so that the front end tells of any error."""
    others = dict(settings)
    version = others.pop("rules_version")
    return lambda: found(p2parena.find_game(game, version=version), **others)


def _launch_page(
    opener: Opener | None, display: _Display, settings: Mapping[str, Any], *, resuming: bool = False
) -> int:
    from p2parena_cli.web.launch import launch
    from p2parena_cli.web.openers import Settings

    for_later_games = Settings(
        name=settings.get("name"),
        home=settings["home"],
        bind=settings.get("bind"),
        pace=display.pace,
        no_browser=display.no_browser,
        phones=display.phones,
    )
    return launch(for_later_games, table=opener, resumed=resuming)


def _sit(
    opener: Opener,
    display: _Display,
    settings: Mapping[str, Any],
    *,
    opening: str = "",
    reads_input: bool = True,
    resuming: bool = False,
) -> int:
    """Run the chosen front end at the seat that `opener` takes, and return the exit status."""
    if display.ui == "web":
        return _launch_page(opener, display, settings, resuming=resuming)

    from p2parena_cli.keyboard import Keyboard
    from p2parena_cli.sitting import sit

    keyboard = Keyboard() if reads_input else None
    if display.ui == "json":
        from p2parena_cli.json_lines import JsonLines

        return sit(opener, JsonLines(keyboard), keyboard, display.pace, with_phones=display.phones)

    from p2parena_cli.terminal.app import Terminal

    terminal = Terminal(
        keyboard,
        pace=display.pace,
        bot=settings.get("bot"),
        home=settings["home"],
        opening=opening,
        resuming=resuming,
    )
    return sit(opener, terminal, keyboard, display.pace, with_phones=display.phones)
