"""The `p2parena` command."""

import io
import sys
from typing import NoReturn

import click

import p2parena
from p2parena_cli import failures, streams
from p2parena_cli.commands import games, league, replay, seats, simulate, tables, verify, web, whoami


class _InOrderGiven(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_InOrderGiven,
    commands=[
        seats.play,
        seats.demo,
        seats.host,
        seats.join,
        tables.tables,
        seats.resume,
        web.web,
        verify.verify,
        replay.replay,
        league.league,
        whoami.whoami,
        games.rules,
        games.template,
        games.check,
        simulate.simulate,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
    epilog="New here? Try: p2parena play",
)
@click.version_option(p2parena.__version__, message="%(prog)s %(version)s")
def command_line() -> None:
    """Tabletop games played peer to peer, with nobody to trust."""


def main() -> NoReturn:
    streams.prefer_utf8()
    sys.exit(_run())


def _run() -> int:
    try:
        # Click would expand every argument on Windows, a player's name too.
        status: int | None = command_line.main(
            prog_name="p2parena", standalone_mode=False, windows_expand_args=False
        )
    except click.ClickException as error:
        _show_as_text(error)
        return error.exit_code
    except p2parena.ArenaError as error:
        streams.complain(str(error))
        return failures.FAILED
    except streams.OutputClosedError:
        return failures.OUTPUT_CLOSED
    except (click.Abort, KeyboardInterrupt):
        return failures.INTERRUPTED
    return status or 0


def _show_as_text(error: click.ClickException) -> None:
    """Click repeats some of what was typed as it is, control codes and all."""
    shown = io.StringIO()
    error.show(shown)
    click.echo("\n".join(map(p2parena.plain_text, shown.getvalue().splitlines())), err=True)
