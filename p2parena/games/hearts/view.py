"""The table as one onlooker sees it: as data for bots, and as a layout for front ends."""

from p2parena.engine import Eyes, Record, layout
from p2parena.engine import playing_cards as cards
from p2parena.games.hearts.state import State
from p2parena.games.hearts.types import Card, Played, View


def view(state: State, eyes: Eyes) -> View:
    hand = state.hand
    return {
        "hand_number": hand.number,
        "target": state.table.ruleset["target"],
        "direction": hand.direction,
        "phase": state.phase,
        "turn": state.turn,
        "broken": hand.broken,
        "trick": [each.copy() for each in hand.trick],
        "tricks": [[each.copy() for each in trick] for trick in hand.tricks],
        "players": [
            {
                "hand": _hand(state, seat, eyes),
                "taken": hand.taken.get(seat, 0),
                "score": state.scores[seat],
                "left": seat not in state.present,
                "fouled": seat in state.fouled,
            }
            for seat in state.table.seats
        ],
    }


def _hand(state: State, seat: int, eyes: Eyes) -> list[Card]:
    seen = state.seen(seat, eyes).values()
    unseen = [card for card in state.hand.held.get(seat, ()) if card not in seen]
    return [{"handle": card, "face": eyes.get(card)} for card in (*seen, *unseen)]


def lay_out(state: State, eyes: Eyes) -> list[Record]:
    seen = view(state, eyes)
    return [_middle(seen, state.table.names), *(_place(seen, seat, eyes) for seat in state.table.seats)]


def _middle(seen: View, names: tuple[str, ...]) -> Record:
    def trick_row(trick: list[Played], title: str) -> Record:
        return layout.row((cards.draw(each["face"], note=names[each["seat"]]) for each in trick), title=title)

    status = [layout.counter("Ends at", seen["target"])]
    if seen["phase"] == "pass":
        status.append(layout.text(f"Passing {seen['direction']}"))
    elif seen["phase"] == "play":
        status.append(
            layout.text("Hearts broken", colour="red") if seen["broken"] else layout.text("Hearts not broken")
        )
    parts = [layout.row(status)]
    if seen["trick"]:
        parts.append(trick_row(seen["trick"], "Trick"))
    if seen["tricks"]:
        parts.append(trick_row(seen["tricks"][-1], "Last trick"))
    return layout.area(parts, title=f"Hand {seen['hand_number']}")


def _place(seen: View, seat: int, eyes: Eyes) -> Record:
    player = seen["players"][seat]
    status = [
        layout.counter("Score", player["score"]),
        layout.counter("Taken", player["taken"], colour="red" if player["taken"] else "plain"),
    ]
    if player["fouled"]:
        status.append(layout.text("Fouled", colour="red"))
    if player["left"]:
        status.append(layout.text("Left", colour="grey"))
    parts, hand = [layout.row(status)], player["hand"]
    if hand and seat == eyes.seat:
        key = "cards" if seen["phase"] == "pass" else "card"
        parts.append(
            layout.row((cards.draw(card["face"], move={key: card["handle"]}) for card in hand), title="Hand")
        )
    elif hand and player["left"]:
        parts.append(layout.row((cards.draw(card["face"]) for card in hand), title="Hand"))
    elif hand:
        parts.append(layout.pile(len(hand), title="Hand"))
    return layout.area(parts, seat=seat, active=seat == seen["turn"])
