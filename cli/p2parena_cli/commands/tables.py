"""The command that lists open tables and your own games, and saves or puts away one of those."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

import p2parena
from p2parena_cli import finished_games, saved_games
from p2parena_cli.commands import options
from p2parena_cli.failures import ADVISES_AN_ADDRESS
from p2parena_cli.streams import write_wrapped

LATEST_FINISHED = 10


@click.command()
@click.option("--wait", type=options.Seconds(0, 600), default=2, help="How long to listen for tables.")
@click.option("--all", "list_all", is_flag=True, help=f"List every finished game, not {LATEST_FINISHED}.")
@click.option(
    "--save", type=(str, options.PATH), metavar="TABLE FILE", help="Copy a finished game's transcript."
)
@click.option("--put-away", metavar="TABLE", help="Take a game off the lists. Nothing is deleted.")
@options.home
@options.bind
def tables(
    *,
    wait: float,
    list_all: bool,
    save: tuple[str, Path] | None,
    put_away: str | None,
    home: Path | None,
    bind: str | None,
) -> None:
    """List open tables nearby, and your own games.

    With --save or --put-away it does that instead. TABLE is the start of an id in the list.
    """
    if save is not None:
        table, file = save
        write_wrapped(f"Saved as {finished_games.save_copy(finished_games.find(table, home), file)}")
    if put_away is not None:
        _put_away(put_away, home)
    if save is None and put_away is None:
        _list_open(wait, bind)
        saved = p2parena.saved_games(home)
        _list_unfinished(saved)
        _list_finished(p2parena.finished_games(home), saved, list_all)


def _put_away(table: str, home: Path | None) -> None:
    path = p2parena.put_away(table, home=home)
    if path.is_dir():
        write_wrapped(f"The game is put away in {path}")
        write_wrapped(f"To bring it back, move that folder into {path.parent.with_name('journals')}")
    else:
        write_wrapped(f"The game is put away. Its transcript is still at {path}")


def _list_open(wait: float, bind: str | None) -> None:
    import trio

    advised = False
    try:
        found = trio.run(partial(p2parena.find_tables, bind=bind, seconds=wait))
    except p2parena.TableError as error:
        found, headline = [], str(error)
        advised = error.code in ADVISES_AN_ADDRESS
    else:
        headline = "Tables on the local network:" if found else "No table is open on the local network."
    write_wrapped(headline)
    for table in found:
        write_wrapped(f"  {_describe_open(table)}", 4)
    if found:
        write_wrapped("Ask the host for the invite code, then: p2parena join CODE")
    elif not advised:
        write_wrapped("To join a table by its address: p2parena join CODE --address HOST:PORT")


def _list_unfinished(saved: list[p2parena.SavedGame]) -> None:
    write_wrapped("")
    write_wrapped("Your unfinished games:" if saved else "You have no unfinished games.")
    for game in saved:
        write_wrapped(f"  {saved_games.describe(game, saved)}", 4)
    if saved:
        write_wrapped("To go on with one: p2parena resume TABLE")


def _list_finished(
    games: list[p2parena.FinishedGame], saved: list[p2parena.SavedGame], list_all: bool
) -> None:
    if games:
        shown = games if list_all else games[:LATEST_FINISHED]
        write_wrapped("")
        write_wrapped("Your finished games:")
        for game, line in zip(shown, finished_games.describe_all(games, saved), strict=False):
            write_wrapped(f"  {line}", 4)
            write_wrapped(f"    {game.text}", 4)
        if len(shown) < len(games):
            write_wrapped(f"To list all {len(games)}: p2parena tables --all")
        write_wrapped("To replay one: p2parena replay TABLE")
        write_wrapped("To save its transcript: p2parena tables --save TABLE FILE")
    if games or saved:
        write_wrapped("To take a game off these lists: p2parena tables --put-away TABLE")


def _describe_open(table: p2parena.OpenTable) -> str:
    state = "playing (join with --watch)" if table.playing else f"{table.taken} of {table.seats} seats taken"
    return f"{table.game}, hosted by {table.host}, {state}, at {', '.join(table.addresses)}"
