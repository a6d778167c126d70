"""Two players who share a home each get back their own seat."""

import pytest
import trio

import p2parena
from tests.net.helpers import hosted, until


@pytest.fixture
def table():
    async def leave_both():
        async with hosted("oracle", players=2) as (host, join), join(name="Bo", game=None) as guest:
            await until(guest, p2parena.Start)
            return (await until(host, p2parena.Start)).table[:8]

    return trio.run(leave_both)


def test_a_person_is_asked_and_is_later_told_how_to_return_to_that_seat(table, tty):
    player = tty("resume", "--pace", 0)
    (bos,) = [row for row in player.read_until("Which one? (1-2)").splitlines() if "Bo (you)" in row]
    player.type("7\n")
    player.read_until("Which one?")
    player.type(f"{bos.strip()[0]}\n")
    player.read_until("Oracle Rumble")
    player.running.process.terminate()
    assert f"p2parena resume {table}-1" in player.read_all()


def test_a_pipe_is_told_the_choices(table, cli):
    done = cli("resume")
    assert done.returncode == 1
    assert f"{table}-0 (Ada" in done.stderr and f"{table}-1 (Bo" in done.stderr
