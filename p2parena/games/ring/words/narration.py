"""Events in words."""

from collections.abc import Sequence

from p2parena.games.ring.rules.model.cards import Ruleset
from p2parena.games.ring.rules.model.naming import piece_name, player_name
from p2parena.games.ring.types import CastEvent, Condition, EndEvent, Event, Reference, StrikeEvent
from p2parena.games.ring.types.events import GoneReason, StrikeKind, Travel
from p2parena.games.ring.words import phrases

_SUFFERS: dict[Condition, str] = {
    "burn": "catches fire",
    "rot": "starts to rot",
    "weak": "is weakened",
    "cripple": "is crippled",
    "daze": "is dazed",
    "stun": "is stunned",
    "sleep": "falls asleep",
    "corrode": "loses 1 armor to corrosion",
}
_GONE: dict[GoneReason, str] = {
    "destroyed": "is destroyed",
    "replaced": "goes back to the spellbook",
    "unpaid": "is not paid for, and is lost",
    "doubled": "is lost, because one is there already",
}
_MOVES: dict[Travel, str] = {"walk": "moves", "push": "is pushed", "teleport": "is teleported"}
_BLOWS: dict[StrikeKind, str] = {
    "counterstrike": "{source} strikes back at {target}",
    "barrier": "{source} lashes back at {target}",
    "wall": "{target} runs into {source}",
    "trap": "{source} springs on {target}",
    "bash": "{source} slams {target} into a wall",
    "spell": "{name} hits {target}",
    "zone": "{name} hits {target}",
}


