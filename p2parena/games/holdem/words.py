"""Questions, moves and events in words, and the counts that a simulation averages."""

from collections import Counter
from collections.abc import Iterable, Sequence

from p2parena.engine import Eyes, Record
from p2parena.engine import playing_cards as cards
from p2parena.games.holdem.state import State
from p2parena.games.holdem.types import Action, Event, Move

DEEDS: dict[Action, str] = {
    "small-blind": "posts the small blind of {}",
    "big-blind": "posts the big blind of {}",
    "fold": "folds",
    "check": "checks",
    "call": "calls",
    "bet": "bets {}",
    "raise": "raises to {}",
}


def question(state: State, seat: int) -> str:
    owed = state.to_call(seat)
    return f"The pot is {state.hand.pot}. " + (f"It costs {owed} to call." if owed else "You may check.")


def label(state: State, seat: int, move: Move) -> tuple[str, ...]:
    hand, owed = state.hand, state.to_call(seat)
    if move["do"] == "call":
        return (f"Call {owed}" + (" (all in)" if owed == state.stacks[seat] else ""),)
    if move["do"] != "raise":
        return (move["do"].title(),)
    # All in is among the sizes, so that a slip of the thumb cannot stake everything.
    names = {hand.round.highest + hand.pot + owed: " (the pot)", state.reach(seat): " (all in)"}
    size = f"{move['to']}{names.get(move['to'], '')}"
    return ("Raise", f"to {size}") if hand.round.highest else ("Bet", size)


def narrate(event: Event, names: Sequence[str], eyes: Eyes) -> str:
    match event["kind"]:
        case "hand":
            blinds = f"{event['small_blind']}/{event['big_blind']}"
            button = names[event["button"]]
            return f"Hand {event['hand_number']}. The blinds are {blinds}, and {button} has the button."
        case "deal":
            faces = [eyes.get(card) for card in event["cards"]]
            return f"You are dealt {_written(faces)}." if eyes.seat == event["seat"] and all(faces) else ""
        case "act":
            deed = DEEDS[event["action"]].format(event["bet"])
            return f"{names[event['seat']]} {deed}{', and is all in' * event['all_in']}."
        case "board":
            return f"{event['street'].title()}: {_written(event['board'])}."
        case "show":
            return f"{names[event['seat']]} shows {_written(event['faces'])}."
        case "return":
            return f"{names[event['seat']]} takes back {event['chips']}."
        case "win":
            how = f" with {event['hand']}" if event["hand"] else ""
            return (
                f"{names[event['seat']]} wins {event['chips']}{' from a side pot' * event['side_pot']}{how}."
            )
        case "stacks":
            return ""
        case "out":
            return f"{names[event['seat']]} {'has left, and folds' if event['left'] else 'is out of chips'}."
        case "end":
            return "Nobody wins." if event["winner"] is None else f"{names[event['winner']]} wins the game."


def _written(faces: Iterable[str]) -> str:
    return " ".join(map(cards.name, faces))


def statistics(events: Sequence[Record]) -> dict[str, int]:
    kinds = Counter(event["kind"] for event in events)
    return {
        "hands": kinds["hand"],
        "flops": sum(event.get("street") == "flop" for event in events),
        "hands shown": kinds["show"],
        "all-ins": sum(event.get("all_in", False) for event in events),
    }
