"""The command that shows a transcript."""

import os
import re
from pathlib import Path

import click

import p2parena
from p2parena_cli import finished_games
from p2parena_cli.commands import options
from p2parena_cli.commands.verify import EXIT_STATUS
from p2parena_cli.streams import complain, write_json

# With fewer digits, a mistyped file name could pass for a table.
_TABLE = re.compile(r"[0-9a-f]{4,64}(-[0-9]+|-watched)?", re.IGNORECASE)


@click.command()
@click.argument("file", type=options.FILE)
@options.as_json
@options.ui("web")
@options.home
def replay(file: str, as_json: bool, ui: str, no_browser: bool, home: Path | None) -> int:
    """Show a verified transcript step by step.

    FILE may also be the id of a finished game that `p2parena tables` lists.

    In a terminal, Enter shows the next step. Otherwise the whole game is printed. A page also shows an
    invalid transcript, as far as it holds.
    """
    if as_json and ui == "web":
        raise click.UsageError("--json cannot go with --ui web.")
    try:
        path = _transcript(file, home)
    except (p2parena.TableError, p2parena.StorageError) as error:
        complain(f"{file} is unreadable. There is no such file. {error}")
        return EXIT_STATUS["unreadable"]
    try:
        if ui == "web":
            from p2parena_cli.web.launch import launch
            from p2parena_cli.web.openers import Settings

            return launch(Settings(no_browser=no_browser), transcript=path)
        if as_json:
            write_json(p2parena.export(path))
        else:
            from p2parena_cli.terminal.replay import show_replay

            show_replay(p2parena.replay(path))
    except p2parena.TranscriptError as error:
        status = "invalid" if error.code == "invalid" else "unreadable"
        complain(f"{file}: {error}" if ui == "web" else f"{file} is {status}. {error}")
        return EXIT_STATUS[status]
    return 0


def _transcript(file: str, home: Path | None) -> Path:
    if _TABLE.fullmatch(file) and not os.path.lexists(file):
        return finished_games.find(file, home).transcript
    return Path(file)
