"""What the default bot thinks things are worth, roughly in mana."""

from collections import defaultdict
from functools import cache
from heapq import heappop, heappush

from p2parena.games.ring.rules.model.cards import ATTACK_DIE, MAX_DICE, POISONS, Attack, Card, Ruleset
from p2parena.games.ring.rules.model.geometry import Ring
from p2parena.games.ring.types import Condition, Piece, View, Zone
from p2parena.games.ring.types.moves import Aim

_CONDITION_WORTH: dict[Condition, float] = {
    "burn": 2,
    "rot": 2.5,
    "weak": 1.5,
    "cripple": 1,
    "daze": 1.2,
    "stun": 3,
    "sleep": 0,
    "corrode": 1.5,
}
_TRAIT_WORTH = {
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


def life_left(piece: Piece) -> int:
    return max(1, piece["life"] - piece["damage"])


class Appraisal:
    """What pieces, blows and spells are worth to one seat, in one view. It is made anew for each question.

    It holds only the pieces of that seat and its neighbours. A worth is negative if it helps an enemy.
    """

    def __init__(self, ruleset: Ruleset, view: View, ring: Ring) -> None:
        self.ruleset, self.ring, self.round = ruleset, ring, view["round"]
        assert view["seat"] is not None, "a bot has a seat"
        self.seat = view["seat"]
        self.player = view["players"][self.seat]
        in_play = (self.seat, *self.player["neighbours"])
        self.pieces: dict[int, Piece] = {
            each["id"]: each for each in view["pieces"] if each["seat"] in in_play
        }
        self.by_host: dict[int | None, list[Piece]] = defaultdict(list)
        """Attached pieces, by their host's id. All others are under None."""
        for piece in self.pieces.values():
            self.by_host[piece["host"]].append(piece)
        self.creatures = [each for each in self.pieces.values() if each["type"] in ("creature", "mage")]
        self.foes = [each for each in self.creatures if each["seat"] != self.seat]
        self.mage = self.pieces[self.seat]
        troops = [each for each in self.creatures if each["seat"] == self.seat]
        self.target_mage = min(
            (each for each in self.foes if each["type"] == "mage"),
            key=lambda mage: (
                life_left(mage) + 3 * sum(self.apart(mage, each) for each in troops) / len(troops)
            ),
        )
        """The enemy mage that all its creatures go for."""
        self._solid_walls = [
            {wall["zone"], wall["beyond"]}
            for wall in self.by_host[None]
            if wall["beyond"] and "passage" in wall["blocks"]
        ]
        self._walks: dict[Zone, dict[Zone, int]] = {}
        self.positions: dict[tuple[int, Zone], float] = {}
        self.nearest_foe_distance = min(self.apart(self.mage, foe) for foe in self.foes)

    def apart(self, piece: Piece, other: Piece) -> int:
        return self.ring.distance(piece["zone"], other["zone"])

    def walk(self, origin: Zone, goal: Zone) -> int:
        """The distance on foot, counting a solid wall as the time that it takes to break it down."""
        if not self._solid_walls:
            return self.ring.distance(origin, goal)
        if goal not in self._walks:
            costs = self._walks[goal] = {}
            frontier = [(0, goal)]
            while frontier:
                cost, zone = heappop(frontier)
                if zone not in costs:
                    costs[zone] = cost
                    for beyond in self.ring.adjacent(zone):
                        step = 4 if {zone, beyond} in self._solid_walls else 1
                        heappush(frontier, (cost + step, beyond))
        return self._walks[goal][origin]

    def card(self, piece: Piece) -> Card:
        assert piece["card"] is not None, "the bot cannot see this card"
        cards = self.ruleset.mages if piece["type"] == "mage" else self.ruleset.cards
        return cards[piece["card"]]

    def cards_on(self, piece: Piece) -> list[Card]:
        return [
            self.card(piece),
            *(self.card(each) for each in self.by_host[piece["id"]] if not each["face_down"]),
        ]

    def trait(self, piece: Piece, name: str) -> int:
        return sum(card.traits.get(name, 0) for card in self.cards_on(piece))

    def _side(self, piece: Piece) -> int:
        return 1 if piece["seat"] == self.seat else -1

    def damage(self, target: Piece, amount: float) -> float:
        """Negative for the bot's own pieces."""
        left = life_left(target)
        finishing = min(1.0, max(0.0, (amount - left + 2) / 3))
        if target["type"] == "mage":
            worth = amount * (1.4 if target is self.target_mage else 1.25) + _KILLING_A_MAGE * finishing
        else:
            cost = self.card(target).cost
            if target["type"] == "creature":
                share = 0.28
            elif target["beyond"]:
                share = 0.1
            else:
                share = 0.12
            worth = share * cost * (min(amount, left) / target["life"] + 0.5 * finishing)
        return -self._side(target) * worth

    def condition(self, target: Piece, name: Condition) -> float:
        if target["type"] == "conjuration" or (
            name in (*POISONS, "sleep") and self.trait(target, "nonliving")
        ):
            return 0
        if name == "sleep" and name in target["conditions"]:
            return 0
        worth = 0.5 * self.card(target).cost if name == "sleep" else _CONDITION_WORTH[name]
        return -self._side(target) * worth

    def blow(self, attack: Attack, target: Piece, bonus: int = 0) -> float:
        dice = max(1, attack.dice + bonus + self.trait(target, attack.type) - self.trait(target, "aegis"))
        armor = 99 if self.trait(target, "resilient") else max(0, target["armor"] - attack.piercing)
        worth = self.damage(target, mean_damage(min(dice, MAX_DICE), armor) * attack.strikes)
        for name, rolls in attack.on.items():
            worth += sum(self.condition(target, name) * (13 - roll) / 12 for roll in rolls)
        return worth

    def _healing(self, target: Piece, dice: int) -> float:
        if self.trait(target, "nonliving") or self.trait(target, "finite_life"):
            return 0
        urgent = target["type"] == "mage" and life_left(target) < 15
        return self._side(target) * min(dice, target["damage"]) * (1 if urgent else 0.5)

    def _effect(self, card: Card, target: Piece) -> float:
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
        return worth - self._side(target) * 0.7 * min(effect.get("drain", 0), target["mana"])

    def _relocation(self, target: Piece, to: Zone | None) -> float:
        """Slamming an enemy into the edge, or taking a creature to or from the bot's own."""
        if to is None:
            return self.damage(target, mean_damage(3, target["armor"]))
        if target["seat"] == self.seat:
            nearer = self.apart(target, self.target_mage) - self.ring.distance(to, self.target_mage["zone"])
            return 0 if target is self.mage else 0.12 * nearer * self.card(target).cost
        if target["type"] != "mage":
            return (self.ring.distance(to, self.mage["zone"]) - self.apart(target, self.mage)) * 0.8
        waiting = [each for each in self.creatures if each["seat"] == self.seat and each["active"]]
        zones = [each["zone"] for each in waiting]
        return 1.5 * (zones.count(to) - zones.count(target["zone"]))

    def _income(self, card: Card) -> float:
        return card.traits.get("channeling", 0) * max(0.0, 9.5 - 1.5 * self.round)

    def attachment(self, card: Card, host: Piece) -> float:
        """What an enchantment or equipment is worth while it lies on this host."""
        nearest_enemy = min(
            (self.apart(host, each) for each in self.creatures if each["seat"] != host["seat"]), default=9
        )
        if card.trigger:
            # A card that counters its bearer's spell belongs on an enemy mage, and the others on the bot's.
            for_an_enemy = card.trigger == "casts"
            wanted = host["type"] == "mage" and (host is not self.mage) == for_an_enemy
            return (card.cost + 2) * 0.9 if wanted and nearest_enemy <= 2 else 0
        worth = sum(_TRAIT_WORTH.get(name, 0) * amount for name, amount in card.traits.items())
        protection = 5 if "defense" in card.traits else 0
        if card.barrier:
            protection += 5
        worth += protection
        worth += max((2.2 * attack.dice for attack in card.attacks), default=0)
        if card.traits.get("armor", 0) < 0 and not host["armor"]:
            worth /= 4
        if host["type"] != "mage":
            worth *= min(1.1, life_left(host) / 10)
        elif "melee" in card.traits and nearest_enemy > 1:
            worth /= 2
        return self._side(host) * (worth * (1 if nearest_enemy <= 3 else 0.6) + self._income(card))

    def _in_zone(self, card: Card, zone: Zone) -> float:
        present = [each for each in self.creatures if each["zone"] == zone]
        if card.attack and card.type == "attack":
            return sum(self.blow(card.attack, each) for each in present)
        if card.type == "incantation":
            return sum(self._effect(card, each) for each in present)
        if card.type == "creature":
            return 2 + card.cost * 0.95
        if any(each["zone"] == zone and each["card"] == card.id for each in self.by_host[None]):
            return 0
        nearest = min(self.ring.distance(zone, foe["zone"]) for foe in self.foes)
        if card.trigger:
            on_the_way = self.ring.distance(zone, self.mage["zone"]) + nearest <= self.nearest_foe_distance
            return (card.cost + 2) * (0.95 if on_the_way else 0.3) if 1 <= nearest <= 2 else 0
        friends = sum(each["seat"] == self.seat for each in present)
        worth = 0.0
        if card.aura and nearest <= 1:
            worth += 1.8 * friends
        if card.blight:
            worth += 2.2 * (len(present) - friends)
        income = self._income(card)
        if card.spawnpoint and self.round <= 2:
            income += 3
        if not income:
            return worth
        # A source of mana is a little safer far from the enemy.
        return worth + income + 0.01 * nearest

    def _wall(self, card: Card, zone: Zone, beyond: Zone) -> float:
        """A wall is worth having between the mage and walkers next door, if no friend must cross it."""
        if self.mage["zone"] not in (zone, beyond):
            return 0
        far = beyond if zone == self.mage["zone"] else zone
        coming = sum(foe["zone"] == far and not foe["flying"] for foe in self.foes)
        stopping = card.barrier is not None or "blocks_passage" in card.traits
        worth = coming * (2.2 if stopping else 0.8)
        if far == self.target_mage["zone"]:
            worth -= 2
        return worth

    def spell(self, card: Card, aim: Aim) -> float:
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
        if any(each["card"] == card.id for each in self.by_host[target["id"]]):
            return 0
        if (
            card.slot
            and card.slot != "ring"
            and any(each.slot == card.slot for each in self.cards_on(target))
        ):
            return 0
        return self.attachment(card, target)
