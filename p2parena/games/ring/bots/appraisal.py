"""What the default bot thinks things are worth, roughly in mana."""

from collections import defaultdict
from functools import cache
from heapq import heappop, heappush

from p2parena.engine import Record
from p2parena.games.ring.rules.model.cards import ATTACK_DIE, MAX_DICE, POISONS, Attack, Card, Ruleset
from p2parena.games.ring.rules.model.geometry import Ring
from p2parena.games.ring.types import Zone

_CONDITIONS = {
    "burn": 2,
    "rot": 2.5,
    "weak": 1.5,
    "cripple": 1,
    "daze": 1.2,
    "stun": 3,
    "sleep": 0,
    "corrode": 1.5,
}
_TRAITS = {
    "armor": 2.6, "melee": 2.6, "ranged": 3, "aegis": 4.5, "regenerate": 2.4, "wither": -3.6, "flying": 3.5,
    "fast": 2, "slow": -3, "restrained": -5, "finite_life": -1, "tough": 0.7, "lightning": -0.5,
}  # fmt: skip
_KILLING_A_MAGE = 25


@cache
def mean_damage(dice: int, armor: int) -> float:
    chances = {0: 1.0}
    for _ in range(dice):
        rolled: dict[int, float] = defaultdict(float)
        for total, chance in chances.items():
            for normal, _ in ATTACK_DIE:
                rolled[total + normal] += chance / len(ATTACK_DIE)
        chances = rolled
    return dice / 2 + sum(max(0, total - armor) * chance for total, chance in chances.items())


def life_left(piece: Record) -> int:
    return max(1, int(piece["life"] - piece["damage"]))


