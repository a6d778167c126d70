"""Says whose computer runs a person's seat, wherever the players are shown."""

from collections.abc import Sequence

import p2parena
from p2parena_cli.words import listed


def people_run_by(players: Sequence[p2parena.Player | p2parena.Participant], runner: int) -> list[int]:
    return [seat for seat, player in enumerate(players) if player.run_by == runner and not player.bot]


def who_runs_whom(
    players: Sequence[p2parena.Player | p2parena.Participant], *, past: bool = False
) -> list[str]:
    """A sentence for each computer that runs a seat for someone else."""
    sentences = []
    for runner, owner in enumerate(players):
        if seats := people_run_by(players, runner):
            names = listed(players[seat].name for seat in seats)
            whose = f"the seat{'s' if len(seats) > 1 else ''} of {names}"
            sentence = (
                f"{owner.name}'s computer {'ran' if past else 'runs'} {whose}, and could see their cards."
            )
            if 2 * (1 + sum(player.run_by == runner for player in players)) > len(players):
                sentence += f" It {'held' if past else 'holds'} over half of the seats."
            sentences.append(sentence)
    return sentences
