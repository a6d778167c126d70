"""Commands that take a seat at a table, or watch one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

import p2parena
from p2parena_cli.commands import options

if TYPE_CHECKING:
    from p2parena_cli.sitting import Opener

_front_end = options.together(options.ui("json", "web"), options.pace)
_any_seat = options.together(_front_end, options.bot, options.out, options.home, options.bind)
_new_seat = options.together(options.name, options.deck, _any_seat)


@click.command(epilog=options.OPTIONAL_GAME)
@options.game
@options.players(3)
@options.ruleset
@_new_seat
def play(game: str, ui: str, pace: float | None, **settings: Any) -> int:
    """Play against bots on this machine."""
    return _sit(lambda: p2parena.play(game, **settings), ui, pace, settings, opening="Shuffling...")


@click.command(epilog=options.OPTIONAL_GAME)
@options.game
@options.players(4)
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same game.")
@options.ruleset
@_front_end
@options.out
@options.home
def demo(game: str, ui: str, pace: float | None, **settings: Any) -> int:
    """Watch bots play a game, and keep its transcript."""
    pace = pace if ui == "web" else pace or 0
    return _sit(lambda: p2parena.demo(game, **settings), ui, pace, settings, reads_input=False)


@click.command(epilog=options.OPTIONAL_GAME)
@options.game
@options.players()
@click.option("--bots", type=click.IntRange(0), default=0, metavar="K", help="Seats that your bots fill.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="P", help="0 picks a free port.")
@click.option(
    "--grace",
    type=options.Seconds(1),
    default=60,
    help="How long the table waits for a player who cannot be reached.",
)
@click.option(
    "--turn-limit",
    type=options.Seconds(1),
    help="How long a player may think. By default, for ever.",
)
@options.ruleset
@_new_seat
def host(game: str, ui: str, pace: float | None, **settings: Any) -> int:
    """Open a table and show its invite code.

    The game starts when the seats are full. From then on the host is a player like any other.
    """
    return _sit(lambda: p2parena.host(game, **settings), ui, pace, settings)


@click.command()
@click.argument("code", nargs=-1, required=True, metavar="CODE")
@click.option("--address", metavar="HOST:PORT", help="Go here, and do not search the local network.")
@click.option("--watch", is_flag=True, help="Watch without playing.")
@_new_seat
def join(code: tuple[str, ...], watch: bool, ui: str, pace: float | None, **settings: Any) -> int:
    """Join a table with its invite code.

    The code can be in any letter case, with spaces or dashes.
    """
    if watch:
        for unused in ("name", "deck", "bot"):
            if settings.pop(unused) is not None and unused != "name":
                raise click.UsageError(f"--{unused} is for a player, so it cannot go with --watch.")
    enter = p2parena.watch if watch else p2parena.join
    where = f"at {settings['address']}" if settings["address"] else "on the local network"
    opening = f"Looking for the table {where}..."
    return _sit(lambda: enter(" ".join(code), **settings), ui, pace, settings, opening=opening)


@click.command()
@click.argument("table", required=False)
@_any_seat
def resume(table: str | None, ui: str, pace: float | None, **settings: Any) -> int:
    """Return to an unfinished game.

    TABLE is the start of an id that `p2parena tables` lists. By default it is the latest game.
    """
    return _sit(lambda: p2parena.resume(table, **settings), ui, pace, settings, resuming=True)


def _sit(
    opener: Opener,
    ui: str,
    pace: float | None,
    settings: dict[str, Any],
    *,
    opening: str = "",
    reads_input: bool = True,
    resuming: bool = False,
) -> int:
    # Taken out before the opener runs, because it passes all the settings to the library.
    no_browser = settings.pop("no_browser")
    if ui == "web":
        from p2parena_cli.web.launch import launch
        from p2parena_cli.web.openers import Settings

        kept = Settings(settings.get("name"), settings["home"], settings.get("bind"), pace, no_browser)
        return launch(kept, table=opener, resumed=resuming)

    from p2parena_cli.keyboard import Keyboard
    from p2parena_cli.sitting import sit

    keyboard = Keyboard() if reads_input else None
    if ui == "json":
        from p2parena_cli.json_lines import JsonLines

        return sit(opener, JsonLines(keyboard), keyboard)

    from p2parena_cli.terminal.app import Terminal

    terminal = Terminal(
        keyboard,
        pace=pace,
        bot=settings.get("bot"),
        home=settings["home"],
        opening=opening,
        resuming=resuming,
    )
    return sit(opener, terminal, keyboard)
