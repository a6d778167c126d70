"""The table as one onlooker sees it: as data for bots, and as a layout for front ends."""

from copy import deepcopy

from p2parena.engine import Eyes, Record, layout
from p2parena.engine import playing_cards as cards
from p2parena.games.holdem.ranking import describe, strength
from p2parena.games.holdem.state import State
from p2parena.games.holdem.types import Player, Showdown, Status, View

BOARD_SIZE = 5
STATUS_SIGNS: dict[Status, tuple[str, layout.Colour]] = {
    "all-in": ("All in", "red"),
    "folded": ("Folded", "grey"),
    "out": ("Out", "grey"),
    "left": ("Left", "grey"),
}


def view(state: State, eyes: Eyes) -> View:
    hand = state.hand
    return {
        "hand_number": hand.number,
        "small_blind": hand.small_blind,
        "big_blind": hand.big_blind,
        "button": state.button,
        "street": hand.street,
        "turn": state.turn,
        "board": list(hand.board),
        "pot": hand.pot,
        "players": [_player(state, seat, eyes) for seat in state.table.seats],
        "last_showdown": deepcopy(state.last_showdown),
    }


def _player(state: State, seat: int, eyes: Eyes) -> Player:
    hand = state.hand
    holes = hand.holes.get(seat, []) if seat in hand.live or seat == eyes.seat else []
    return {
        "status": _status(state, seat),
        "stack": state.stacks[seat],
        "bet": hand.round.bets.get(seat, 0),
        "cards": [eyes.get(card) for card in holes],
    }


def _status(state: State, seat: int) -> Status:
    if seat not in state.playing:
        return "left" if seat in state.walked_out else "out"
    if state.hand.number and seat not in state.hand.live:
        return "folded"
    return "in" if state.stacks[seat] else "all-in"


def lay_out(state: State, eyes: Eyes) -> list[Record]:
    seen = view(state, eyes)
    areas = [_middle(seen)]
    # The next hand begins at once, so the last showdown stays on the table until the flop.
    if seen["last_showdown"] and not seen["board"]:
        areas.append(_last_showdown(seen["last_showdown"], state.table.names))
    return [*areas, *(_place(seen, seat) for seat in state.table.seats)]


def _middle(seen: View) -> Record:
    board = [*seen["board"], *[None] * (BOARD_SIZE - len(seen["board"]))]
    blinds = layout.text(f"Blinds {seen['small_blind']}/{seen['big_blind']}")
    parts = [
        layout.row([layout.counter("Pot", seen["pot"], colour="yellow"), blinds]),
        layout.row(map(cards.draw, board), title="Board"),
    ]
    return layout.area(parts, title=f"Hand {max(seen['hand_number'], 1)}")


def _last_showdown(showdown: Showdown, names: tuple[str, ...]) -> Record:
    def written(faces: list[str]) -> str:
        return " ".join(map(cards.name, faces))

    lines = [f"Board: {written(showdown['board'])}"]
    lines += [
        f"{names[each['seat']]}: {written(each['faces'])}, {each['hand']}" for each in showdown["hands"]
    ]
    return layout.area((layout.row([layout.text(line)]) for line in lines), title="Last showdown")


def _place(seen: View, seat: int) -> Record:
    player = seen["players"][seat]
    status = [layout.counter("Chips", player["stack"])]
    if player["bet"]:
        status.append(layout.counter("Bet", player["bet"], colour="yellow"))
    if seat == seen["button"]:
        status.append(layout.text("Button", colour="blue"))
    if player["status"] in STATUS_SIGNS:
        words, colour = STATUS_SIGNS[player["status"]]
        status.append(layout.text(words, colour=colour))
    parts, faces = [layout.row(status)], [face for face in player["cards"] if face]
    if player["cards"]:
        items = [cards.draw(face) for face in player["cards"]]
        if faces and seen["board"]:
            items.append(layout.text(describe(strength(faces + seen["board"]))))
        parts.append(layout.row(items))
    return layout.area(parts, seat=seat, active=seat == seen["turn"])
