"""What Ring Arena's table tells a player, and how it takes a move."""

import re

from playwright.sync_api import expect

from p2parena.games.ring.rules.flow import turns
from tests.games.ring.helpers import CARDS, STANDARD
from tests.web.clicking import press, press_in_menu
from tests.web.looking import LAPTOP, layout_faults, resize
from tests.web.ring_scenes import Scene, brawl, played

DRAWN = """async (cards) => {
    const { silhouette } = await import("./js/games/ring/silhouettes.js");
    return cards.map(([id, type]) => silhouette(id, type).innerHTML);
}"""


def choose(page, words):
    page.locator(".decision .option", has_text=re.compile(f"^{words}")).tap()


def piece(page, figure):
    return page.locator(f'[data-piece="{figure.id}"]')


def planning(round_number=1, plans=0):
    def is_due(prompt):
        view = prompt.view
        return prompt.topic == "plan" and (view["round"], len(view["players"][0]["plans"])) == (
            round_number,
            plans,
        )

    return played(2, is_due)


def test_every_mage_creature_and_conjuration_has_a_silhouette_of_its_own(ring):
    cards = [(mage, "mage") for mage in STANDARD["mages"]]
    cards += [(card.id, card.type) for card in CARDS.values() if card.type in ("creature", "conjuration")]
    plain = [("of-a-house-rule", kind) for kind in ("mage", "creature", "conjuration")]
    assert len(set(ring.page.evaluate(DRAWN, cards + plain))) == len(cards + plain)


def test_an_attack_spell_on_your_own_creature_takes_a_step_of_its_own(ring):
    scene = Scene()
    imp = scene.put(0, "soot-imp", "A1")
    imp.active, scene.mages[0].active = False, True
    scene.plan(0, "ember-dart")
    page = ring.show(scene.turn(0))
    choose(page, "Cast Ember Dart .*: you would hit your own")
    expect(page.locator(".decision .option")).to_have_text(["Attack your own"])
    expect(page.locator(".piece.lit")).to_have_count(0)
    choose(page, "Attack your own")
    assert ring.moves == []
    choose(page, "Your Soot Imp")
    expect(page.locator(".roll")).to_contain_text("Soot Imp")
    assert ring.moves[0]["target"] == imp.id


def test_the_last_creature_to_act_is_named_and_brought_into_sight(ring):
    scene = Scene(6)
    scene.mages[0].active = False
    kestrel, twin = (scene.put(0, "cliff-kestrel", "B9") for _ in range(2))
    twin.active = False
    page = ring.show(scene.turn(0))
    expect(page.locator(".decision h2")).to_have_text(f"Your Cliff Kestrel #{kestrel.id} in B9 acts.")
    expect(piece(page, kestrel)).to_contain_class("chosen")
    expect(page.locator(".twin")).to_have_text([f"#{kestrel.id}", f"#{twin.id}"])
    expect(page.locator(".piece .icon-flying")).to_have_count(2)
    expect(piece(page, scene.mages[3])).to_contain_class("immune")
    press_in_menu(page, "Key")
    expect(page.locator(".key-signs li", has=page.locator(".immune"))).to_contain_text("not your neighbour")


def test_a_piece_under_a_long_menu_opens_in_sight_and_a_half_walked_menu_is_kept(ring):
    resize(ring.page, LAPTOP)
    page = ring.show(brawl())
    choose(page, "Mage in B2")
    ring.reload()
    expect(page.locator(".trail")).to_contain_text("Mage in B2")
    page.locator(".piece", has_text="Wild Den").tap()
    assert layout_faults(page, "dialog[open] .spell-card") == []
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator(".trail")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".trail")).to_have_count(0)


