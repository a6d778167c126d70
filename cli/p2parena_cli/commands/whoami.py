"""The command that says who you are to other players."""

from dataclasses import asdict
from pathlib import Path

import click

import p2parena
from p2parena_cli.commands import options
from p2parena_cli.streams import write_json, write_line


@click.command()
@options.name
@options.as_json
@options.home
def whoami(name: str | None, as_json: bool, home: Path | None) -> None:
    """Print your name and your key's fingerprint.

    A league's list of members takes the line as it is. A --name is remembered for your games.
    """
    identity = p2parena.whoami(home, name=name)
    if as_json:
        write_json(asdict(identity))
    else:
        write_line(f"{identity.name}  {identity.fingerprint}")