class _Narrator:
    """Tells events to one onlooker. It reads only the event, because the state may have moved on."""

    def __init__(self, ruleset: Ruleset, names: Sequence[str], viewer: int | None) -> None:
        self._ruleset, self._names, self._viewer = ruleset, names, viewer

    def _piece(self, ref: Reference | None) -> str:
        return piece_name(self._ruleset, self._names, ref, self._viewer) if ref else ""

    def _players(self, seats: Sequence[int]) -> str:
        return phrases.listed([player_name(self._names, seat) for seat in seats])

    def tell(self, event: Event) -> str:
        return self._about_the_table(event) or self._about_a_piece(event)

    def _about_the_table(self, event: Event) -> str:
        who = self._players([event["seat"]]) if "seat" in event else ""
        match event["kind"]:
            case "mage":
                return f"{who} is the {self._ruleset.mages[event['mage']].name}, in {event['zone']}."
            case "start":
                return f"The players on the {event['side']} side have the initiative."
            case "round":
                return f"Round {event['round']}. {self._initiative(event['initiative'])}"
            case "marker-lost":
                return f"An initiative marker reaches {who}'s empty seat and leaves the game."
            case "left-roll":
                return f"{who} left during the roll, so its dice count against them."
            case "pass":
                return f"{who} passes."
            case "again":
                return f"What {who} declared is no longer possible, so they choose again."
            case "out":
                how = "has left" if event["how"] == "left" else "is dead"
                if event["by"] is not None:
                    how += f", killed by {self._players([event['by']])}"
                return f"{who} {how}. All their cards leave the game."
            case "neighbours":
                return f"{self._players(event['seats'])} are no longer immune to each other."
            case "shrink":
                columns = phrases.listed([str(column) for column in event["columns"]])
                plural = "s" if len(event["columns"]) > 1 else ""
                return f"The ring shrinks round {who}, losing column{plural} {columns}."
            case "audit" if event["outcome"] == "passed":
                return f"{who} opens their spellbook, and all was in order."
            case "audit":
                return f"{who} {event['outcome']} the audit and can hold no title: {event['reason']}."
            case "end":
                return self._end(event)
        return ""

    def _end(self, event: EndEvent) -> str:
        titles = event["titles"]
        holders = {
            "First kill": titles["first_kill"],
            "Most kills": titles["most_kills"],
            "Last alive": titles["last_alive"],
        }
        line = " ".join(f"{title}: {self._players(seats) or 'nobody'}." for title, seats in holders.items())
        return f"The round limit is reached. {line}" if event["how"] == "limit" else line

    def _initiative(self, holders: list[int]) -> str:
        if not holders:
            return "No initiative marker is left."
        if self._viewer in holders:
            return "You have the initiative."
        return f"Initiative: {self._players(holders)}." if len(holders) <= 4 else ""

    def _about_a_piece(self, event: Event) -> str:
        source = self._piece(event["source"]) if "source" in event else ""
        target = self._piece(event["target"]) if "target" in event else ""
        match event["kind"]:
            case "channel" if event["source"]["id"] == self._viewer:
                return f"You channel {event['amount']} mana, and have {event['mana']}."
            case "upkeep":
                return f"{source} costs {event['cost']} mana to keep."
            case "activate" if event["idle"]:
                return f"{source} does nothing."
            case "move":
                return f"{target} {_MOVES[event['how']]} to {event['zone']}."
            case "stopped":
                return f"{source} is stopped short."
            case "guard":
                return f"{source} stands guard."
            case "cast":
                return self._cast(event, source, target)
            case "countered":
                return f"The spell of {source} is countered."
            case "reveal":
                card = self._ruleset.card(event["source"]["card"])
                assert card is not None, "a revealed card is face up"
                place = f"on {target}" if target else f"in {event['zone']}"
                return f"{self._players([event['source']['seat']])} reveals {card.name} {place}."
            case "dazed":
                outcome = "and misses" if event["missed"] else "but aims true"
                return f"{source} is dazed, {outcome} (rolled {event['roll']})."
            case "foiled":
                return f"{target} avoids the {event['name']} of {source}."
            case "defense":
                outcome = "dodges" if event["avoided"] else "fails to dodge"
                return f"{target} {outcome} {source} (rolled {event['roll']}, needed {event['needed']})."
            case "strike":
                return self._strike(event, source, target)
            case "damage":
                cause = spell.name if (spell := self._ruleset.card(event["cause"])) else event["cause"]
                return f"{target} takes {event['amount']} from {cause}, {event['left']} life left."
            case "heal":
                return f"{target} heals {event['amount']}, to {event['left']} life."
            case "condition":
                return f"{target} {_SUFFERS[event['condition']]}."
            case "recover":
                return f"{target} shakes off {phrases.listed(list(dict.fromkeys(event['conditions'])))}."
            case "drain":
                return f"{target} loses {event['amount']} mana."
            case "rouse":
                return f"{target} may act again."
            case "gone" if event["why"] in _GONE:
                return f"{target} {_GONE[event['why']]}."
        return ""

    def _cast(self, event: CastEvent, source: str, target: str) -> str:
        card = self._ruleset.card(event["card"])
        if event["quickcast"]:
            verb = "quickcasts"
        elif card and card.type == "creature":
            verb = "summons"
        else:
            verb = "casts"
        place = ""
        if event["beyond"]:
            place = f" between {event['zone']} and {event['beyond']}"
        elif event["zone"]:
            place = f" in {event['zone']}"
        elif event["target"] and not (card and card.type == "equipment"):
            place = " on themselves" if event["target"] == event["source"] else f" on {target}"
        return f"{source} {verb} {card.name if card else 'a face-down enchantment'}{place}."

    def _strike(self, event: StrikeEvent, source: str, target: str) -> str:
        blow = _BLOWS.get(event["how"], "{source} hits {target} with {name}")
        lead = blow.format(source=source, target=target, name=event["name"])
        dice = " ".join(f"{critical}!" if critical else str(normal) for normal, critical in event["dice"])
        armor = f", armor {event['armor']}" if event["armor"] else ""
        return f"{lead} for {event['damage']} (dice {dice}{armor}), {event['left']} life left."


def narrate(event: Event, ruleset: Ruleset, names: Sequence[str], viewer: int | None) -> str:
    line = _Narrator(ruleset, names, viewer).tell(event).rstrip()
    return f"Y{line[1:]}" if line.startswith("your ") else line
