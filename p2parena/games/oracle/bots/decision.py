"""The default bot. It weighs every option in points of life, from its own view alone."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import cast

from p2parena.engine import Bot, Handle, Option, Prompt, Setup
from p2parena.games.oracle.bots.plans import Strike, all_plans, hit_chance, kill_chance
from p2parena.games.oracle.rules.cards import ELEMENT, HAND_SIZE, STANDARD_FACES, VALUE
from p2parena.games.oracle.rules.ruleset import Ruleset
from p2parena.games.oracle.types import (
    AcquireMove,
    AttackMove,
    BlockMove,
    Card,
    ChargeMove,
    Combination,
    DiscardMove,
    Effect,
    Move,
    ThrowMove,
    Topic,
    View,
)

_WORTH: dict[Effect, float] = {
    "damage": 1,
    "reflect": 0.9,
    "heal": 0.8,
    "shield": 0.8,
    "burn": 0.6,
    "steal": 1,
    "discard": 0.4,
}
"""Of a point of each effect, in points of life."""
_MINOR_WORTH = 0.35
"""Of a point of any other effect."""
_KILL = 30
_CARD = 0.35
"""What spending a card costs while the deck is in no danger."""
_TEMPO = 1.4
"""How much an attack counts against an acquisition, which only puts it off by a turn."""


def _worth(effects: Mapping[Effect, int]) -> float:
    return sum(_WORTH.get(name, _MINOR_WORTH) * amount for name, amount in effects.items())


def _worth_beside_damage(effects: Mapping[Effect, int]) -> float:
    return _worth({name: amount for name, amount in effects.items() if name not in ("damage", "pierce")})


def _faces(cards: Iterable[Card]) -> dict[Handle, str]:
    """The faces that can be seen, which are all of one's own cards and of an attack's."""
    return {card["handle"]: card["face"] for card in cards if card["face"] is not None}


class _Moves:
    """A prompt's moves, sorted by kind. Each is kept under the index of its option."""

    def __init__(self, options: Iterable[Option]) -> None:
        self.attack: dict[int, AttackMove] = {}
        self.discard: dict[int, DiscardMove] = {}
        self.throw: dict[int, ThrowMove] = {}
        self.charge: dict[int, ChargeMove] = {}
        self.acquire: dict[int, AcquireMove] = {}
        self.block: dict[int, BlockMove] = {}
        self.fetch: int | None = None
        self.do_nothing: list[int] = []
        """Ending the turn or taking the damage, if that is allowed."""
        moves = cast("list[Move]", [option.move for option in options])
        for index, move in enumerate(moves):
            match move["do"]:
                case "attack":
                    self.attack[index] = move
                case "discard":
                    self.discard[index] = move
                case "throw":
                    self.throw[index] = move
                case "charge":
                    self.charge[index] = move
                case "acquire":
                    self.acquire[index] = move
                case "block":
                    self.block[index] = move
                case "fetch":
                    self.fetch = index
                case "end" | "take":
                    self.do_nothing.append(index)


