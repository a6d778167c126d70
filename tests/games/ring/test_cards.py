"""The card set: every card is played, and everything that the rules can do is on a card."""

from dataclasses import fields

import pytest

from p2parena.games.ring.rules.model import cards
from p2parena.games.ring.rules.model.cards import Attack, Ruleset
from p2parena.games.ring.words import phrases
from tests.games.ring.helpers import CARDS, CRITICAL_ONE, STANDARD, Stage

MAGES = Ruleset.of(STANDARD).mages


def crowded():
    """Something for every spell to work on."""
    stage = Stage()
    stage.place("B2", "B3")
    stage.face = CRITICAL_ONE
    for piece in (stage.put(1, "moss-bear", "B2"), stage.mages[1]):
        piece.damage, piece.active = 3, False
    stage.put(1, "ox-heart", stage.mages[1])
    stage.put(1, "siege-maul", stage.mages[1])
    return stage


def rest_of(stage):
    view = stage.rules.view(stage.eyes(0))
    return [piece for piece in view["pieces"] if piece["id"] != 0]


@pytest.mark.parametrize("card", CARDS.values(), ids=list(CARDS))
def test_each_card_is_cast_paid_for_and_changes_the_board(card):
    stage = crowded()
    before = rest_of(stage)
    aim = next(move for move in stage.aims(0, card.id) if move.get("target") != 0 or card.type == "equipment")
    stage.cast(
        0, card.id, **{key: aim[key] for key in ("card", "target", "zone", "beyond", "to") if key in aim}
    )
    paid = (
        cards.FACE_DOWN_COST
        if card.trigger
        else card.cost + cards.FACE_DOWN_COST * (card.type == "enchantment")
    )
    assert stage.mages[0].mana == 50 - paid
    assert rest_of(stage) != before
    assert any(card.name in stage.rules.narrate(event, stage.eyes(1)) for event in stage.events) != bool(
        card.trigger
    )


@pytest.mark.parametrize("card", [card for card in CARDS.values() if card.attacks], ids=lambda card: card.id)
def test_each_attack_on_a_card_is_made(card):
    for number, attack in enumerate(card.attacks):
        stage = Stage()
        stage.place("B2", "B3" if attack.range else "B2")
        stage.d12 = 12
        piece = stage.put(0, card.id, stage.mages[0] if card.slot else "B2")
        stage.attack(piece.host or piece, stage.mages[1], attack=number, **{"with": piece.id})
        assert stage.mages[1].damage == attack.dice * attack.strikes
        assert {marker.condition for marker in stage.mages[1].markers} == set(attack.on)


def test_cleansing_healing_and_rousing():
    stage = Stage()
    boar = stage.put(0, "tusked-boar", "A1")
    boar.damage, boar.active = 8, False
    stage.mark(boar, "rot")
    for card in ("spring-water", "field-dressing", "bugle-call"):
        stage.cast(0, card, target=boar.id)
    assert (boar.damage, boar.markers, boar.active) == (1, [], True)


def test_the_set_is_large_enough_and_every_spell_is_in_a_ready_made_book():
    assert len(CARDS) >= 60
    assert len(MAGES) >= 4
    assert {card.type for card in CARDS.values()} == set(cards.TYPES)
    assert {name for mage in MAGES.values() for name in mage.book} == CARDS.keys()


def test_every_trait_condition_effect_and_trigger_is_on_a_card():
    every = list(CARDS.values())
    attacks = [each for card in every for each in (*card.attacks, card.attack, card.barrier) if each]
    assert {name for card in every for name in card.traits} == {*cards.FLAG_TRAITS, *cards.NUMBER_TRAITS}
    assert {name for card in every for name in (*card.aura, *card.blight)} == set(cards.ZONE_TRAITS)
    inflicted = {name for attack in attacks for name in attack.on} | {c.effect.get("inflict") for c in every}
    assert inflicted == {*cards.CONDITIONS, None}
    assert {name for card in every for name in card.effect} == phrases._EFFECTS.keys()
    assert {card.trigger for card in every} == {*cards.TRIGGERS, ""}
    assert {card.slot for card in every} == {*cards.SLOTS, ""}
    assert {attack.type for attack in attacks} == {*cards.DAMAGE_TYPES, ""}
    for key in fields(Attack):
        assert any(getattr(attack, key.name) != getattr(Attack(), key.name) for attack in attacks), key.name


def test_creatures_cost_about_what_the_base_games_would():
    for card in (card for card in CARDS.values() if card.type == "creature"):
        best = max(attack.dice for attack in card.attacks)
        body = 0.6 + 0.55 * card.life + 0.8 * card.traits.get("armor", 0) + 1.05 * best
        fair = body + 2 * card.traits.get("flying", 0) + 2.3 * card.epic
        assert abs(card.cost - fair) <= 3, card.id
