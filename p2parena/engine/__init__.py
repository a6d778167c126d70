"""What a game is, and the requests that its rules can make. All that a game needs is named here."""

from p2parena.engine.game import Bot, BotMaker, Game, Prompt, Result, Rules, Setup, StandingOrder
from p2parena.engine.lists import read_card_list
from p2parena.engine.local import LocalGame
from p2parena.engine.requests import Answer, Eyes, Handle, Option, Play, Question, Record
from p2parena.engine.schema import bounded_ruleset
from p2parena.engine.table import Pile, Table

__all__ = [
    "Answer",
    "Bot",
    "BotMaker",
    "Eyes",
    "Game",
    "Handle",
    "LocalGame",
    "Option",
    "Pile",
    "Play",
    "Prompt",
    "Question",
    "Record",
    "Result",
    "Rules",
    "Setup",
    "StandingOrder",
    "Table",
    "bounded_ruleset",
    "read_card_list",
]
