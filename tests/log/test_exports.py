"""With its export, a transcript is checked with no rules. The vectors have each way not to fit."""

import json
from copy import deepcopy
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import p2parena
from p2parena.testing.tiny import TINY
from p2parena.transcripts import attest
from tests.table import GRACE, Table

RECORDED = Path(__file__).parents[1] / "promises" / "recorded" / "first"


@cache
def tiny():
    transcript = Table(seats=3).run(GRACE).peers[0].transcript()
    return transcript, p2parena.export(transcript, game=TINY)


@pytest.mark.parametrize("game", ["oracle", "ring"])
def test_a_first_release_transcript_is_attested_with_the_verdict_that_its_rules_give(game):
    file = RECORDED / f"{game}.p2pa"
    export = json.dumps(p2parena.export(file)).encode()
    attested, finished = attest(file, export), p2parena.verify(file, export=export)
    assert (attested.status, finished.status) == ("attested", "finished")
    assert replace(finished, status="attested", reason=attested.reason, findings=(), changes=None) == attested


def test_the_command_attests_a_game_that_is_not_installed(cli, tmp_path):
    transcript, export = tiny()
    (file := tmp_path / "game.p2pa").write_bytes(transcript)
    # As PowerShell's `>` writes it.
    (beside := tmp_path / "game.json").write_text(json.dumps(export), encoding="utf-16")
    assert cli("verify", file).returncode == 2
    done = cli("verify", file, "--export", beside)
    assert (done.returncode, done.stderr) == (4, "")
    assert "attested." in done.stdout and "The rules were not run" in done.stdout
    assert f"Winner:  Seat {export['result']['winners'][0]}" in done.stdout
    printed = json.loads(cli("verify", file, "--export", beside, "--json").stdout)
    assert (printed["status"], printed["changes"], printed["details"]) == ("attested", None, {})
    assert cli("verify", file, file, "--export", beside).returncode == 2


def test_a_false_export_is_refused_even_if_the_game_is_installed():
    transcript, export = tiny()
    other_winner = export | {"result": {"winners": [], "details": {}}}
    assert p2parena.verify(transcript, game=TINY, export=export).status == "finished"
    assert p2parena.verify(transcript, game=TINY, export=other_winner).status == "invalid"


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ("no-such-file", "cannot be read"),
        (b"", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[]", "not one that"),
        (b'{"story": [], "story": []}', "a key twice"),
        ({"verdict": {}, "ruleset": {}, "story": []}, "An earlier p2parena"),
        ({"story": [], "export_version": 2}, "not of version 1"),
        ({"story": [], "export_version": 1}, "`steps` is missing"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_export_is_unreadable(export, cause):
    verdict = p2parena.verify(tiny()[0], export=export)
    assert verdict.status == "unreadable" and cause in verdict.reason


def test_a_request_for_a_handle_that_does_not_exist_does_not_fit():
    table = Table()
    transcript = table.run(until=lambda: table.step() == 3).peers[0].transcript()
    export = p2parena.export(transcript, game=TINY)
    assert attest(transcript, export).status == "unfinished"
    show = {"kind": "show", "parts": [{"seat": 0, "handles": [99]}], "faces": [], "eliminated": []}
    export["steps"][-1]["requests"] = [show]
    assert "its show names a card" in attest(transcript, export).reason


def places(value):
    """Each list or record inside it, with each of its indices or keys."""
    if isinstance(value, list | dict):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


ODD_VALUES = [None, True, -1, 0, 1, 40, 2**64, 0.5, "", "end", "mix", "\ud800", [], [[]], [7, 7], {}]


@given(st.integers(0), st.sampled_from(ODD_VALUES))
def test_no_change_to_an_export_crashes_the_check_or_changes_what_it_proves(index, value):
    transcript, export = tiny()
    changed = deepcopy(export)
    spots = list(places({key: changed[key] for key in ("steps", "result")}))
    holder, key = spots[index % len(spots)]
    holder[key] = value
    verdict = attest(transcript, changed)
    assert "code failed" not in verdict.reason
    if verdict.status == "attested":
        assert [step["events"] for step in changed["steps"]] == [step["events"] for step in export["steps"]]
        assert changed["result"] == export["result"]
