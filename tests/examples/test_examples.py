"""Runs the examples, and the code in the README and the manual, as a user would."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import p2parena
from tests.layout_scenes import as_plug_in
from tests.processes import COMMAND, PATIENCE_SECONDS

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
DICE = EXAMPLES / "liars_dice"
SNIPPETS = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
]


def output_of(*command, typed="", env=None):
    done = subprocess.run(
        list(map(str, command)),
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        timeout=PATIENCE_SECONDS,
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("code", SNIPPETS)
def test_code_in_the_manual_runs(code):
    printed = output_of(sys.executable, "-c", code)
    assert bool(printed) == ("print(" in code)
    assert not re.search("unfinished|invalid|unreadable", printed)


def test_the_trio_client_plays_a_game_in_twenty_lines():
    source = EXAMPLES / "trio_client.py"
    printed = output_of(sys.executable, source, typed="what?\n" + "0\n" * 2000)
    assert "Type one of the numbers." in printed
    assert printed.endswith(" wins.\n")
    assert len([line for line in source.read_text().splitlines() if line]) <= 20


def test_the_asyncio_clients_agree():
    lines = sorted(output_of(sys.executable, EXAMPLES / "asyncio_client.py").splitlines())
    assert lines in (
        ["Ada hears: Ada wins.", "Bo hears: Ada wins."],
        ["Ada hears: Bo wins.", "Bo hears: Bo wins."],
    )


def test_a_list_can_be_the_transport():
    assert re.fullmatch(
        "finished and won by (Ada|Bo|Cy)\n", output_of(sys.executable, EXAMPLES / "own_transport.py")
    )


@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="Node.js is not installed")
def test_the_node_client_plays_a_game():
    *_, won, transcript = output_of(
        "node", EXAMPLES / "node_client.mjs", *COMMAND, "play", "--players", 2
    ).splitlines()
    verdict = p2parena.verify(transcript)
    assert (verdict.status, won) == ("finished", f"Won by {verdict.names[verdict.winners[0]]}.")


@pytest.fixture
def with_dice(tmp_path):
    """The example's entry points, laid out as pip would, so that the tests need no package index."""
    info = tmp_path / "plugins" / "liars_dice-1.0.dist-info"
    info.mkdir(parents=True)
    groups = tomllib.loads((DICE / "pyproject.toml").read_text())["project"]["entry-points"]
    groups["p2parena.games"]["broken"] = "no_such_module:GAME"
    sections = (
        f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in points.items())
        for group, points in groups.items()
    )
    (info / "entry_points.txt").write_text("\n".join(sections))
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: liars-dice\nVersion: 1.0\n")
    return {"PYTHONPATH": os.pathsep.join([str(info.parent), str(DICE)])}


def test_liars_dice_is_small_and_conforms(with_dice):
    assert sum(len(path.read_text().splitlines()) for path in DICE.glob("*.*")) < 175
    check = "import p2parena.testing as t; t.check_game('dice', players=[3]); print('conforms')"
    assert output_of(sys.executable, "-c", check, env=with_dice) == "conforms\n"


def test_a_plug_in_game_is_played_resumed_and_verified_with_no_more_code(with_dice, cli, tmp_path):
    transcript = tmp_path / "dice.p2pa"
    left = cli("play", "dice", "--players", 2, "--out", transcript, env=with_dice)
    assert "Bid higher, or call it a lie?" in left.stdout
    assert cli("resume", "--bot", "doubter", env=with_dice).returncode == 0
    assert json.loads(cli("verify", "--json", transcript, env=with_dice).stdout)["status"] == "finished"
    assert cli("verify", transcript).returncode == 2


def test_an_unknown_bots_error_lists_those_of_plug_ins(with_dice, cli):
    assert "Plug-ins add: doubter." in cli("simulate", "dice", "--bot", "dubter", env=with_dice).stderr


def test_a_broken_plug_in_is_named_and_spoils_no_other(with_dice, cli):
    assert "'broken' failed to load" in cli("rules", "broken", env=with_dice).stderr
    listing = "import p2parena; print(*(game.id for game in p2parena.installed_games()))"
    assert output_of(sys.executable, "-c", listing, env=with_dice).split()[-1] == "dice"


def test_four_in_a_row_conforms(tmp_path):
    check = "import p2parena.testing as t; t.check_game('four'); print('conforms')"
    assert output_of(sys.executable, "-c", check, env=as_plug_in(tmp_path, "four_in_a_row")) == "conforms\n"


def test_four_in_a_row_is_played_by_naming_squares_and_drawn_in_each_front_end(cli, tmp_path):
    env, transcript = as_plug_in(tmp_path, "four_in_a_row"), tmp_path / "four.p2pa"
    left = cli("play", "four", "--out", transcript, "--name", "Ada", typed="g1\n", env=env)
    assert "Ada drops a disc in column g." in left.stdout
    lines = map(json.loads, cli("resume", "--ui", "json", env=env).stdout.splitlines())
    assert {line["type"] for line in lines if "layout" in line} == {"view", "ask"}
    for command in (("resume", "--bot", "default"), ("replay", transcript)):
        shown = cli(*command, env=env).stdout
        assert len(re.findall(r"(?m)^ +6  .*X$", shown)) >= 3
        assert "stacks" not in shown