def test_casting_armor_face_down_tells_of_the_standing_order(ring):
    scene = Scene()
    scene.mages[0].active, scene.mages[0].mana = True, 2
    scene.plan(0, "oak-skin")
    scene.plan(0, "false-image")
    page = ring.show(scene.turn(0))
    choose(page, "Cast False Image")
    choose(page, "On your mage")
    expect(page.locator(".option")).to_have_text(["Face down (2 mana)"])
    expect(page.locator(".caution")).to_have_count(0)
    press(page, "Back"), press(page, "Back")
    choose(page, "Cast Oak Skin")
    choose(page, "On your mage")
    expect(page.locator(".caution")).to_contain_text("a standing order passes for you")
    assert layout_faults(page, ".caution", ".option") == []
    press(page, "Ask me then")
    expect(page.locator(".caution")).to_contain_text("You will be asked")
    assert (ring.orders["reveal"], ring.moves) == (False, [])


def test_a_second_full_spell_is_warned_of_and_a_picked_spell_is_kept_and_taken_back(ring):
    page = ring.show(planning())
    creature, quick = page.locator(".book .type-creature").first, page.locator(".book .type-attack").first
    creature.tap()
    expect(page.locator(".caution")).to_have_count(0)
    ring.reload()
    expect(creature).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(creature).to_have_attribute("aria-pressed", "false")

    page = ring.show(planning(2, plans=1))
    expect(page.locator(".plans .type-creature")).to_have_count(1)
    creature.tap()
    expect(page.locator(".caution")).to_contain_text("only one full spell a round")
    quick.tap()
    expect(page.locator(".decision")).not_to_contain_text("only one full spell")
    quick.tap()
    expect(page.locator("dialog[open] .spell-card")).to_be_visible()
    assert ring.moves == []


def test_a_question_with_only_a_pass_takes_one_key(ring):
    scene = Scene()
    scene.mages[0].mana = 0
    scene.plan(0, "ember-dart")
    page = ring.show(scene.run(turns.take_turns(scene.arena, turns.FINAL_QUICKCAST, [0])))
    expect(page.locator(".decision")).to_contain_text("You can only pass.")
    expect(page.locator(".option")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".decision")).to_have_count(0)
    assert ring.moves == [{"do": "pass"}]


def test_suggestions_mark_a_mage_a_spell_and_a_move_and_play_nothing(ring):
    game = played(2, lambda prompt: True)
    page = ring.show(game)
    expect(page.locator(".lesson")).to_contain_text("Each mage comes with a book")
    ring.suggest(game.prompts()[0].options[2])
    expect(page.locator(".choose").nth(2)).to_contain_class("suggested")

    game = planning()
    page = ring.show(game)
    expect(page.locator(".lesson")).to_contain_text("secretly plan two spells")
    last = [option for option in game.prompts()[0].options if option.seals][-1]
    ring.suggest(last)
    expect(page.locator(".decision .primary")).to_have_text(f"Plan {CARDS[last.seals[0]].name}")
    assert layout_faults(page, ".book [aria-pressed=true]") == []

    scene = brawl()
    page = ring.show(scene)
    ring.suggest(scene.options(0, do="guard")[-1])
    expect(page.locator(".option.suggested")).to_have_text(re.compile("Guard$"))
    assert layout_faults(page, ".option.suggested") == []
    assert ring.moves == []


def test_a_tap_on_the_small_map_brings_that_part_close(ring):
    page = ring.show(played(12, lambda prompt: prompt.topic == "activate"))
    press(page, "Whole ring")
    page.locator('.cell[data-place="B20"]').tap()
    expect(page.locator('.stretch [data-zone="B20"]')).to_be_in_viewport()
    assert ring.moves == []


def test_an_arrow_shows_enemies_out_of_sight_and_the_spellbook_does_not_hide_the_dice(ring):
    scene = Scene(6)
    scene.put(1, "soot-imp", "B7")
    scene.put(3, "soot-imp", "B13")
    scene.attack(scene.put(5, "soot-imp", "A1"), scene.mages[0])
    page = ring.show(scene)
    expect(page.locator(".pan.foes")).to_have_attribute(
        "aria-label", "Look clockwise, where there are enemies"
    )
    press(page, "Spellbook")
    assert layout_faults(page, ".roll .dice") == []
