"""What the terminal says at moments of Oracle Rumble that a test has arranged."""

import p2parena
from p2parena.peer.narration.story import ask
from p2parena_cli.terminal.looks import look_for
from p2parena_cli.terminal.question import Question
from tests.cli.test_drawing import screen
from tests.games.oracle.helpers import Scene, shopping


def look_at(scene):
    return look_for(p2parena.Start("ab" * 32, "oracle", 0, scene.setup.names, scene.setup.ruleset))


def words(rows):
    return " ".join(" ".join(rows).split())


def test_the_oracle_has_no_prices_after_an_attack_and_says_why():
    scene = shopping()
    assert "FREE" in words(screen().render(look_at(scene).board(scene.prompt.view, 80)))
    scene.do("attack"), scene.do("take")
    board = words(screen().render(look_at(scene).board(scene.prompt.view, 80)))
    assert "FREE" not in board
    assert "shut for this turn, because you have attacked" in board


def test_the_menu_warns_of_a_deck_out():
    scene = shopping(start={"oinks": 2})
    scene.wear_down(0, 0)
    scene.do("attack"), scene.do("take")
    menu = Question(ask(1, scene.prompt), look_at(scene), screen()).frame([])
    assert "End your turn. Warning: this decks you out." in words(menu)


def test_a_player_who_leaves_is_told_who_wins_if_anyone_does():
    told = [words(screen().render(look_at(each).parting(each.prompt.view))) for each in (Scene(2), Scene(3))]
    assert "With you gone, Player 2 wins" in told[0]
    assert "Nobody had won" in told[1]
