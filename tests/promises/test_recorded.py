"""What users have stored must open in every later release. Never record a fixture again to pass these."""

import json
from pathlib import Path
from shutil import copytree

import pytest

import p2parena
from p2parena.net.home import Home
from p2parena.transcripts import attest
from tests.net.helpers import until

RECORDED = Path(__file__).parent / "recorded"
CLASSICS = ("hearts", "holdem")


def named(path):
    return str(path.relative_to(RECORDED))


@pytest.mark.parametrize("transcript", sorted(RECORDED.glob("*/*.p2pa")), ids=named)
def test_a_recorded_transcript_has_the_same_verdict(transcript):
    expected = json.loads(transcript.with_suffix(".json").read_text())
    assert expected.items() <= json.loads(json.dumps(p2parena.verify(transcript).to_json())).items()
    assert expected["status"] == "finished"
    removed = [each["why"] for each in expected["removed"] if not each.get("eliminated")]
    assert removed == (["resigned"] if expected["game"] in CLASSICS else ["silent", "cheated", "resigned"])


def test_each_shipped_game_has_one():
    assert {path.stem for path in RECORDED.glob("*/*.p2pa")} == {"oracle", "ring", *CLASSICS}


@pytest.mark.parametrize("export", sorted(RECORDED.glob("*/*-export.json")), ids=named)
def test_a_recorded_export_still_stands_in_for_the_rules(export):
    assert attest(export.with_name(export.name.replace("-export.json", ".p2pa")), export).status == "attested"


@pytest.mark.parametrize("members", sorted(RECORDED.glob("*/members.csv")), ids=named)
def test_a_recorded_league_has_the_same_standings(members):
    league = p2parena.league(sorted(members.parent.glob("*.p2pa")), members=members, house_rules=True)
    standings = sorted([row.game, row.name, row.fingerprint, row.games, row.wins] for row in league.standings)
    assert standings == json.loads(members.with_name("standings.json").read_text()) != []


def within(then, now):
    """A later release may add keys to a ruleset."""
    if isinstance(then, dict):
        return all(key in now and within(value, now[key]) for key, value in then.items())
    return then == now


@pytest.mark.parametrize("game", ["oracle", "ring"])
@pytest.mark.parametrize("folder", sorted(RECORDED.iterdir()), ids=named)
def test_a_recorded_ruleset_and_deck_list_mean_the_same(folder, game):
    ruleset = p2parena.load_ruleset(game, folder / f"{game}-ruleset.toml")
    deck = p2parena.load_deck(game, folder / f"{game}-deck.txt", ruleset)
    meaning = json.loads(json.dumps({"ruleset": ruleset, "deck": deck}))
    assert within(json.loads((folder / f"{game}-files.json").read_text()), meaning)


@pytest.mark.parametrize("recorded", sorted(RECORDED.glob("**/home")), ids=named)
async def test_a_recorded_journal_returns_to_the_same_question_and_is_played_out(recorded, tmp_path):
    home = copytree(recorded, tmp_path / "recorded")
    expected = json.loads((recorded.parent / "question.json").read_text())
    async with p2parena.resume(home=home) as seat:
        ask = await until(seat, p2parena.Ask)
        assert seat._driver.peer.charter.places[0].key == Home(home).key().public
    assert ask.id == expected["id"]
    assert expected["view"].items() <= json.loads(json.dumps(ask.view)).items()
    async with p2parena.resume(home=home, bot="default") as seat:
        assert p2parena.verify((await until(seat, p2parena.End)).transcript).status == "finished"
