"""What a game is, and the requests that its rules can make. All that a game needs is named here."""

from p2parena.engine import layout, playing_cards
from p2parena.engine.game import Bot, BotMaker, Game, Moment, Prompt, Result, Rules, Setup, StandingOrder
from p2parena.engine.lists import MAX_LIST_LINE, read_card_list, read_list
from p2parena.engine.lists.findings import CardList, ListedCard
from p2parena.engine.lists.names import CardName, fold_name
from p2parena.engine.local import LocalGame
from p2parena.engine.requests import Answer, Eyes, Handle, Menu, Option, Play, Question, Record
from p2parena.engine.schema import (
    Flag,
    Keys,
    ListOf,
    OneOf,
    Problems,
    Shape,
    TableOf,
    Text,
    Whole,
    bounded_ruleset,
    quote,
)
from p2parena.engine.search import search_bot
from p2parena.engine.table import Pile, Table

__all__ = [
    "MAX_LIST_LINE",
    "Answer",
    "Bot",
    "BotMaker",
    "CardList",
    "CardName",
    "Eyes",
    "Flag",
    "Game",
    "Handle",
    "Keys",
    "ListOf",
    "ListedCard",
    "LocalGame",
    "Menu",
    "Moment",
    "OneOf",
    "Option",
    "Pile",
    "Play",
    "Problems",
    "Prompt",
    "Question",
    "Record",
    "Result",
    "Rules",
    "Setup",
    "Shape",
    "StandingOrder",
    "Table",
    "TableOf",
    "Text",
    "Whole",
    "bounded_ruleset",
    "fold_name",
    "layout",
    "playing_cards",
    "quote",
    "read_card_list",
    "read_list",
    "search_bot",
]
