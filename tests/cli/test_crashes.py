"""Real processes that are killed, and a disk that fills up."""

import json
import sys
import time
from random import Random

import pytest

from tests.processes import Players, last


@pytest.fixture
def table(start):
    players = Players()
    host = players.add(start("host", "--players", 2, "--ui", "json", "--name", "Ada", home="ada"))
    lobby = players.wait(lambda: last(host, "lobby"))

    def join(**options):
        arguments = ("join", lobby["code"], "--address", lobby["addresses"][0], "--ui", "json")
        return players.add(start(*arguments, home="bo", **options))

    return players, host, join, lambda: players.add(start("resume", "--ui", "json", home="bo"))


def assert_finished_whole(cli, results):
    done = cli("verify", "--json", *(result["transcript"] for result in results))
    assert done.returncode == 0
    assert [json.loads(line)["removed"] for line in done.stdout.splitlines()] == [[], []]


@pytest.mark.slow
def test_a_seat_killed_at_any_moment_resumes_and_never_signs_twice(table, cli, tmp_path):
    players, host, join, resume = table
    guest, rng = join(), Random(1)
    while players.settle() is not guest:
        players.move(1)
    before = last(guest, "ask")
    for kill in range(5):
        guest.process.kill()
        guest.process.wait()
        (journal,) = tmp_path.glob("bo/journals/*/seat.journal")
        with journal.open("ab") as file:
            file.write(journal.read_bytes()[27 : 27 + 40 * kill])
        guest = resume()
        if kill == 0:
            assert players.wait(lambda guest=guest: last(guest, "ask")) == before
        players.wait(lambda guest=guest: last(guest, "view"))
        players.move(2)
        time.sleep(rng.uniform(0, 0.02))
    assert_finished_whole(cli, players.finish(host, guest))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process's file size")
@pytest.mark.slow
def test_a_full_disk_stops_the_seat_with_a_message_and_loses_nothing(table, cli):
    import resource

    players, host, join, resume = table
    guest = join()
    players.wait(lambda: last(guest, "start"))
    resource.prlimit(guest.process.pid, resource.RLIMIT_FSIZE, (40_000, 40_000))
    players._allowed = 1000
    error = players.wait(lambda: last(guest, "error"))
    assert (error["code"], guest.process.wait()) == ("storage", 1)
    assert "Nothing is lost" in guest.process.stderr.read().decode()
    assert_finished_whole(cli, players.finish(host, resume()))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_many_peers_in_one_process_outgrow_a_low_limit_on_open_files(start, tmp_path):
    import resource

    def lower_the_limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (20, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))

    demo = start("demo", "--players", 6, "--ui", "json", preexec_fn=lower_the_limit)
    assert demo.expect("waiting", "error")["unreachable"] == []
