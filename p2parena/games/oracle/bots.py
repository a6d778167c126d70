"""The default bot. It weighs every option in points of life, from its own view alone."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import comb
from random import Random
from typing import NamedTuple

from p2parena.engine import Bot, Handle, Prompt, Record, Setup
from p2parena.games.oracle.cards import ELEMENT, HAND_SIZE, STANDARD_FACES, VALUE
from p2parena.games.oracle.ruleset import Ruleset

_WORTH = {"damage": 1, "reflect": 0.9, "heal": 0.8, "shield": 0.8, "burn": 0.6, "steal": 1, "discard": 0.4}
_MINOR_WORTH = 0.35
"""Of a point of any other effect."""
_KILL = 30
_CARD = 0.35
"""What spending a card costs while the deck is in no danger."""
_TEMPO = 1.4
"""How much an attack counts against an acquisition, which only puts it off by a turn."""


def _worth(effects: Mapping[str, int]) -> float:
    return sum(_WORTH.get(name, _MINOR_WORTH) * amount for name, amount in effects.items())


@cache
def _hit_chance(kind: str, value: int) -> float:
    """Roughly, the chance that five unknown cards hold no block."""
    match kind:
        case "solo":
            return max(comb(4 * (value - 1), HAND_SIZE) / comb(len(STANDARD_FACES), HAND_SIZE), 0.05)
        case "twins":
            return 0.92 ** (10 - value)
        case "surge":
            return 1 - 0.33 * (1 - comb(value - 1, 3) / comb(9, 3))
    return 0.97


class _Blow(NamedTuple):
    """One combination, whoever its target."""

    cards: frozenset[Handle]
    chance: float
    damage: int
    pierce: int
    gain: float
    options: dict[int, int]
    """Indices by target."""


class _Plan(NamedTuple):
    """Blows that share no card."""

    blows: tuple[_Blow, ...] = ()
    cards: frozenset[Handle] = frozenset()
    gain: float = 0
    reach: int = 0
    """The most damage that it can deal."""


def _plans(blows: Sequence[_Blow]) -> list[_Plan]:
    plans = [_Plan()]
    for blow in blows:
        most = max(blow.damage, blow.pierce)
        plans += [
            _Plan((*earlier, blow), used | blow.cards, gain + blow.gain, reach + most)
            for earlier, used, gain, reach in plans
            if used.isdisjoint(blow.cards)
        ]
    return plans[1:]


def _kill_chance(plan: Sequence[_Blow], needed: int) -> float:
    if needed <= 0:
        return 1
    if sum(max(blow.damage, blow.pierce) for blow in plan) < needed:
        return 0
    blow, rest = plan[0], plan[1:]
    hit, blocked = _kill_chance(rest, needed - blow.damage), _kill_chance(rest, needed - blow.pierce)
    return blow.chance * hit + (1 - blow.chance) * blocked


class _Decision:
    """One prompt, thought through."""

    def __init__(self, ruleset: Ruleset, prompt: Prompt, rng: Random) -> None:
        self.ruleset = ruleset
        self.rng = rng
        self.view = prompt.view
        self.me = self.view["players"][prompt.seat]
        self.faces = {card["handle"]: card["face"] for card in self.me["hand"] + self.me["bar"]}
        self.promise = {card: self._promise(card) for card in self.faces}
        self.moves: dict[str, dict[int, Record]] = {}
        for index, option in enumerate(prompt.options):
            self.moves.setdefault(option.move["do"], {})[index] = option.move
        self.new_decks = min(self.me["oinks"].values()) // ruleset.deck_out_cost
        self.supply: int = self.me["deck"] + self.new_decks * (len(STANDARD_FACES) - HAND_SIZE)

    def offered(self, do: str) -> dict[int, Record]:
        return self.moves.get(do, {})

    def cost(self, cards: int) -> float:
        """Of drawing this many cards, which rises as the last deck runs out."""
        if cards > self.supply:
            return _KILL / 2
        return cards * _CARD * (1 + 8 / (self.supply + 2))

    def _promise(self, card: Handle) -> float:
        """How much a card is worth keeping, for its spell and for the combinations that it is near."""
        face = self.faces[card]
        others = [other for handle, other in self.faces.items() if handle != card]
        twins = sum(VALUE[other] == VALUE[face] for other in others)
        kin = sum(ELEMENT[other] == ELEMENT[face] for other in others)
        spell = self.ruleset.spells.get(face)
        magic = max(_worth(spell.attack), _worth(spell.block)) / 2 if spell else 0
        return 0.6 * twins + 0.3 * kin + 0.04 * VALUE[face] + magic

    def defend(self) -> int:
        attack = self.view["attack"]
        lethal = attack["damage"] >= self.me["life"] + self.me["shield"]
        saved = _KILL if lethal else attack["damage"] * (1 + 3 / self.me["life"])
        for card in attack["cards"]:
            if spell := self.ruleset.spells.get(card["face"]):
                saved += _worth(spell.attack) - spell.attack.get("damage", 0)
        scores = dict.fromkeys(self.offered("take"), 0.0)
        for index, move in self.offered("block").items():
            spells = [self.ruleset.spells.get(self.faces[card]) for card in move["cards"]]
            magic = sum(_worth(spell.block) for spell in spells if spell)
            scores[index] = saved + magic + self._riddance(move["cards"])
        for index, move in self.offered("throw").items():
            scores[index] = self._riddance(move["cards"])
        return _best(scores)

    def _riddance(self, cards: Sequence[Handle]) -> float:
        """The gain from swapping these cards for new ones."""
        return sum(0.7 - self.promise[card] for card in cards) - self.cost(len(cards))

    def take_turn(self, acquires: bool) -> int:
        for index in self.offered("fetch"):
            if self.ruleset.spells[self.me["bottom"][-1]].attack and self.supply > 1:
                return index
        scores = dict.fromkeys(self.offered("end"), 0.0)
        for index, move in self.offered("discard").items():
            scores[index] = self._riddance(move["cards"])
        for index, move in self.offered("charge").items():
            scores[index] = self._charge(move["card"])
        scores.update(self._attack(scores))
        if acquires:
            scores.update((index, self._acquisition(move)) for index, move in self.offered("acquire").items())
        return _best(scores)

    def _charge(self, card: Handle) -> float:
        spell = self.ruleset.spells.get(self.faces[card])
        if spell and spell.block:
            return -1 - self.cost(1)
        drawn = HAND_SIZE - len(self.me["hand"])
        return 0.6 + 0.1 * self.promise[card] - (self.cost(drawn + 1) - self.cost(drawn))

    def _acquisition(self, move: Record) -> float:
        spell = self.ruleset.spells[move["face"]]
        worth = _worth(spell.attack) if spell.attack else 0.6 * _worth(spell.block)
        if move["price"] == "free":
            return (worth + 0.5) / _TEMPO
        oinks = self.me["oinks"][ELEMENT[move["face"]]]
        if (oinks - 1) // self.ruleset.deck_out_cost < self.new_decks:
            return -_KILL / 4
        return worth / _TEMPO

    def _blows(self) -> list[_Blow]:
        blows: dict[tuple[str, frozenset[Handle]], _Blow] = {}
        for index, move in self.offered("attack").items():
            key = move["kind"], frozenset(move["cards"])
            if key not in blows:
                blows[key] = self._blow(move)
            blows[key].options[move["target"]] = index
        return list(blows.values())

    def _blow(self, move: Record) -> _Blow:
        chance = _hit_chance(move["kind"], move["value"])
        damage, pierce, magic, lost = self.ruleset.damage[move["kind"]], 0, 0.0, 0.0
        for card in move["cards"]:
            if spell := self.ruleset.spells.get(self.faces[card]):
                damage += spell.attack.get("damage", 0)
                pierce += spell.attack.get("pierce", 0)
                magic += _worth({k: n for k, n in spell.attack.items() if k not in ("damage", "pierce")})
                lost += 0.45 * max(_worth(spell.attack), _worth(spell.block))
        # A block is not all loss: it costs the foe cards too.
        gain = chance * (damage + magic) + (1 - chance) * (pierce + _CARD * len(move["cards"])) - lost
        return _Blow(frozenset(move["cards"]), chance, damage, pierce, gain, {})

    def _attack(self, others: Mapping[int, float]) -> dict[int, float]:
        """The first blow of the best plan, with that plan's score."""
        blows = self._blows()
        if not blows:
            return {}
        health = {
            seat: self.view["players"][seat]["life"] + self.view["players"][seat]["shield"]
            for seat in blows[0].options
        }
        target = min(health, key=lambda seat: (health[seat], self.rng.random()))
        drawn = HAND_SIZE - len(self.me["hand"])
        hand = frozenset(card["handle"] for card in self.me["hand"])
        costs = [self.cost(drawn + spent) - self.cost(drawn) for spent in range(HAND_SIZE + 1)]
        scores = {}
        plans = _plans(blows)
        for number, plan in enumerate(plans):
            spent = len(plan.cards & hand)
            scores[number] = plan.gain - costs[spent] - (len(plan.cards) - spent) * _CARD
            if plan.reach >= health[target]:
                scores[number] += _KILL * _kill_chance(plan.blows, health[target])
        best = _best(scores)
        # Weak blows go first, to draw out the cards that could block the strong ones.
        first = min(plans[best].blows, key=lambda blow: blow.damage)
        charge = max((others[index] for index in self.offered("charge")), default=0)
        return {first.options[target]: scores[best] + max(charge, 0)}


def _best(scores: Mapping[int, float]) -> int:
    return max(scores, key=scores.__getitem__)


def _bot(setup: Setup, rng: Random, *, acquires: bool) -> Bot:
    ruleset = Ruleset.of(setup.ruleset)

    def choose(prompt: Prompt) -> int:
        if len(prompt.options) == 1:
            return 0
        decision = _Decision(ruleset, prompt, rng)
        return decision.defend() if prompt.topic == "defend" else decision.take_turn(acquires)

    return choose


def default_bot(setup: Setup, rng: Random) -> Bot:
    return _bot(setup, rng, acquires=True)


def fighter_bot(setup: Setup, rng: Random) -> Bot:
    """The default bot, but it never acquires. It measures whether the oracle is worth using."""
    return _bot(setup, rng, acquires=False)
