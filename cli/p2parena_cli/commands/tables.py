"""The command that lists open tables and saved games."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

import p2parena
from p2parena_cli import saved_games
from p2parena_cli.commands import options
from p2parena_cli.failures import ADVISES_AN_ADDRESS
from p2parena_cli.streams import write_wrapped


@click.command()
@click.option("--wait", type=options.Seconds(0, 600), default=2, help="How long to listen for tables.")
@options.home
@options.bind
def tables(wait: float, home: Path | None, bind: str | None) -> None:
    """List open tables nearby, and your unfinished games."""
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

    saved = p2parena.saved_games(home)
    write_wrapped("")
    write_wrapped("Your unfinished games:" if saved else "You have no unfinished games.")
    for game in saved:
        write_wrapped(f"  {saved_games.describe(game, saved)}", 4)
    if saved:
        write_wrapped("To go on with one: p2parena resume TABLE")


def _describe_open(table: p2parena.OpenTable) -> str:
    state = "playing (join with --watch)" if table.playing else f"{table.taken} of {table.seats} seats taken"
    return f"{table.game}, hosted by {table.host}, {state}, at {', '.join(table.addresses)}"
