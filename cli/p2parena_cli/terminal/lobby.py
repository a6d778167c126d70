"""The table before the game starts."""

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena_cli.terminal.layout import grid, heading
from p2parena_cli.terminal.screen import plain
from p2parena_cli.versions import game_at, is_earlier, with_version


def invitation(lobby: p2parena.Lobby) -> list[RenderableType]:
    return [
        heading("Your table is open"),
        Text.assemble("Invite code: ", plain(lobby.code, "bold reverse")),
        Text("On the same network, the others join with the code alone or, failing that, with an address:"),
    ]


def join_commands(lobby: p2parena.Lobby) -> list[str]:
    """As rows that are never wrapped, so that each can be copied whole."""
    command = f"  p2parena join {lobby.code}"
    # Quoted, because some shells take an IPv6 address's brackets for a pattern.
    addresses = [f'"{address}"' if "[" in address else address for address in lobby.addresses]
    return [command, *(f"{command} --address {address}" for address in addresses)]


def roster(table: p2parena.Roster) -> list[RenderableType]:
    rows = [
        (
            Text(f"{seat:3}"),
            plain(player.name, "bold"),
            plain(player.fingerprint, "dim"),
            plain(_about(player)),
        )
        for seat, player in enumerate(table.players, 1)
    ]
    parts: list[RenderableType] = [
        heading(f"{len(rows)} of {table.seats} seats taken"),
        grid(rows, "rlll", gap=2),
    ]
    game = game_at(table)
    if is_earlier(game):
        parts.append(plain(f"This table plays {with_version(game.title, game)}.", "yellow"))
    if any(player.bot for player in table.players):
        parts.append(
            Text("The host runs those bots, and could read their hands. They leave with the host.", "yellow")
        )
    limit = "no turn limit" if table.turn_limit is None else f"a turn limit of {table.turn_limit:g} s"
    parts.append(Text(f"The table waits {table.grace:g} s for a lost player, and has {limit}.", "dim"))
    if missing := table.seats - len(rows):
        parts.append(Text(f"The game starts when {missing} more {'has' if missing == 1 else 'have'} come."))
    return parts


def _about(player: p2parena.Player) -> str:
    facts = []
    if player.bot:
        facts.append("host's bot")
    if player.deck:
        facts.append(player.deck)
    return ", ".join(facts)
