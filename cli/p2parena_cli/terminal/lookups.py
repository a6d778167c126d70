"""The commands that look something up in a game: its cards, and its standing orders."""

from rich.console import RenderableType
from rich.text import Text

import p2parena
from p2parena_cli.terminal.layout import grid, heading
from p2parena_cli.terminal.screen import plain
from p2parena_cli.terminal.story import Story
from p2parena_cli.terminal.typed import refusal


def cards(story: Story, part: str) -> list[RenderableType]:
    in_sight = story.look.cards(story.view) if story.view else {}
    found: list[RenderableType] = [
        line for name, line in in_sight.items() if part.casefold() in name.casefold()
    ]
    return found or [
        Text("No card in sight has that name. Type r for the rules and all the cards.", "yellow")
    ]


def orders(seat: p2parena.Seat, story: Story, words: list[str]) -> list[RenderableType]:
    """Switch the order that `words` name, if any, and list them all. Raises `AnswerError`."""
    if not seat.orders or seat.orders.keys() != story.game.orders.keys():
        raise refusal("There are no standing orders to give here.")
    match words:
        case [name]:
            seat.set_order(name, not seat.orders.get(name))
        case [name, "on" | "off" as setting]:
            seat.set_order(name, setting == "on")
        case [_, *_]:
            raise refusal("Type `orders NAME on` or `orders NAME off`.")
    rows = (
        (plain(name, "bold"), Text("on" if on else "off"), plain(story.game.orders[name].text))
        for name, on in seat.orders.items()
    )
    advice = Text("`orders NAME` switches one. While it is off, you are asked each time.", "dim")
    return [heading("Standing orders"), grid(rows, "lll", gap=2), advice]
