"""Events in plain sentences. The game may have moved on, so nothing here looks at its state."""

from collections.abc import Sequence

from p2parena.engine import Eyes
from p2parena.games.oracle.rules.cards import COUNTERPART, ELEMENT, TITLE
from p2parena.games.oracle.rules.ruleset import Ruleset
from p2parena.games.oracle.types import DamageEvent, EndEvent, Event, OracleEvent, OutEvent
from p2parena.games.oracle.words import phrases

_IRREGULAR = {"are": "is", "have": "has", "go": "goes"}


class Narrator:
    """Tells events to one onlooker, who is "you" in the sentences and sees only what their eyes can."""

    def __init__(self, names: Sequence[str], ruleset: Ruleset, eyes: Eyes) -> None:
        self._names = names
        self._ruleset = ruleset
        self._eyes = eyes

    def tell(self, event: Event) -> str:
        match event["kind"]:
            case "first-draw":
                draws = zip(event["seats"], event["faces"], strict=True)
                drawn = ", ".join(f"{self._whom(seat)} {TITLE[face]}" for seat, face in draws)
                if len(event["seats"]) < len(self._names):
                    return f"Tied, so they draw again: {drawn}."
                return f"Highest card starts: {drawn}."
            case "oracle":
                return self._oracle(event)
            case "end":
                return self._end(event)
            case "turn":
                whose = "your" if self._is_me(event["seat"]) else f"{self._names[event['seat']]}'s"
                return f"Round {event['round']}: {whose} turn."
            case "damage":
                return self._damage(event)
            case "out":
                return self._out(event)
        seat = event["seat"]
        phrase = self._move(seat, event) or self._effect(seat, event)
        return f"{self._does(seat, phrase)}." if phrase else ""

    def _is_me(self, seat: int) -> bool:
        return seat == self._eyes.seat

    def _whom(self, seat: int) -> str:
        return "you" if self._is_me(seat) else self._names[seat]

    def _their(self, seat: int) -> str:
        return "your" if self._is_me(seat) else "their"

    def _does(self, seat: int, phrase: str) -> str:
        """A sentence from a phrase that starts with its verb as "you" would take it."""
        if self._is_me(seat):
            return f"You {phrase}"
        verb, _, rest = phrase.partition(" ")
        return f"{self._names[seat]} {_IRREGULAR.get(verb, verb + 's')} {rest}".rstrip()

    def _own_cards(self, seat: int, cards: Sequence[int]) -> str:
        faces = [self._eyes.get(card) for card in cards]
        if self._is_me(seat) and None not in faces:
            return phrases.listed(phrases.named(self._ruleset, face) for face in faces)
        return "a card" if len(cards) == 1 else f"{len(cards)} cards"

    def _move(self, seat: int, event: Event) -> str:
        """What the player did, or "" if the event is no move."""
        their = self._their(seat)
        match event["kind"]:
            case "start":
                return "go first"
            case "draw":
                return f"draw {self._own_cards(seat, event['cards'])}"
            case "acquire":
                face = event["face"]
                price = "for free" if event["price"] == "free" else f"for 1 {ELEMENT[face]} Oink"
                old = f"{TITLE[COUNTERPART[face]]} from {their} {event['source']}"
                return f"acquire {phrases.named(self._ruleset, face)} {price}, giving up {old}"
            case "fetch":
                card = phrases.named(self._ruleset, event["face"])
                return f"move {card} from under {their} deck to {their} bar"
            case "charge":
                return f"charge {self._own_cards(seat, [event['card']])} to {their} bar"
            case "discard":
                return f"discard {phrases.titles(event['faces'])}"
            case "attack":
                damage = f"{event['damage']} damage"
                cards = phrases.titles(event["faces"])
                kind = phrases.combination(event["combination"], event["value"])
                return f"attack {self._whom(event['target'])} with {kind} ({cards}) for {damage}"
            case "block":
                return f"block with {phrases.titles(event['faces'])}"
            case "throw":
                return f"throw away {phrases.titles(event['faces'])} instead of blocking"
            case "deck-out":
                price = f"{phrases.counted(event['cost'], 'Oink')} of each element"
                return f"have no deck left, so {their} discards become a new one for {price}"
        return ""

    def _effect(self, seat: int, event: Event) -> str:
        """What a spell did, or "" if the event is no spell's."""
        their = self._their(seat)
        match event["kind"]:
            case "spell":
                name = self._ruleset.spells[event["face"]].name
                return f"cast {name}: {phrases.effects_text(event['face'], event['effects'])}"
            case "heal":
                if not event["amount"]:
                    return "are already at full life"
                return f"heal {event['amount']}, to {event['life']} life"
            case "shield":
                return f"have a shield of {event['shield']}"
            case "burn":
                return f"are burning: 1 life a turn for {phrases.counted(event['burn'], 'turn')}"
            case "steal":
                oink, victim = f"{event['element']} Oink", self._whom(event["victim"])
                if not event["amount"]:
                    return f"find no {oink} to steal from {victim}"
                return f"steal {phrases.counted(event['amount'], oink)} from {victim}"
            case "forced-discard":
                return f"are forced to discard {phrases.titles(event['faces'])}"
            case "mill":
                return f"lose {phrases.titles(event['faces'])} from {their} deck"
            case "expose":
                return f"show {their} hand: {phrases.titles(event['faces'])}"
        return ""

    def _oracle(self, event: OracleEvent) -> str:
        cards = phrases.listed(phrases.named(self._ruleset, face) for face in event["faces"])
        if event["why"] == "refresh":
            return f"Nobody acquired for a whole round, so the oracle now offers {cards}."
        return f"The oracle {'adds' if event['why'] == 'refill' else 'offers'} {cards}."

    def _damage(self, event: DamageEvent) -> str:
        seat = event["seat"]
        source = {"burn": " from the burn", "reflect": " back", "pierce": " through the block"}
        hit = f"take {event['amount'] or 'no'} damage{source.get(event['cause'], '')}"
        shield = f" ({self._their(seat)} shield stops {event['absorbed']})" if event["absorbed"] else ""
        return f"{self._does(seat, hit)}{shield}: {event['life']} life left."

    def _out(self, event: OutEvent) -> str:
        seat = event["seat"]
        match event["how"]:
            case "killed":
                loot = phrases.counted(sum(event["oinks"].values()), "Oink")
                assert event["killer"] is not None
                return self._does(event["killer"], f"score a KILL on {self._whom(seat)}, worth {loot}!")
            case "died":
                return self._does(seat, "are out of life. Nobody scores a KILL.")
            case "decked":
                return self._does(seat, "are out: no deck left, and too few Oinks for a new one.")
        return self._does(seat, "are out, having left the table.")

    def _end(self, event: EndEvent) -> str:
        if not event["winners"]:
            return "Everyone has left, so nobody wins."
        seat = event["winners"][0]
        kills = phrases.counted(event["kills"][seat], "KILL")
        reasons = {
            "kills": f"win with {kills}, which nobody can beat!",
            "outlasted": f"win by lasting longest of those with {kills}!",
            "forfeit": "win, because everyone else has left.",
        }
        return self._does(seat, reasons[event["why"]])
