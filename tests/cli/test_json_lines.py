import json
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from p2parena_cli.keyboard import split_lines
from p2parena_cli.messages import MAX_MESSAGE_BYTES

JSON = ("--ui", "json")


def play_at_random(seat):
    rng = Random(0)
    while (message := seat.expect("ask", "result", "error"))["type"] == "ask":
        seat.send(
            {"type": "choose", "id": message["id"], "option": rng.randrange(min(3, len(message["options"])))}
        )
    return message


def joining(lobby):
    return "join", lobby["code"], "--address", lobby["addresses"][0], *JSON


def of_type(seat, kind):
    return [message for message in seat.messages if message["type"] == kind]


def test_three_processes_play_a_whole_game_and_agree(start, cli):
    host = start("host", "--players", 3, "--name", "Ada", *JSON, home="ada")
    lobby = host.expect("lobby")
    seats = [host, *(start(*joining(lobby), "--name", name, home=name) for name in ("Bo", "Cy"))]
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(play_at_random, seats))

    assert [seat.finish() for seat in seats] == [0, 0, 0]
    winners = results[0]["winners"]
    assert len(winners) == 1
    assert [(each["status"], each["winners"]) for each in results] == [("finished", winners)] * 3
    starts = [of_type(seat, "start")[0] for seat in seats]
    assert [each["names"][each["seat"]] for each in starts] == ["Ada", "Bo", "Cy"]
    assert [len(of_type(seat, "lobby")) for seat in seats] == [1, 0, 0]
    stories = [[(each["step"], each["event"]) for each in of_type(seat, "event")] for seat in seats]
    assert stories[0] == stories[1] == stories[2]

    transcripts = {each["transcript"] for each in results}
    verified = cli("verify", "--json", *transcripts)
    verdicts = [json.loads(line) for line in verified.stdout.splitlines()]
    assert verified.returncode == 0
    assert [(each["table"], each["winners"]) for each in verdicts] == [(starts[0]["table"], winners)] * 3
    assert not any("conflict" in each for each in verdicts)


def test_a_bad_line_gets_an_error_and_the_question_stays_open(start):
    seat = start("play", "--players", 2, *JSON)
    ask = seat.expect("ask")
    choose = {"type": "choose", "id": ask["id"], "option": 0}
    bad_lines = [
        (b"", "bad-json"),
        (b"{not json", "bad-json"),
        (b'"\xff"', "bad-json"),
        (b"[" * 10_000, "bad-json"),
        (b"9" * 10_000, "bad-json"),
        (b" " * 1_000_000 + json.dumps(choose).encode(), "too-long"),
        ([choose], "bad-message"),
        ({"type": ["choose"]}, "bad-message"),
        ({"type": "win"}, "bad-message"),
        ({"type": "chat", "text": 5}, "bad-message"),
        ({"type": "chat", "text": ""}, "bad-chat"),
        (choose | {"id": str(ask["id"])}, "bad-message"),
        (choose | {"id": ask["id"] + 1}, "stale-question"),
        *((choose | {"option": option}, "bad-option") for option in (False, 0.0, "0", None, -1, 10**30)),
        (choose | {"option": len(ask["options"])}, "bad-option"),
    ]
    for line, code in bad_lines:
        seat.send(line)
        assert seat.expect("error", "ask")["code"] == code

    seat.send(choose)
    assert seat.expect("error", "ask")["type"] == "ask"
    seat.send({"type": "resign"})
    assert seat.expect("result")["status"] in ("resigned", "finished")
    assert seat.finish() == 0


def test_an_endless_line_is_cut_and_the_next_one_is_whole():
    chunks = iter([b"x" * 4096] * 100 + [b"\nne", b"xt\r\nlast", b""])
    assert list(split_lines(lambda: next(chunks))) == [b"x" * (MAX_MESSAGE_BYTES + 1), b"next", b"last"]


@pytest.mark.slow
def test_the_end_of_input_saves_the_game_and_a_bot_can_finish_it(cli, short_game):
    left = cli("play", "--players", 2, "--name", "Ada", "--ruleset", short_game, *JSON)
    messages = [json.loads(line) for line in left.stdout.splitlines()]
    table = next(each["table"] for each in messages if each["type"] == "start")
    assert (left.returncode, messages[-1]["type"], messages[-1]["resumable"]) == (0, "left", True)
    assert cli("verify", messages[-1]["transcript"]).returncode == 3

    listed = cli("tables").stdout
    assert re.search(rf"{table[:8]} .*Ada \(you\)", listed)
    assert "--address HOST:PORT" in listed

    resumed = cli("resume", table[:8], "--bot", "default", *JSON)
    assert (resumed.returncode, json.loads(resumed.stdout.splitlines()[-1])["status"]) == (0, "finished")


def refusal(done):
    """The error of a command that failed with one line on each stream."""
    error = json.loads(done.stdout.splitlines()[-1])
    assert (done.returncode, error["type"]) == (1, "error")
    assert done.stderr == f"p2parena: {error['message']}\n"
    return error["message"]


@pytest.mark.slow
def test_a_wrong_code_and_a_full_table_are_refused_but_a_spectator_is_not(start, cli):
    host = start("host", "--players", 2, *JSON, home="host")
    lobby = host.expect("lobby")
    number, first, second = lobby["code"].split("-")
    wrong = f"{number}-{second}-{first}" if first != second else f"{number}-{first}-x"
    assert "code" in refusal(cli(*joining(lobby | {"code": wrong})))

    guest = start(*joining(lobby | {"code": lobby["code"].upper().replace("-", " ")}), home="guest")
    table = guest.expect("start")["table"]
    assert re.search("full|started|begun", refusal(cli(*joining(lobby))))

    spectator = start(*joining(lobby), "--watch", home="spectator")
    begun = spectator.expect("start")
    assert (begun["table"], begun["seat"]) == (table, None)
    guest.send({"type": "chat", "text": "¡hola! 你好 🐷"})
    assert host.expect("chat")["text"] == "¡hola! 你好 🐷"


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert str(port) in refusal(cli("host", "--players", 2, "--port", port, *JSON))


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_leaves_the_game_resumable(start):
    seat = start("play", "--players", 2, *JSON)
    seat.expect("ask")
    seat.process.send_signal(signal.SIGINT)
    assert seat.expect("left")["resumable"]
    assert seat.finish() == 130


def test_the_example_in_the_docs_plays_a_game():
    page = (Path(__file__).parents[2] / "docs" / "json-lines.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    done = subprocess.run([sys.executable, "-c", example], capture_output=True, timeout=120, check=True)
    assert done.stdout.rstrip().endswith(b" wins.")
