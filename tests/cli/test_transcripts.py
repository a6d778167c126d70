import json
from pathlib import Path

import p2parena
from tests.table import GRACE, Table

RECORDED = Path(__file__).parents[1] / "promises" / "recorded" / "first"


def test_verify_names_who_signed_two_histories(cli, tmp_path):
    oracle, files = p2parena.find_game("oracle"), [tmp_path / "one.p2pa", tmp_path / "other.p2pa"]
    for honest, file in zip((0, 2), files, strict=True):
        table = Table(game=oracle, ruleset=oracle.check_ruleset({"start": {"life": 2}}), bot="default")
        del table.peers[2 - honest]
        file.write_bytes(table.run(2 * GRACE).peers[honest].transcript())
    done = cli("verify", "--json", files[0], *files)
    verdicts = list(map(json.loads, done.stdout.splitlines()))
    assert (done.returncode, {verdict["status"] for verdict in verdicts}) == (1, {"finished"})
    conflict = {"with": str(files[0]), "step": 1, "signed_both": [1]}
    assert [verdict.get("conflict") for verdict in verdicts] == [None, None, conflict]


def test_replay_exports_the_story_as_json(cli):
    exported = json.loads(cli("replay", "--json", RECORDED / "ring.p2pa").stdout)
    terms = {"mode": "strict", "date": None, "changes": ["start.life_change is -20, not 0."]}
    versions = {"rules_version": 1, "protocol_version": 1}
    findings, players = exported["verdict"].pop("findings"), exported["verdict"].pop("players")
    assert [each["name"] for each in players] == exported["verdict"]["names"]
    assert [(each["seat"], each["proved"]) for each in findings] == [(4, False), (3, False), (2, False)]
    assert exported["verdict"] == json.loads((RECORDED / "ring.json").read_text()) | versions | terms
    removals = [item["why"] for item in exported["story"] if item["type"] == "removal"]
    assert removals == ["silent", "cheated", "resigned"]
    assert any(item["type"] == "event" and "Seat 0" in item["text"] for item in exported["story"])


def test_a_conflict_that_blames_nobody_is_reported_and_does_not_fail(cli, tmp_path):
    oracle, files = p2parena.find_game("oracle"), [tmp_path / "stayed.p2pa", tmp_path / "dropped.p2pa"]
    table = Table(game=oracle, ruleset=oracle.check_ruleset({"start": {"life": 2}}), bot="default")
    table.run(until=lambda: table.step(2) == 2)
    table.carry = lambda source, target, message: (
        None if source == 2 and b"/entry" not in message else message
    )
    table.run(3 * GRACE)
    for seat, file in zip((0, 2), files, strict=True):
        file.write_bytes(table.peers[seat].transcript())
    done = cli("verify", *files)
    assert done.returncode == 3, "one is unfinished, and neither is invalid"
    assert "They prove nothing against anyone." in done.stdout
