"""Tabletop games played peer to peer, with nobody to trust.

These names, with those of `p2parena.engine`, `p2parena.sansio` and `p2parena.testing`, are the whole
public API. Each is loaded on first use, so that checking a transcript imports no networking.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from p2parena.engine import Game, Record
    from p2parena.engine.layout import Layout
    from p2parena.engine.layout_matching import item_matches
    from p2parena.engine.table import Finding
    from p2parena.engine.text import plain_text
    from p2parena.errors import (
        AnswerError,
        ArenaError,
        InputError,
        ProtocolError,
        StorageError,
        TableError,
        TranscriptError,
    )
    from p2parena.folders import find_transcripts
    from p2parena.leagues.league import League, league
    from p2parena.leagues.results import LeagueGame, LeagueStanding, SkippedFile
    from p2parena.loading import load_deck, load_ruleset
    from p2parena.log.conflict import Conflict
    from p2parena.log.verdict import Participant, Removal, Verdict
    from p2parena.net.discovery.search import OpenTable, find_tables
    from p2parena.peer.events import (
        AbsenceOver,
        Absent,
        Ask,
        Chat,
        Choice,
        End,
        Event,
        Happening,
        Lobby,
        Notice,
        Player,
        Roster,
        Score,
        Spectators,
        Standing,
        Start,
        View,
        Waiting,
    )
    from p2parena.registry import find_game, installed_bots, installed_games
    from p2parena.seating.blocking import BlockingSeat
    from p2parena.seating.guesting import join_through
    from p2parena.seating.profile import Identity, player_name, whoami
    from p2parena.seating.seat import Seat
    from p2parena.seating.tables import demo, host, join, play, resume, watch
    from p2parena.shares import BotShare
    from p2parena.simulation import Simulation, simulate
    from p2parena.storage.endings import FinishedGame
    from p2parena.storage.finished import finished_games
    from p2parena.storage.putting_away import put_away
    from p2parena.storage.saved import SavedGame, saved_games
    from p2parena.transcripts import compare, export, replay, verify, verify_all

__all__ = [
    "AbsenceOver",
    "Absent",
    "AnswerError",
    "ArenaError",
    "Ask",
    "BlockingSeat",
    "BotShare",
    "Chat",
    "Choice",
    "Conflict",
    "End",
    "Event",
    "Finding",
    "FinishedGame",
    "Game",
    "Happening",
    "Identity",
    "InputError",
    "Layout",
    "League",
    "LeagueGame",
    "LeagueStanding",
    "Lobby",
    "Notice",
    "OpenTable",
    "Participant",
    "Player",
    "ProtocolError",
    "Record",
    "Removal",
    "Roster",
    "SavedGame",
    "Score",
    "Seat",
    "Simulation",
    "SkippedFile",
    "Spectators",
    "Standing",
    "Start",
    "StorageError",
    "TableError",
    "TranscriptError",
    "Verdict",
    "View",
    "Waiting",
    "compare",
    "demo",
    "export",
    "find_game",
    "find_tables",
    "find_transcripts",
    "finished_games",
    "host",
    "installed_bots",
    "installed_games",
    "item_matches",
    "join",
    "join_through",
    "league",
    "load_deck",
    "load_ruleset",
    "plain_text",
    "play",
    "player_name",
    "put_away",
    "replay",
    "resume",
    "saved_games",
    "simulate",
    "verify",
    "verify_all",
    "watch",
    "whoami",
]

_HOMES = {
    "engine": "Game Record",
    "engine.layout": "Layout",
    "engine.layout_matching": "item_matches",
    "engine.table": "Finding",
    "engine.text": "plain_text",
    "errors": "AnswerError ArenaError InputError ProtocolError StorageError TableError TranscriptError",
    "folders": "find_transcripts",
    "leagues.league": "League league",
    "leagues.results": "LeagueGame LeagueStanding SkippedFile",
    "loading": "load_deck load_ruleset",
    "log.conflict": "Conflict",
    "log.verdict": "Participant Removal Verdict",
    "net.discovery.search": "OpenTable find_tables",
    "peer.events": (
        "AbsenceOver Absent Ask Chat Choice End Event Happening Lobby Notice Player Roster Score Spectators "
        "Standing Start View Waiting"
    ),
    "registry": "find_game installed_bots installed_games",
    "seating.blocking": "BlockingSeat",
    "seating.guesting": "join_through",
    "seating.profile": "Identity player_name whoami",
    "seating.seat": "Seat",
    "seating.tables": "demo host join play resume watch",
    "shares": "BotShare",
    "simulation": "Simulation simulate",
    "storage.endings": "FinishedGame",
    "storage.finished": "finished_games",
    "storage.putting_away": "put_away",
    "storage.saved": "SavedGame saved_games",
    "transcripts": "compare export replay verify verify_all",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
