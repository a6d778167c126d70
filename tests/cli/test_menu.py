from hypothesis import given
from hypothesis import strategies as st

from p2parena_cli.terminal.menu import Menu

LABELS = [
    ("Attack", "Twins", "Bo"),
    ("Attack", "Twins", "Cy"),
    ("Attack", "Solo", "Bo"),
    ("Discard", "1 card", "Fire 1"),
    ("Discard", "1 card", "Fire 2"),
    ("Charge", "Fire 1"),
]


def shown(menu):
    return [item.steps for item in menu.items]


def test_what_then_which_then_whom():
    menu = Menu(LABELS)
    assert [menu.pick(0), menu.pick(0)] == [None, None]
    assert (menu.chosen, shown(menu)) == (("Attack", "Twins"), [("Bo",), ("Cy",)])
    assert menu.pick(1) == 1


def test_a_step_with_one_branch_is_skipped_but_shown():
    menu = Menu(LABELS)
    assert shown(menu) == [("Attack",), ("Discard", "1 card"), ("Charge", "Fire 1")]
    assert menu.pick(1) is None
    assert shown(menu) == [("Fire 1",), ("Fire 2",)]


def test_back_undoes_one_key_press_and_stops_at_the_top():
    menu = Menu(LABELS)
    top = shown(menu)
    menu.pick(1)
    for _ in range(2):
        menu.back()
        assert (shown(menu), menu.can_go_back) == (top, False)


def test_a_single_option_is_still_offered_whole():
    assert shown(Menu([("Block", "Fire 9")])) == [("Block", "Fire 9")]


@given(st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=4), min_size=1, max_size=20))
def test_every_option_is_reached_once_and_by_its_own_words(labels):
    menu = Menu(labels)

    def walk():
        for index, item in enumerate(menu.items):
            words = [*menu.chosen, *item.steps]
            if (option := menu.pick(index)) is None:
                yield from walk()
                menu.back()
            else:
                yield option, words

    assert sorted(walk()) == list(enumerate(labels))
