"""What a player is told that leaving would cost."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

import p2parena
from p2parena_cli.leaving import LeavingCost

PLAYERS = tuple(p2parena.Player(name, name, name == "Alder", "") for name in ("Ada", "Bo", "Alder"))
LOBBY = p2parena.Roster("oracle", 3, PLAYERS, 60, None, mode="friendly", code="7-a-b", seat=0, text="Soon.")
START = p2parena.Start("ab", "oracle", 0, ("Ada", "Bo", "Alder"), {})
BOTS = "Your bots leave with you."


def after(*events, saved=None):
    cost = LeavingCost(SimpleNamespace(eliminated=False, in_room=saved is None, roster=saved), resumed=False)
    for event in events:
        cost.note(event)
    return cost


def end(status):
    return p2parena.End(status, (), {}, "")


def test_a_friendly_table_threatens_no_drop():
    waits = "The table waits for you, unless the others choose to play on without you."
    assert after(LOBBY, START).warning == f"{waits} {BOTS}"
    assert after(LOBBY, replace(START, seat=1)).warning == waits


def test_a_host_who_has_resigned_still_runs_bots_until_the_game_is_over():
    resigned = after(LOBBY, START, end("resigned"))
    assert (resigned.resumable, resigned.warning) == (False, BOTS)
    resigned.note(p2parena.Notice("game-over", ""))
    assert resigned.warning == ""


def test_each_game_of_an_evening_has_its_own_stake():
    cost = after(replace(LOBBY, text="", under_way=True), START)
    assert cost.resumed
    for event in (end("finished"), LOBBY):
        cost.note(event)
        assert (cost.resumable, cost.warning) == (False, "")
    cost.note(replace(START, seat=1))
    assert (cost.resumable, cost.end, cost.resumed) == (True, None, False)
    assert BOTS not in cost.warning


@pytest.mark.parametrize(("code", "warned"), [("7-a-b", True), (None, False)])
def test_a_seat_that_returns_outside_a_room_is_warned_only_at_a_table_of_people(code, warned):
    cost = after(START, saved=replace(LOBBY, mode="strict", code=code))
    assert cost.resumed
    assert ("holds it up for 60 s" in cost.warning) == warned
