import pytest

from p2parena.engine import Eyes, Option, Prompt, Question
from p2parena.engine.requests import Menu


def card(number):
    return Option({"card": number})


def menu_of(*parts, build=card):
    menu = Menu()
    for choices in parts:
        menu.add(build, choices)
    return menu


def prompt_for(options):
    return Prompt(None, Question("turn", "Which?", lambda eyes: options), Eyes({}, {}, 0))


def test_a_menu_reads_as_the_list_of_its_options():
    menu, listed = menu_of([0, 1], [], iter([2, 3, 4])), [card(number) for number in range(5)]
    assert (len(menu), list(menu), menu[1:4], repr(menu)) == (5, listed, listed[1:4], repr(listed))
    assert [menu[index] for index in range(-5, 5)] == listed * 2
    assert listed == menu == menu_of(range(5))
    assert menu != menu_of(range(4))
    assert not menu_of([])
    for index in (5, -6):
        with pytest.raises(IndexError):
            menu[index]


def test_a_prompt_builds_only_the_option_that_is_read():
    built = []
    prompt = prompt_for(menu_of(range(50), build=lambda number: built.append(number) or card(number)))
    assert (len(prompt.options), prompt.options[7], built) == (50, card(7), [7])


def test_a_prompt_keeps_its_options_when_the_game_moves_on():
    hand, listed = [1, 2], [card(1), card(2)]
    prompts = prompt_for(menu_of(hand)), prompt_for(listed)
    hand.clear()
    listed.clear()
    assert [prompt.options for prompt in prompts] == [[card(1), card(2)]] * 2
