import json
import os
import re
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import p2parena
from p2parena_cli import failures
from p2parena_cli.main import command_line


def in_process(*arguments):
    """For commands that need no process of their own."""
    done = CliRunner().invoke(
        command_line, list(map(str, arguments)), standalone_mode=False, catch_exceptions=False
    )
    return done.return_value or 0, done.stdout


@pytest.fixture
def transcripts(demo, unfinished, tmp_path):
    whole = demo[2].read_bytes()
    contents = {
        "whole": whole,
        "empty": b"",
        "cut": whole[:-1],
        "unfinished": unfinished.read_bytes(),
        "altered": whole[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:],
        "foreign": b"\x89PNG\r\n\x1a\n" + bytes(100),
    }
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "status", "code"),
    [
        ("whole", "finished", 0),
        ("altered", "invalid", 1),
        ("cut", "invalid", 1),
        ("empty", "unreadable", 2),
        ("foreign", "unreadable", 2),
        ("missing", "unreadable", 2),
        (".", "unreadable", 2),
        ("unfinished", "unfinished", 3),
    ],
)
def test_verify_tells_files_apart(transcripts, name, status, code):
    path = transcripts / name
    exit_status, words = in_process("verify", path)
    assert exit_status == code
    assert words.startswith(f"{path}: {status}. ")
    verdict = json.loads(in_process("verify", "--json", path)[1])
    assert (verdict["file"], verdict["status"], verdict["reason"] is None) == (str(path), status, code == 0)


@pytest.mark.parametrize(
    ("names", "code"), [("whole unfinished whole", 3), ("unfinished empty", 2), ("empty altered whole", 1)]
)
def test_verify_exits_with_the_worst_status(cli, transcripts, names, code):
    done = cli("verify", "--json", *(transcripts / name for name in names.split()))
    assert (done.returncode, len(done.stdout.splitlines())) == (code, len(names.split()))
    assert '"conflict"' not in done.stdout


