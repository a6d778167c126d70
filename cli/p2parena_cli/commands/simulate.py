"""The command that measures a game's balance."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict

import click

import p2parena
from p2parena_cli.commands import options
from p2parena_cli.progress import progress_bar
from p2parena_cli.streams import write_json, write_line


@click.command(epilog=options.OPTIONAL_GAME)
@options.game
@options.players(4)
@click.option("--games", type=click.IntRange(1), default=200, metavar="G", help="How many games to play.")
@click.option("--seed", type=int, default=0, metavar="S", help="The same seed gives the same games.")
@click.option("--bot", "bots", multiple=True, metavar="NAME", help="The next seat's bot. Can be repeated.")
@click.option(
    "--rotate",
    is_flag=True,
    help="The bots take each seat in turn. Prints each bot's share of wins, with a 95% interval.",
)
@options.ruleset
@options.rules_version
@options.as_json
def simulate(
    game: str,
    players: int,
    games: int,
    seed: int,
    bots: tuple[str, ...],
    rotate: bool,
    ruleset: str | None,
    rules_version: int | None,
    as_json: bool,
) -> None:
    """Play many games between bots, and print statistics.

    There is no network and no cryptography. Seats without a --bot get the default one.
    """
    found = p2parena.find_game(game, version=rules_version)
    found.check_players(players)
    if len(bots) > players:
        raise click.UsageError(f"{len(bots)} bots do not fit {players} seats.")
    seats = list(bots) + ["default"] * (players - len(bots))
    with progress_bar("Playing", games) as progress:
        result = p2parena.simulate(
            found,
            players=players,
            games=games,
            seed=seed,
            ruleset=ruleset,
            bots=seats,
            progress=progress,
            rotate=rotate,
        )
    if as_json:
        write_json({key: value for key, value in asdict(result).items() if rotate or key != "shares"})
    else:
        for line in _statistics(result):
            write_line(line)


def _shares(result: p2parena.Simulation) -> Iterator[str]:
    width = max(map(len, [*result.bots, "Bot"]))
    yield f"{'Bot':{width}}  Seats     Wins   Share      95% interval  Fair share"
    for each in result.shares:
        interval = f"{each.low:.1%} to {each.high:.1%}"
        figures = f"{each.seats:5} {each.wins:8} {each.share:7.1%}  {interval:>16}  {each.fair:10.1%}"
        yield f"{each.bot:{width}}  {figures}"
    yield "A bot wins a game if any of its seats does. The intervals are Wilson's."
    yield "The fair share is what a bot would get if they all played alike."
    if result.games % result.players:
        yield f"For each bot to have each seat equally often, play a multiple of {result.players} games."


def _statistics(result: p2parena.Simulation) -> Iterator[str]:
    yield f"{result.games} games of {result.game}, seed {result.seed}, in {result.seconds:.1f} s"
    yield ""
    if result.shares:
        yield from _shares(result)
        yield ""
    bots = ["in turn"] * result.players if result.shares else result.bots
    width = max(map(len, [*bots, "Bot"]))
    yield f"Seat  {'Bot':{width}}     Wins   Share  Of a fair share"
    for seat, (bot, wins) in enumerate(zip(bots, result.wins, strict=True)):
        share = wins / result.games
        yield f"{seat:4}  {bot:{width}} {wins:8} {share:7.1%}  {share * result.players:15.2f}"
    if result.no_winner:
        yield f"Games with no winner: {result.no_winner}"
    yield ""
    yield "In an average game:"
    for name, mean in {"decisions": result.decisions / result.games, **result.means}.items():
        yield f"{mean:10.2f}  {name}"
