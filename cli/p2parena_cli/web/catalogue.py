"""What the page is told of games: those installed, those saved, those nearby, and the one being played."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import p2parena
from p2parena_cli.decks import takes_decks
from p2parena_cli.failures import ADVISES_AN_ADDRESS
from p2parena_cli.versions import with_version
from p2parena_cli.web.markdown import page_tokens

MAX_LISTED = 50
_ADDRESS_ADVICE = "Ask the host for the address that their screen shows, and type it in the address field."


def error_text(error: p2parena.ArenaError) -> str:
    """An error's message for the page, which has a field where the command line has `--address`."""
    if isinstance(error, p2parena.TableError) and error.code in ADVISES_AN_ADDRESS:
        return f"{error.cause} {_ADDRESS_ADVICE}"
    return str(error)


def installed() -> list[dict[str, Any]]:
    return [
        {
            "id": game.id,
            "title": game.title,
            "players": [game.players[0], game.players[-1]],
            "players_step": game.players.step,
            "rulesets": list(game.rulesets),
            "bots": p2parena.installed_bots(game),
            "decks": game.deck_template is not None,
            **_rulebook(game, game.ruleset()),
        }
        for game in p2parena.installed_games()
    ]


def saved(home: Path | None) -> list[dict[str, Any]]:
    return [asdict(game) for game in p2parena.saved_games(home)[:MAX_LISTED]]


def listed_message(home: Path | None) -> dict[str, Any]:
    """It can take seconds, the first time that a home folder's transcripts are looked through."""
    finished = [
        {key: value for key, value in asdict(game).items() if key != "transcript"}
        for game in p2parena.finished_games(home)[:MAX_LISTED]
    ]
    return {"type": "listed", "saved": saved(home), "finished": finished}


def game_message(game: p2parena.Game, ruleset: p2parena.Record) -> dict[str, Any]:
    title = with_version(game.title, game)
    return {"type": "game", "title": title, "decks": takes_decks(game, ruleset), **_rulebook(game, ruleset)}


def _rulebook(game: p2parena.Game, ruleset: p2parena.Record) -> dict[str, Any]:
    markdown = game.rulebook(ruleset)
    return {"rulebook": markdown, "rulebook_tokens": page_tokens(markdown)}


async def tables_message(bind: str | None) -> dict[str, Any]:
    try:
        found = await p2parena.find_tables(bind=bind)
    except p2parena.TableError as error:
        return {"type": "tables", "tables": [], "reason": error_text(error)}
    return {"type": "tables", "tables": [asdict(table) for table in found[:MAX_LISTED]], "reason": None}