def test_help_and_verify_load_no_networking_and_no_front_end(cli, demo):
    for arguments in (["--help"], ["verify", demo[2]]):
        done = cli(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
        modules = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
        assert done.returncode == 0
        assert "click" in modules
        assert not modules & {"trio", "zeroconf", "ssl", "p2parena.net"}
        assert not modules & {"rich", "starlette", "hypercorn", "p2parena_cli.web", "p2parena_cli.terminal"}


def test_a_seed_gives_the_same_demo(cli, demo):
    arguments, printed, transcript = demo
    story, _, advice = printed.partition("The transcript is saved.")
    assert f"p2parena verify {transcript}" in advice
    assert " attacks " in story
    assert cli(*arguments).stdout.startswith(story)
    other = [json.loads(line) for line in cli(*arguments, "--seed", 8, "--ui", "json").stdout.splitlines()]
    assert other[-1]["status"] == "finished"
    assert next(each["text"] for each in other if "offers" in each.get("text", "")) not in " ".join(
        story.split()
    )


def test_replay_tells_the_game_that_was_played(demo, transcripts):
    def moves(text):
        return re.findall(r"^ +(\S.* attacks .*)", text, re.MULTILINE)

    status, replayed = in_process("replay", transcripts / "whole")
    assert (status, moves(replayed)) == (0, moves(demo[1]))
    assert "Game over" in replayed
    assert "not finished" in in_process("replay", transcripts / "unfinished")[1]
    for flags in ((), ("--json",)):
        assert in_process("replay", transcripts / "altered", *flags) == (1, "")
        assert in_process("replay", transcripts / "foreign", *flags) == (2, "")


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs a name for standard input")
def test_replay_reads_a_transcript_once_so_it_can_come_from_a_pipe(start, demo):
    process = start("replay", "/dev/stdin").process
    shown, errors = process.communicate(demo[2].read_bytes())
    assert (process.returncode, errors, b"Game over" in shown) == (0, b"", True)


@pytest.mark.parametrize(("kind", "name"), [("deck", "mine.txt"), ("ruleset", "house.toml")])
def test_a_template_passes_the_check(tmp_path, kind, name):
    (tmp_path / name).write_text(in_process("template", "oracle", kind)[1], encoding="utf-8")
    assert f"is a valid {kind}" in in_process("check", "oracle", tmp_path / name)[1]
    checked = json.loads(in_process("check", "oracle", tmp_path / name, "--json")[1])
    assert (checked["ok"], checked["kind"], bool(checked[kind])) == (True, kind, True)


def test_tables_lists_what_was_found(monkeypatch):
    async def found(**settings):
        return [
            p2parena.OpenTable("oracle", "Ada\x1b[2J", 4, 2, False, ("127.0.0.1:4000",)),
            p2parena.OpenTable("oracle", "Bo", 3, 3, True, ("127.0.0.1:4001",)),
        ]

    monkeypatch.setattr(p2parena, "find_tables", found)
    listed = in_process("tables")[1]
    assert "hosted by Ada?[2J, 2 of 4 seats taken, at 127.0.0.1:4000" in listed
    assert "hosted by Bo, playing (join with --watch)" in listed


@pytest.mark.parametrize(
    ("code", "message", "advice_added"),
    [("no-discovery", "No radio. Name the host.", False), ("table", "Odd --address trouble.", True)],
)
def test_tables_adds_its_advice_by_an_errors_code_and_not_its_words(monkeypatch, code, message, advice_added):
    async def fail(**settings):
        raise p2parena.TableError(message, code)

    monkeypatch.setattr(p2parena, "find_tables", fail)
    listed = in_process("tables")[1]
    assert listed.startswith(f"{message}\n")
    assert ("To join a table by its address" in listed) == advice_added


def test_rules_follow_the_ruleset(tmp_path):
    (tmp_path / "long.toml").write_text("[start]\nlife = 87\n")
    assert "87" in in_process("rules", "oracle", "--ruleset", tmp_path / "long.toml")[1]
    assert "87" not in in_process("rules", "oracle")[1]


def test_simulate_seats_the_bots_in_order(cli):
    result = json.loads(
        cli("simulate", "oracle", "--players", 3, "--games", 6, "--bot", "random", "--json").stdout
    )
    assert result["bots"] == ["random", "default", "default"]
    assert sum(result["wins"]) + result["no_winner"] == 6
    assert re.search(r"0 +random +\d", in_process("simulate", "--games", 1, "--bot", "random")[1])
    assert "shares" not in result


def test_simulate_rotates_the_bots(tmp_path):
    (tmp_path / "short.toml").write_text("[start]\nlife = 1\nshield = 0\n")
    command = ["simulate", "--players", 3, "--games", 4, "--bot", "random", "--rotate"]
    command += ["--ruleset", tmp_path / "short.toml"]
    shares = json.loads(in_process(*command, "--json")[1])["shares"]
    assert [(each["bot"], each["seats"]) for each in shares] == [("random", 1), ("default", 2)]
    table = " ".join(in_process(*command)[1].split())
    for each in shares:
        assert "{bot} {seats} {wins} {share:.1%} {low:.1%} to {high:.1%} {fair:.1%}".format(**each) in table
    assert "play a multiple of 3 games" in table


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("play chess", "chess"),
        ("play --players 13", "2 to 12"),
        ("play --bot nobody", "nobody"),
        ("play --opponents nobody", "no bot 'nobody'"),
        ("check oracle missing.txt", "missing.txt"),
        ("resume", "unfinished"),
    ],
)
def test_a_mistake_gets_one_line(cli, arguments, words):
    done = cli(*arguments.split())
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert words in done.stderr


def test_expected_errors_come_out_of_groups_and_bugs_do_not():
    error = p2parena.TableError("full")
    with pytest.raises(p2parena.TableError), failures.ungrouped():
        raise ExceptionGroup("outer", [ExceptionGroup("inner", [error])])
    with pytest.raises(ExceptionGroup), failures.ungrouped():
        raise ExceptionGroup("outer", [error, KeyError()])


@pytest.mark.parametrize("arguments", ["rules", "demo --players 2", "demo --players 2 --ui json"])
def test_a_closed_pipe_ends_the_command_quietly(start, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    running = start(*arguments.split(), stdout=writing)
    os.close(writing)
    assert running.finish() == failures.OUTPUT_CLOSED


def test_the_docs_name_every_command_and_flag():
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    for name, command in command_line.commands.items():
        assert f"| `{name}" in page
        for option in command.params:
            assert not isinstance(option, click.Option) or option.opts[0] in page