class Appraisal:
    def __init__(self, ruleset: Ruleset, view: Record, ring: Ring) -> None:
        self.ruleset, self.ring, self.round = ruleset, ring, int(view["round"])
        self.seat: int = view["seat"]
        self.player: Record = view["players"][self.seat]
        in_play = (self.seat, *self.player["neighbours"])
        self.pieces: dict[int, Record] = {
            each["id"]: each for each in view["pieces"] if each["seat"] in in_play
        }
        self.borne: dict[int | None, list[Record]] = defaultdict(list)
        for piece in self.pieces.values():
            self.borne[piece["host"]].append(piece)
        self.creatures = [each for each in self.pieces.values() if each["type"] in ("creature", "mage")]
        self.foes = [each for each in self.creatures if each["seat"] != self.seat]
        self.mage = self.pieces[self.seat]
        troops = [each for each in self.creatures if each["seat"] == self.seat]
        self.quarry = min(
            (each for each in self.foes if each["type"] == "mage"),
            key=lambda mage: (
                life_left(mage) + 3 * sum(self.apart(mage, each) for each in troops) / len(troops)
            ),
        )
        """The enemy mage that all its creatures go for."""
        self._solid = [{w["zone"], w["beyond"]} for w in self.borne[None] if "passage" in w.get("blocks", ())]
        self._walks: dict[Zone, dict[Zone, int]] = {}
        self.positions: dict[tuple[int, Zone], float] = {}
        self.danger = min(self.apart(self.mage, foe) for foe in self.foes)

    def apart(self, piece: Record, other: Record) -> int:
        return self.ring.distance(piece["zone"], other["zone"])

    def walk(self, origin: Zone, goal: Zone) -> int:
        """The distance on foot, counting a solid wall as the time that it takes to break it down."""
        if not self._solid:
            return self.ring.distance(origin, goal)
        if goal not in self._walks:
            costs = self._walks[goal] = {}
            frontier = [(0, goal)]
            while frontier:
                cost, zone = heappop(frontier)
                if zone not in costs:
                    costs[zone] = cost
                    for beyond in self.ring.adjacent(zone):
                        heappush(frontier, (cost + 1 + 3 * ({zone, beyond} in self._solid), beyond))
        return self._walks[goal][origin]

    def card(self, piece: Record) -> Card:
        return (self.ruleset.mages if piece["type"] == "mage" else self.ruleset.cards)[piece["card"]]

    def cards_on(self, piece: Record) -> list[Card]:
        return [
            self.card(piece),
            *(self.card(each) for each in self.borne[piece["id"]] if not each["face_down"]),
        ]

    def trait(self, piece: Record, name: str) -> int:
        return sum(card.traits.get(name, 0) for card in self.cards_on(piece))

    def _side(self, piece: Record) -> int:
        return 1 if piece["seat"] == self.seat else -1

    def damage(self, target: Record, amount: float) -> float:
        """Negative for the bot's own pieces."""
        left = life_left(target)
        finishing = min(1.0, max(0.0, (amount - left + 2) / 3))
        if target["type"] == "mage":
            worth = amount * (1.4 if target is self.quarry else 1.25) + _KILLING_A_MAGE * finishing
        else:
            cost = self.card(target).cost
            share = 0.28 if target["type"] == "creature" else 0.1 if target["beyond"] else 0.12
            worth = share * cost * (min(amount, left) / target["life"] + 0.5 * finishing)
        return -self._side(target) * worth

    def condition(self, target: Record, name: str) -> float:
        if target["type"] == "conjuration" or (
            name in (*POISONS, "sleep") and self.trait(target, "nonliving")
        ):
            return 0
        worth = 0.5 * self.card(target).cost if name == "sleep" else _CONDITIONS[name]
        return 0 if name == "sleep" and name in target["conditions"] else -self._side(target) * worth

    def blow(self, attack: Attack, target: Record, bonus: int = 0) -> float:
        dice = max(1, attack.dice + bonus + self.trait(target, attack.type) - self.trait(target, "aegis"))
        armor = 99 if self.trait(target, "resilient") else max(0, target["armor"] - attack.piercing)
        worth = self.damage(target, mean_damage(min(dice, MAX_DICE), armor) * attack.strikes)
        for name, rolls in attack.on.items():
            worth += sum(self.condition(target, name) * (13 - roll) / 12 for roll in rolls)
        return worth

    def _healing(self, target: Record, dice: int) -> float:
        if self.trait(target, "nonliving") or self.trait(target, "finite_life"):
            return 0
        urgent = target["type"] == "mage" and life_left(target) < 15
        return self._side(target) * min(dice, int(target["damage"])) * (1 if urgent else 0.5)

    def _effect(self, card: Card, target: Record) -> float:
        effect = card.effect
        worth = self._healing(target, effect.get("heal", 0))
        if "damage" in effect:
            worth += self.damage(target, effect["damage"])
        if "inflict" in effect:
            worth += self.condition(target, effect["inflict"])
        if effect.get("cleanse"):
            worth -= sum(self.condition(target, name) * count for name, count in target["conditions"].items())
        if effect.get("rouse") and not target["active"] and any(not self.apart(target, f) for f in self.foes):
            worth += self._side(target) * 0.4 * self.card(target).cost
        return worth - self._side(target) * 0.7 * min(effect.get("drain", 0), int(target["mana"]))

    def _relocation(self, target: Record, to: Zone | None) -> float:
        """Slamming an enemy into the edge, or taking a creature to or from the bot's own."""
        if to is None:
            return self.damage(target, mean_damage(3, target["armor"]))
        if target["seat"] == self.seat:
            nearer = self.apart(target, self.quarry) - self.ring.distance(to, self.quarry["zone"])
            return 0 if target is self.mage else 0.12 * nearer * self.card(target).cost
        if target["type"] != "mage":
            return (self.ring.distance(to, self.mage["zone"]) - self.apart(target, self.mage)) * 0.8
        waiting = [each for each in self.creatures if each["seat"] == self.seat and each["active"]]
        return 1.5 * sum((each["zone"] == to) - (each["zone"] == target["zone"]) for each in waiting)

    def _income(self, card: Card) -> float:
        return card.traits.get("channeling", 0) * max(0.0, 9.5 - 1.5 * self.round)

    def attachment(self, card: Card, host: Record) -> float:
        """What an enchantment or equipment is worth while it lies on this host."""
        engaged = min(
            (self.apart(host, each) for each in self.creatures if each["seat"] != host["seat"]), default=9
        )
        if card.trigger:
            wanted = host["type"] == "mage" and (host is self.mage) != (card.trigger == "casts")
            return (card.cost + 2) * 0.9 if wanted and engaged <= 2 else 0
        worth = sum(_TRAITS.get(name, 0) * amount for name, amount in card.traits.items())
        worth += 5 * ("defense" in card.traits) + 5 * bool(card.barrier)
        worth += max((2.2 * attack.dice for attack in card.attacks), default=0)
        if card.traits.get("armor", 0) < 0 and not host["armor"]:
            worth /= 4
        if host["type"] != "mage":
            worth *= min(1.1, life_left(host) / 10)
        elif "melee" in card.traits and engaged > 1:
            worth /= 2
        return self._side(host) * (worth * (1 if engaged <= 3 else 0.6) + self._income(card))

    def _in_zone(self, card: Card, zone: Zone) -> float:
        present = [each for each in self.creatures if each["zone"] == zone]
        if card.attack and card.type == "attack":
            return sum(self.blow(card.attack, each) for each in present)
        if card.type == "incantation":
            return sum(self._effect(card, each) for each in present)
        if card.type == "creature":
            return 2 + card.cost * 0.95
        if any(each["zone"] == zone and each["card"] == card.id for each in self.borne[None]):
            return 0
        nearest = min(self.ring.distance(zone, foe["zone"]) for foe in self.foes)
        if card.trigger:
            on_the_way = self.ring.distance(zone, self.mage["zone"]) + nearest <= self.danger
            return (card.cost + 2) * (0.95 if on_the_way else 0.3) if 1 <= nearest <= 2 else 0
        friends: int = sum(each["seat"] == self.seat for each in present)
        worth = 1.8 * friends * bool(card.aura) * (nearest <= 1) + 2.2 * (len(present) - friends) * bool(
            card.blight
        )
        income = self._income(card) + 3 * card.spawnpoint * (self.round <= 2)
        return worth + income + 0.01 * nearest * bool(income)

    def _wall(self, card: Card, zone: Zone, beyond: Zone) -> float:
        """A wall is worth having between the mage and walkers next door, if no friend must cross it."""
        if self.mage["zone"] not in (zone, beyond):
            return 0
        far = beyond if zone == self.mage["zone"] else zone
        coming: int = sum(foe["zone"] == far and not foe["flying"] for foe in self.foes)
        stopping = card.barrier is not None or "blocks_passage" in card.traits
        return coming * (2.2 if stopping else 0.8) - 2 * bool(far == self.quarry["zone"])

    def spell(self, card: Card, aim: Record) -> float:
        """`aim` holds the keys of a casting move that say where it goes."""
        if "beyond" in aim:
            return self._wall(card, aim["zone"], aim["beyond"])
        if "zone" in aim:
            return self._in_zone(card, aim["zone"])
        if "target" not in aim:
            return sum(self._effect(card, foe) for foe in self.foes)
        target = self.pieces[aim["target"]]
        if card.attack:
            return self.blow(card.attack, target, self.trait(self.mage, "ranged"))
        if card.effect.get("destroy"):
            return -self._side(target) * (3 if target["face_down"] else 1 + self.card(target).cost)
        if card.type == "incantation":
            return self._effect(card, target) + (self._relocation(target, aim["to"]) if "to" in aim else 0)
        borne = self.borne[target["id"]]
        if any(each["card"] == card.id for each in borne):
            return 0
        if (
            card.slot
            and card.slot != "ring"
            and any(each.slot == card.slot for each in self.cards_on(target))
        ):
            return 0
        return self.attachment(card, target)
