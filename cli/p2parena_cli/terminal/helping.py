"""The list of what can be typed, for each part of an evening."""

from rich.console import RenderableType
from rich.text import Text

from p2parena_cli.terminal.layout import grid

MOVES = {
    "1, 2, ...": "Choose from the menu. A line that ends in ... leads to another menu.",
    "s, suggest": "Show what the default bot would do. It plays nothing.",
    "b, back": "Go back one menu.",
    "Enter": "Show the question again, or skip the pauses between moves.",
}
PICKS = {
    "qs 10h, b2, d5": "Pick cards, a square or a die. Naming a whole move makes it. `b` takes a pick back.",
    "p, pick NAME": "Pick something whose name is also a number or a command.",
    "m, menu": "List the options, however many there are.",
}
SKIPPING = {"Enter": "Skip the pauses between moves."}
GAME = {
    "t, table": "Show the whole table.",
    "l, log": "Show what has happened.",
    "r, rules": "Show the rules and the cards.",
    "c, card NAME": "Show a card's text. Part of its name will do.",
    "w, who": "Show who plays, who is away or out, and how many watch.",
}
ORDERS = {"o, orders": "List the routine questions that are answered for you. `orders NAME` switches one."}
ABSENCE = {"wait, play on": "Answer when you are asked about a player who is away."}
AGAIN = {
    "again": "Call the next game, with the same people and rules. You are its host.",
    "again GAME": "Call another game. A ruleset's name or file may follow.",
}
TERMS = {
    "r, rules": "Show this table's rules and cards.",
    "changes": "Show how they differ from the standard ones.",
    "w, who": "Show the players and the terms again.",
}
GUEST = {
    "ready, not ready": "Accept the table as it is shown, or take that back.",
    "deck FILE": "Bring a deck list, if the rules allow. `deck none` brings none.",
}
HOST = {
    "start": "Begin with those who are here, once they are ready.",
    "bots N": "Have this many bots play. `bots 0` removes them.",
    "opponents BOT": "Choose which bot plays the bots' seats. `opponents` alone lists them.",
    "remove NAME": "Send a guest or a bot away. Their number will do.",
    "game GAME": "Play another game. `game` alone lists them.",
    "ruleset NAME": "Play by a built-in ruleset, or by a file.",
}
SCORE = {"score": "Show who has won the evening's games."}
CHAT = {"say TEXT": "Chat with the other players. `chat` shows the latest lines."}
PHONES = {
    "phones": "Show a QR code, for friends who play from a phone. `phones off` withdraws it.",
    "let in NAME": "Give a phone that asks its place.",
    "turn away NAME": "Refuse a phone, or remove it. In a game, its seat resigns.",
}
CODE = {"code": "Show the invite code, to join, watch or come back with."}
PAUSING = {"q, quit": "Come back later, or resign. Ctrl-C does the same."}
LEAVING = {"q, quit": "Leave. Ctrl-C does the same."}


def commands(*groups: dict[str, str]) -> RenderableType:
    rows = ((Text(key, "bold"), Text(text)) for group in groups for key, text in group.items())
    return grid(rows, "ll", gap=2)
