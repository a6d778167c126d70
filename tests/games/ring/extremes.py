"""The most crowded positions under the worst ruleset that a host can bring."""

from p2parena.games.ring import GAME
from p2parena.games.ring.files.ruleset import MAX_CARDS
from p2parena.games.ring.rules.model.cards import CONDITIONS, SLOTS
from tests.games.ring.helpers import CARDS, Stage

PIECES = 30
FREE = {"school": {"war": 1}, "cost": 0, "novice": True}
BLOW = {"dice": 12, "on": {condition: [1, 1, 1] for condition in CONDITIONS}}
ATTACKS = [{"name": name, "range": [0, 2], "strikes": 3, **BLOW} for name in "ABC"]
NIMBLE = {"life": 99, "traits": {"fast": True, "elusive": True}, "attacks": ATTACKS}
KINDS = {
    "blink": {"type": "incantation", "effect": {"teleport": 2, "heal": 12, "damage": 1}},
    "charm": {"type": "enchantment", "traits": {"melee": 1}},
}


def worst_ruleset(kind):
    """Every free place holds another spell of this kind, and one mage's book has them all."""
    cards = {
        "beast": {"type": "creature", **NIMBLE},
        "fume": {"type": "conjuration", "life": 99, "blight": {"wither": 1}},
        "storm": {"type": "attack", "target": "zone", "attack": BLOW},
        **{slot: {"type": "equipment", "slot": slot, "attacks": ATTACKS} for slot in SLOTS},
    }
    cards |= {f"{kind}-{number}": KINDS[kind] for number in range(MAX_CARDS - len(CARDS) - len(cards))}
    return GAME.check_ruleset(
        {
            "limits": {"points": 500, "pieces": PIECES},
            "cards": {name: {**FREE, **card} for name, card in cards.items()},
            "mages": {"plain": {**NIMBLE, "channeling": 20, "book": dict.fromkeys(cards, 4)}},
        }
    )


def brawl(kind, players=3, *, armed=False):
    """All stand in one zone. The first seat has two spells planned, and room for one more card."""
    stage = Stage(players, worst_ruleset(kind))
    stage.place(*["B2"] * players)
    for slot in SLOTS if armed else ():
        stage.put(0, slot, stage.mages[0])
    for seat in range(players):
        while len(stage.board.owned(seat)) < PIECES + bool(seat):
            stage.put(seat, "beast", "B2")
    stage.mages[0].active = stage.arena.players[0].quickcast = True
    for number in range(2):
        stage.plan(0, f"{kind}-{number}")
    return stage