class _Decision:
    """One prompt, thought through. `defend` and `take_turn` return the index of the best option."""

    def __init__(self, ruleset: Ruleset, prompt: Prompt, rng: Random) -> None:
        assert prompt.seat is not None
        self.ruleset = ruleset
        self.rng = rng
        self.view = cast(View, prompt.view)
        self.me = self.view["players"][prompt.seat]
        self.faces = _faces(self.me["hand"] + self.me["bar"])
        self.keep_worth = {card: self._keep_worth(card) for card in self.faces}
        self.moves = _Moves(prompt.options)
        self.new_decks = min(self.me["oinks"].values()) // ruleset.deck_out_cost
        """How many more decks the Oinks can pay for."""
        self.supply = self.me["deck"] + self.new_decks * (len(STANDARD_FACES) - HAND_SIZE)
        """How many more cards can be drawn, from this deck and those."""

    def cost(self, cards: int) -> float:
        """Of drawing this many cards, which rises as the last deck runs out."""
        if cards > self.supply:
            return _KILL / 2
        return cards * _CARD * (1 + 8 / (self.supply + 2))

    def _keep_worth(self, card: Handle) -> float:
        """How much a card is worth keeping, for its spell and for the combinations that it is near."""
        face = self.faces[card]
        others = [other for handle, other in self.faces.items() if handle != card]
        same_value = sum(1 for other in others if VALUE[other] == VALUE[face])
        same_element = sum(1 for other in others if ELEMENT[other] == ELEMENT[face])
        spell = self.ruleset.spells.get(face)
        spell_worth = max(_worth(spell.attack), _worth(spell.block)) / 2 if spell else 0
        return 0.6 * same_value + 0.3 * same_element + 0.04 * VALUE[face] + spell_worth

    def defend(self) -> int:
        attack = self.view["attack"]
        assert attack is not None
        lethal = attack["damage"] >= self.me["life"] + self.me["shield"]
        saved = _KILL if lethal else attack["damage"] * (1 + 3 / self.me["life"])
        for face in _faces(attack["cards"]).values():
            if spell := self.ruleset.spells.get(face):
                saved += _worth(spell.attack) - spell.attack.get("damage", 0)
        scores = dict.fromkeys(self.moves.do_nothing, 0.0)
        for index, move in self.moves.block.items():
            spells = [self.ruleset.spells.get(self.faces[card]) for card in move["cards"]]
            spell_worth = sum(_worth(spell.block) for spell in spells if spell)
            scores[index] = saved + spell_worth + self._swap_gain(move["cards"])
        for index, throw in self.moves.throw.items():
            scores[index] = self._swap_gain(throw["cards"])
        return _best(scores)

    def _swap_gain(self, cards: Sequence[Handle]) -> float:
        """The gain from swapping these cards for new ones."""
        return sum(0.7 - self.keep_worth[card] for card in cards) - self.cost(len(cards))

    def take_turn(self, acquires: bool) -> int:
        if self.moves.fetch is not None:
            under_deck = self.ruleset.spells[self.me["bottom"][-1]]
            if under_deck.attack and self.supply > 1:
                return self.moves.fetch
        scores = dict.fromkeys(self.moves.do_nothing, 0.0)
        for index, move in self.moves.discard.items():
            scores[index] = self._swap_gain(move["cards"])
        for index, charge in self.moves.charge.items():
            scores[index] = self._charge(charge["card"])
        scores.update(self._attack(scores))
        if acquires:
            for index, acquire in self.moves.acquire.items():
                scores[index] = self._acquisition(acquire)
        return _best(scores)

    def _charge(self, card: Handle) -> float:
        spell = self.ruleset.spells.get(self.faces[card])
        if spell and spell.block:
            return -1 - self.cost(1)
        drawn = HAND_SIZE - len(self.me["hand"])
        return 0.6 + 0.1 * self.keep_worth[card] - (self.cost(drawn + 1) - self.cost(drawn))

    def _acquisition(self, move: AcquireMove) -> float:
        spell = self.ruleset.spells[move["face"]]
        worth = _worth(spell.attack) if spell.attack else 0.6 * _worth(spell.block)
        if move["price"] == "free":
            return (worth + 0.5) / _TEMPO
        oinks = self.me["oinks"][ELEMENT[move["face"]]]
        if (oinks - 1) // self.ruleset.deck_out_cost < self.new_decks:
            return -_KILL / 4
        return worth / _TEMPO

    def _strikes(self) -> list[Strike]:
        strikes: dict[tuple[Combination, frozenset[Handle]], Strike] = {}
        for index, move in self.moves.attack.items():
            key = move["kind"], frozenset(move["cards"])
            if key not in strikes:
                strikes[key] = self._strike(move)
            strikes[key].options[move["target"]] = index
        return list(strikes.values())

    def _strike(self, move: AttackMove) -> Strike:
        chance = hit_chance(move["kind"], move["value"])
        damage = self.ruleset.damage[move["kind"]]
        pierce = 0
        spell_worth = 0.0
        lost = 0.0
        for card in move["cards"]:
            if spell := self.ruleset.spells.get(self.faces[card]):
                damage += spell.attack.get("damage", 0)
                pierce += spell.attack.get("pierce", 0)
                spell_worth += _worth_beside_damage(spell.attack)
                lost += 0.45 * max(_worth(spell.attack), _worth(spell.block))
        # A block is not all loss: it costs the foe cards too.
        gain = chance * (damage + spell_worth) + (1 - chance) * (pierce + _CARD * len(move["cards"])) - lost
        return Strike(frozenset(move["cards"]), chance, damage, pierce, gain, {})

    def _attack(self, others: Mapping[int, float]) -> dict[int, float]:
        """The first strike of the best plan, with that plan's score."""
        strikes = self._strikes()
        if not strikes:
            return {}
        health = {
            seat: self.view["players"][seat]["life"] + self.view["players"][seat]["shield"]
            for seat in strikes[0].options
        }
        target = min(health, key=lambda seat: (health[seat], self.rng.random()))
        drawn = HAND_SIZE - len(self.me["hand"])
        hand = frozenset(card["handle"] for card in self.me["hand"])
        costs = [self.cost(drawn + spent) - self.cost(drawn) for spent in range(HAND_SIZE + 1)]
        scores = {}
        plans = all_plans(strikes)
        for number, plan in enumerate(plans):
            spent = len(plan.cards & hand)
            scores[number] = plan.gain - costs[spent] - (len(plan.cards) - spent) * _CARD
            if plan.reach >= health[target]:
                scores[number] += _KILL * kill_chance(plan.strikes, health[target])
        best = _best(scores)
        # Weak strikes go first, to draw out the cards that could block the strong ones.
        first = min(plans[best].strikes, key=lambda strike: strike.damage)
        charge = max((others[index] for index in self.moves.charge), default=0)
        return {first.options[target]: scores[best] + max(charge, 0)}


def _best(scores: Mapping[int, float]) -> int:
    return max(scores, key=scores.__getitem__)


def _bot(setup: Setup, rng: Random, *, acquires: bool) -> Bot:
    ruleset = Ruleset.of(setup.ruleset)

    def choose(prompt: Prompt) -> int:
        if len(prompt.options) == 1:
            return 0
        decision = _Decision(ruleset, prompt, rng)
        topic = cast(Topic, prompt.topic)
        return decision.defend() if topic == "defend" else decision.take_turn(acquires)

    return choose


def default_bot(setup: Setup, rng: Random) -> Bot:
    return _bot(setup, rng, acquires=True)


def fighter_bot(setup: Setup, rng: Random) -> Bot:
    """The default bot, but it never acquires. It measures whether the oracle is worth using."""
    return _bot(setup, rng, acquires=False)
