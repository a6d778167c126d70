"""Questions, moves and events in words, and the counts that a simulation averages."""

from collections import Counter
from collections.abc import Iterable, Sequence

from p2parena.engine import Eyes, Record
from p2parena.engine import playing_cards as cards
from p2parena.games.hearts.tricks import ALL_POINTS, Turn, hand_order
from p2parena.games.hearts.types import Event, Foul, Move, ScoreEvent

SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}


def pass_question(receiver: str) -> str:
    return f"Choose three cards to pass to {receiver}."


def play_question(turn: Turn) -> str:
    return "Lead a card." if turn.led is None else f"Play a card. {SUIT_NAMES[turn.led].title()} were led."


def foul_text(foul: Foul, trick: int, face: str) -> str:
    deed = {
        "no-opening": "did not lead to the first trick",
        "revoke": f"did not follow suit in trick {trick}",
        "early-points": "threw points on the first trick",
        "early-heart": f"led a heart to trick {trick} before hearts were broken",
    }[foul]
    return f"{deed}, while holding the {cards.name(face)}"


def label(move: Move, eyes: Eyes) -> tuple[str, ...]:
    if move["do"] == "pass":
        return ("Pass", *_names(map(eyes.get, move["cards"])))
    return ("Play", cards.name(eyes.get(move["card"]))) if move["do"] == "play" else ("Wait",)


def narrate(event: Event, names: Sequence[str], eyes: Eyes) -> str:
    match event["kind"]:
        case "deal":
            passing = "Nobody passes" if event["direction"] == "hold" else f"Cards pass {event['direction']}"
            return f"Hand {event['hand_number']} is dealt. {passing}."
        case "pass":
            if eyes.seat not in (event["seat"], event["to"]):
                return ""
            faces = [eyes.get(card) for card in event["cards"]]
            what = " ".join(_names(faces)) if all(faces) else "three cards"
            return f"{names[event['seat']]} passes {what} to {names[event['to']]}."
        case "play":
            breaking = " Hearts are broken." if event["breaks"] else ""
            return f"{names[event['seat']]} plays the {cards.name(event['face'])}.{breaking}"
        case "trick":
            count = event["points"]
            worth = f", with {count} point{'s' * (count != 1)}" if count else ""
            return f"{names[event['seat']]} takes the trick{worth}."
        case "turn-up":
            shown = " ".join(_names(event["faces"]))
            return f"{names[event['seat']]} has left. Their cards are turned up: {shown}."
        case "throw-in":
            return "A player left before the first trick, so the hand is thrown in."
        case "foul":
            deed = foul_text(event["foul"], event["trick"], event["face"])
            return f"Foul: {names[event['seat']]} {deed}. They score {ALL_POINTS}, and cannot win."
        case "score":
            return _scores(event, names)
        case "end":
            winners = [names[seat] for seat in event["winners"]]
            if len(winners) > 1:
                return f"{' and '.join(winners)} share the win."
            return f"{winners[0]} wins." if winners else "Nobody wins."


def _scores(event: ScoreEvent, names: Sequence[str]) -> str:
    moon = "" if event["moon"] is None else f"{names[event['moon']]} shoots the moon! "
    rows = zip(names, event["scores"], event["points"], strict=True)
    return f"{moon}Scores: {', '.join(f'{name} {score} (+{more})' for name, score, more in rows)}."


def _names(faces: Iterable[str]) -> list[str]:
    return [cards.name(face) for face in sorted(faces, key=hand_order)]


def statistics(events: Sequence[Record]) -> dict[str, int]:
    kinds = Counter(event["kind"] for event in events)
    moons = sum(event["kind"] == "score" and event["moon"] is not None for event in events)
    return {"hands": kinds["score"], "moons": moons, "fouls": kinds["foul"]}
