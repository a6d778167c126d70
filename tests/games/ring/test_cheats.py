"""Nobody is trusted: a cheat is refused on the spot, or caught by the audit and left without a title."""

import pytest

from p2parena.engine import LocalGame, Option
from p2parena.errors import ProtocolError
from p2parena.games.ring import GAME
from p2parena.games.ring.rules.flow import ready
from tests.games.ring.helpers import SHORT, Stage, bots_for, step

JUNK = [0, True, 2**53 - 1, "", "no-such-card", [], [["soot-imp"]], {"soot-imp": [1]}, {"": None}]


def assert_caught(stage, reason):
    """Seat 0 goes on to earn every title."""
    stage.kill(1, by=0)
    result = stage.match.result
    assert result.winners == ()
    assert result.details["titles"] == {"first_kill": [], "most_kills": [], "last_alive": []}
    [fault] = result.details["audit"]
    assert (fault["seat"], fault["outcome"]) == (0, "failed")
    assert reason in fault["reason"]


def plan_in_secret(stage, *values):
    stage.run(ready.planning(stage.arena))
    for value in values:
        plan = Option({"do": "plan", "piece": 0}, seals=(value,))
        stage.answer({seat: Option({"do": "pass"}) if seat else plan for seat in stage.asked})
    return [plan.handle for plan in stage.arena.players[0].plans]


def face_down(handle, **aim):
    return Option({"do": "cast", "piece": 0, "path": [], "plan": handle, "card": None, **aim})


def test_the_same_game_played_honestly_wins_every_title():
    stage = Stage()
    handle, _ = plan_in_secret(stage, "oak-skin", "soot-imp")
    stage.turn(0).answer({0: face_down(handle, target=0)})
    stage.kill(1, by=0)
    titles = {"first_kill": [0], "most_kills": [0], "last_alive": [0]}
    assert stage.match.result.details == {"titles": titles, "audit": []}


@pytest.mark.parametrize(
    "book",
    [{"soot-imp": 7}, {"furnace-tyrant": 2}, {"soot-imp": True}, {"soot-imp": -1}, {"x": 1}, *JUNK],
    ids=repr,
)
def test_an_illegal_book_costs_the_title(book):
    stage = Stage()
    stage.secrets[0][stage.arena.players[0].book] = book
    assert_caught(stage, "illegal book")


def test_a_book_over_its_points_costs_the_title_in_a_whole_game():
    game = LocalGame(GAME, 2, 1, ruleset=SHORT)
    book = {**SHORT["mages"]["storm-seer"]["book"], "quarry-giant": 4}
    game.answer(
        {0: Option({"do": "mage", "mage": "storm-seer"}, seals=(book,)), 1: game.prompts()[1].options[0]}
    )
    result = game.play(bots_for(game, ["default", "random"]))
    assert game.rules.arena.living == [0]
    assert result.winners == ()
    assert "points" in result.details["audit"][0]["reason"]


def test_a_spell_that_was_not_planned_is_refused():
    stage = Stage()
    stale, _ = plan_in_secret(stage, "tusked-boar", "ley-stone")
    stage.run(ready.end_round(stage.arena))
    planned, _ = plan_in_secret(stage, "soot-imp", "oak-skin")
    honest = stage.turn(0).option(0, do="cast", card="soot-imp")
    for cheat in (
        honest._replace(move={**honest.move, "card": "tusked-boar"}),
        Option({**honest.move, "plan": stale, "card": "tusked-boar"}, (stale,)),
        Option({**honest.move, "card": "tusked-boar"}, (stale,)),
        Option(honest.move),
        face_down(stale, target=0),
    ):
        with pytest.raises(ProtocolError):
            stage.answer({0: cheat})
    assert honest.shows == (planned,)


def test_a_spell_from_outside_the_book_costs_the_title():
    stage = Stage()
    stage.secrets[0][stage.arena.players[0].book] = {"soot-imp": 2}
    plan_in_secret(stage, "moss-bear", "soot-imp")
    stage.act(stage.mages[0], "cast", card="moss-bear")
    assert_caught(stage, "planned Moss Bear that is not in the book")


def test_more_copies_than_the_book_holds_cost_the_title():
    stage = Stage()
    stage.cast(0, "soot-imp")
    stage.cast(0, "soot-imp")
    assert_caught(stage, "more copies of Soot Imp")


