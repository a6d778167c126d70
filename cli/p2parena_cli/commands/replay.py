"""The command that shows a transcript."""

from pathlib import Path

import click

import p2parena
from p2parena_cli.commands import options
from p2parena_cli.commands.verify import EXIT_STATUS
from p2parena_cli.streams import complain, write_json


@click.command()
@click.argument("file", type=options.FILE)
@options.as_json
@options.ui("web")
def replay(file: str, as_json: bool, ui: str, no_browser: bool) -> int:
    """Show a verified transcript step by step.

    In a terminal, Enter shows the next step. Otherwise the whole game is printed. A page also shows an
    invalid transcript, as far as it holds.
    """
    if as_json and ui == "web":
        raise click.UsageError("--json cannot go with --ui web.")
    try:
        if ui == "web":
            from p2parena_cli.web.launch import launch
            from p2parena_cli.web.openers import Settings

            return launch(Settings(no_browser=no_browser), transcript=Path(file))
        if as_json:
            write_json(p2parena.export(Path(file)))
        else:
            from p2parena_cli.terminal.replay import show_replay

            show_replay(p2parena.replay(Path(file)))
    except p2parena.TranscriptError as error:
        status = "invalid" if error.code == "invalid" else "unreadable"
        complain(f"{file}: {error}" if ui == "web" else f"{file} is {status}. {error}")
        return EXIT_STATUS[status]
    return 0
