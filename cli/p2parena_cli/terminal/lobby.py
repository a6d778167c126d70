"""How a table is drawn before its game starts: its code, its terms and its people."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena_cli.runners import who_runs_whom
from p2parena_cli.terminal.layout import grid, heading
from p2parena_cli.terminal.screen import hint, plain
from p2parena_cli.versions import game_at, is_earlier, with_version

_CHANGES_AT_A_GLANCE = 6


def invitation(lobby: p2parena.Lobby, title: str = "Your table is open") -> list[RenderableType]:
    return [
        heading(title),
        Text.assemble("Invite code: ", plain(lobby.code, "bold reverse")),
        Text("On the same network, the others join with the code alone or, failing that, with an address:"),
    ]


def join_commands(lobby: p2parena.Lobby) -> list[str]:
    """As rows that are never wrapped, so that each can be copied whole."""
    command = f"  p2parena join {p2parena.plain_text(lobby.code)}"
    # Quoted, because some shells take an IPv6 address's brackets for a pattern.
    addresses = [f'"{address}"' if "[" in address else address for address in lobby.addresses]
    return [command, *(f"{command} --address {address}" for address in addresses)]


def roster(table: p2parena.Roster, *, with_terms: bool = True) -> list[RenderableType]:
    """For a front end that is not in the room."""
    parts = [heading(seats_taken(table)), players(table, [""] * len(table.players))]
    parts += [*opponents(table), *who_could_look(table)]
    if with_terms:
        parts += terms(table, whole=True)
    missing = table.seats - len(table.players)
    if table.starts == "when-full" and missing:
        parts.append(Text(f"The game starts when {missing} more {'has' if missing == 1 else 'have'} come."))
    elif table.starts != "when-full" or not all(player.ready for player in table.players):
        parts.append(plain(table.text))
    return parts


def seats_taken(table: p2parena.Roster) -> str:
    return f"{len(table.players)} of {table.seats} seats taken"


def title(table: p2parena.Roster) -> str:
    game = game_at(table)
    return with_version(f"{game.title} with house rules" if table.changes else game.title, game)


def terms(table: p2parena.Roster, *, whole: bool) -> list[RenderableType]:
    """What a player accepts by being ready. Unless `whole`, a long list of changes is cut short."""
    game = game_at(table)
    parts: list[RenderableType] = []
    if is_earlier(game):
        parts.append(plain(f"This table plays {with_version(game.title, game)}.", "yellow"))
    if table.changes:
        shown = table.changes if whole else table.changes[:_CHANGES_AT_A_GLANCE]
        parts.append(plain(f"{game.title}, with these changes to the standard rules:", "bold yellow"))
        parts.append(grid(((Text("  -"), plain(change)) for change in shown), "ll"))
        if more := len(table.changes) - len(shown):
            parts.append(hint(f"    and {more} more. Type `changes` to see them all.", "yellow"))
    elif not is_earlier(game):
        parts.append(plain(f"{game.title}, with the standard rules."))
    return [*parts, Text(_times(table), "dim")]


def player_name(name: str, *, is_own: bool) -> Text:
    return plain(name, "bold").append(" (you)" if is_own else "", "not bold")


def players(table: p2parena.Roster, marks: Sequence[str]) -> RenderableType:
    """`marks` has a word or two for each player, on how they stand."""
    rows = (
        (
            Text(f"{seat + 1:3}"),
            player_name(player.name, is_own=seat == table.seat),
            plain(player.fingerprint, "dim"),
            _about(player, mark, table),
        )
        for seat, (player, mark) in enumerate(zip(table.players, marks, strict=True))
    )
    return grid(rows, "rlll", gap=2)


def players_in_a_line(table: p2parena.Roster, marks: Sequence[str]) -> RenderableType:
    entries = (
        plain(player.name, "bold").append(f" ({mark or 'bot'})", "not bold")
        for player, mark in zip(table.players, marks, strict=True)
    )
    return Text(", ").join(entries)


def readiness(table: p2parena.Roster) -> list[str]:
    marks = []
    for seat, player in enumerate(table.players):
        mark = "away" if player.away else "ready" if player.ready else "not ready"
        if seat == 0:
            mark = "host" if table.starts == "when-told" else f"host, {mark}"
        marks.append("" if player.bot else mark)
    return marks


def opponents(table: p2parena.Roster) -> list[RenderableType]:
    """Only the host knows them."""
    has_bots = any(player.bot for player in table.players)
    if table.opponents is None or (table.opponents == "default" and not has_bots):
        return []
    seated = "" if has_bots else ", but no bot has a seat"
    return [plain(f"Opponents: the {table.opponents} bot{seated}.")]


def who_could_look(table: p2parena.Roster) -> list[RenderableType]:
    sentences = who_runs_whom(table.players)
    if any(player.bot for player in table.players):
        sentences.append("The host runs those bots, and could read their hands. They leave with the host.")
    return [plain(sentence, "yellow") for sentence in sentences]


def _times(table: p2parena.Roster) -> str:
    grace, limit = f"{table.grace:g} s", table.turn_limit
    if table.mode == "friendly":
        away = f"A friendly table: if a player is away for {grace}, the others may choose to play on."
    else:
        away = f"A strict table: a player who is away for {grace} is dropped."
    if limit is None:
        return f"{away} There is no turn limit."
    return f"{away} Whoever thinks for over {limit:g} s is dropped."


def _about(player: p2parena.Player, mark: str, table: p2parena.Roster) -> Text:
    facts = []
    if mark:
        style = (
            "yellow" if mark.endswith(("not ready", "away")) else "green" if mark.endswith("ready") else ""
        )
        facts.append(plain(mark, style))
    if player.bot:
        facts.append(Text("host's bot"))
    elif player.run_by is not None:
        facts.append(plain(f"run by {table.players[player.run_by].name}"))
    if player.deck:
        facts.append(plain(player.deck))
    return Text(", ").join(facts)