@pytest.mark.parametrize(
    ("card", "aim", "reason"),
    [
        ("borrowed-wings", {"target": 0}, "illegal target"),
        ("oak-skin", {"zone": "A1", "clear": True}, "illegal target"),
        ("steel-jaws", {"zone": "A2", "clear": False}, "illegal target"),
        ("pyre-lance", {"target": 0}, "no enchantment"),
    ],
)
def test_a_face_down_card_on_an_illegal_target_cannot_be_revealed_and_costs_the_title(card, aim, reason):
    stage = Stage()
    stage.put(1, "soot-imp", "A2")
    handle = stage.plan(0, card)
    stage.turn(0).answer({0: face_down(handle, **aim)})
    stage.mages[0].active = True
    reveal = {"do": "reveal", "piece": stage.board.owned(0)[-1].id, "card": card, "pay": True}
    with pytest.raises(ProtocolError):
        stage.turn(0).answer({0: Option(reveal, (handle,))})
    assert_caught(stage, reason)


def test_a_face_down_card_beside_its_own_copy_costs_the_title():
    stage = Stage()
    stage.secrets[0][stage.arena.players[0].book] = {"buried-coals": 2}
    stage.cast(0, "buried-coals", zone="A2")
    handle, stage.mages[0].active = stage.plan(0, "buried-coals"), True
    stage.turn(0).answer({0: face_down(handle, zone="A2", clear=True)})
    assert_caught(stage, "where a copy of their own lay")


@pytest.mark.parametrize("card", ["false-image", "spell-snuffer", "tied-tongue", "buried-coals"])
def test_a_skipped_mandatory_reveal_costs_the_title(card):
    stage = Stage()
    stage.place("B2", "B3")
    stage.put(
        0,
        card,
        {"tied-tongue": stage.mages[1], "buried-coals": "B2"}.get(card, stage.mages[0]),
        face_down=True,
    )
    stage.plan(1, "stolen-thought")
    walks = card in ("false-image", "buried-coals")
    stage.turn(1).choose(
        1, **({"do": "attack", "path": ["B2"]} if walks else {"do": "cast", "path": []}), target=0
    )
    assert not stage.options(0, do="pass")
    stage.answer({0: Option({"do": "pass"})})
    assert_caught(stage, "did not reveal")


@pytest.mark.parametrize("junk", JUNK, ids=repr)
def test_junk_behind_a_seal_breaks_nothing(junk):
    stage = Stage()
    stage.place("B1", "B2")
    first, second = plan_in_secret(stage, junk, junk)
    with pytest.raises(ProtocolError):
        stage.turn(0).answer({0: face_down(second, target=0)._replace(shows=(second,))})
    stage.answer({0: face_down(first, target=0)})
    stage.cast(1, "unweave")
    stage.run(ready.end_round(stage.arena))
    assert stage.rules.view(stage.eyes(1))["players"][0]["discard"] == [None]
    assert_caught(stage, "not in the book")


def test_the_game_goes_on_when_a_seat_is_dropped_with_cards_face_down():
    stage = Stage(4)
    stage.kill(2, by=1)
    stage.place("B2", "B2")
    stage.put(1, "false-image", stage.mages[1], face_down=True)
    stage.put(1, "wasting-mark", stage.mages[0], face_down=True)
    stage.turn(0).choose(0, do="attack", target=1)
    stage.leave(1)
    assert (stage.arena.living, list(stage.board.pieces)) == ([0, 3], [0, 3])
    details = stage.finish().details
    assert details["titles"] == {"first_kill": [], "most_kills": [], "last_alive": [0, 3]}
    assert [(fault["seat"], fault["outcome"]) for fault in details["audit"]] == [(1, "skipped")]


def test_a_dead_player_who_leaves_after_the_audit_keeps_their_titles():
    stage = Stage(4)
    stage.kill(2, by=1)
    stage.kill(1)
    stage.turn(0).leave(1)
    assert stage.finish().details["titles"]["first_kill"] == [1]


def test_the_last_player_left_is_still_audited():
    game = LocalGame(GAME, 2)
    game.answer({seat: p.options[0]._replace(seals=({"x": 1},)) for seat, p in game.prompts().items()})
    game.leave(1)
    step(game, bots_for(game, ["random"] * 2))
    assert [fault["outcome"] for fault in game.result.details["audit"]] == ["failed", "skipped"]
