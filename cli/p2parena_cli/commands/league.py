"""The command that adds transcripts up. It uses no network."""

from __future__ import annotations

from pathlib import Path

import click

import p2parena
from p2parena_cli import standings
from p2parena_cli.commands import options
from p2parena_cli.commands.file_names import matching_files
from p2parena_cli.progress import progress_bar
from p2parena_cli.streams import complain, write, write_json, write_line, write_wrapped


@click.command()
@click.argument("paths", type=options.FILE, callback=matching_files, nargs=-1, metavar="[PATH]...")
@click.option("--members", type=options.PATH, metavar="FILE", help="Count only games among these people.")
@click.option("--house-rules", is_flag=True, help="Also count games under another ruleset than the standard.")
@click.option("--run-seats", is_flag=True, help="Also count games with a host's bots or with phones.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@options.as_json
@options.home
def league(
    *,
    paths: tuple[str, ...],
    members: Path | None,
    house_rules: bool,
    run_seats: bool,
    as_csv: bool,
    as_json: bool,
    home: Path | None,
) -> None:
    """Verify transcripts, and print standings.

    A PATH is a transcript or a folder of them. With none, it takes your own finished games. Each table counts
    once, and every game that is left out is listed with the reason.
    """
    if as_csv and as_json:
        raise click.UsageError("--csv cannot go with --json.")
    files = p2parena.find_transcripts(paths or [game.transcript for game in p2parena.finished_games(home)])
    with progress_bar("Verifying", len(set(files))) as progress:
        result = p2parena.league(
            files, members=members, house_rules=house_rules, run_seats=run_seats, progress=progress
        )
    for note in result.notes:
        complain(note)
    if as_json:
        write_json(result.to_json())
    elif as_csv:
        write(standings.as_csv(result))
        for line in standings.left_out(result):
            complain(line.strip())
    else:
        for line in standings.tables(result):
            write_line(line)
        if result.skipped:
            write_line()
        for line in standings.left_out(result):
            write_wrapped(line, 4)
