"""The command that opens the start page."""

from typing import Any

import click

from p2parena_cli.commands import options


@click.command()
@options.name
@options.pace
@options.no_browser
@options.home
@options.bind
def web(**settings: Any) -> int:
    """Open a start page in the browser.

    From there you can play against bots, host, join or resume a game, or replay a transcript.
    """
    from p2parena_cli.web.launch import launch
    from p2parena_cli.web.openers import Settings

    return launch(Settings(**settings))
