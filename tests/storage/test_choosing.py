"""Which game `resume` takes when a home holds several."""

import os
import threading

import pytest
from filelock import FileLock

import p2parena
from p2parena import Ask, Start
from p2parena.storage.home import Home
from p2parena.storage.saved import game_folders
from p2parena.testing.tiny import TINY
from tests.net.helpers import hosted, refused, until


async def left_game(age):
    async with p2parena.play(TINY, players=2) as seat:
        start = await until(seat, Start)
    (journal,) = Home(None).journals.glob(f"{start.table[:16]}-0/seat.journal")
    os.utime(journal, (1e9 - age, 1e9 - age))
    return start.table


def resume(table=None):
    return p2parena.resume(table, game=TINY)


async def resumed(table=None):
    async with resume(table) as seat:
        start = await until(seat, Start)
    return start.table, start.seat


async def test_two_seats_of_a_table_are_never_guessed_between():
    async with hosted(players=2) as (host, join), join(name="Bo") as guest:
        table = (await until(host, Start)).table
        await until(guest, Ask)
    for wanted in (None, table[:8]):
        error = await refused(resume(wanted))
        assert error.code == "several-saved-games"
        assert f"{table[:8]}-0 (Ada" in str(error) and f"{table[:8]}-1 (Bo" in str(error)
    assert await resumed(f"{table}-1") == (table, 1)
    assert (await refused(resume(f"{table}-2"))).code == "no-saved-game"
    async with resume(f"{table[:8]}-0"):
        assert (await refused(resume(f"{table[:8]}-0"))).code == "journal-locked"
        assert await resumed() == (table, 1)


async def test_a_program_gets_the_latest_table_and_passes_over_one_that_is_running():
    older = await left_game(age=100)
    latest = await left_game(age=0)
    assert await resumed() == (latest, 0)
    async with resume(latest):
        assert await resumed() == (older, 0)
    oldest = await left_game(age=200)
    async with p2parena.play(TINY, players=2) as running:
        await until(running, Start)
        error = await refused(resume())
    assert all(table[:8] in str(error) for table in (latest, older, oldest))


async def test_an_empty_journal_does_not_hide_a_game():
    table = await left_game(age=100)
    empty = Home(None).journals / "0123456789abcdef-0"
    empty.mkdir()
    (empty / "seat.journal").touch()
    assert await resumed() == (table, 0)


@pytest.mark.parametrize("second", ["resumes", "looks"])
async def test_one_who_only_looks_is_not_taken_for_a_player(monkeypatch, second):
    table = await left_game(age=0)
    looking, release = threading.Event(), FileLock.release

    def release_slowly(lock, force=False):
        if threading.current_thread() is looker and lock.lock_file.endswith("lock") and not looking.is_set():
            looking.set()
            threading.Event().wait(0.2)
        release(lock, force)

    monkeypatch.setattr(FileLock, "release", release_slowly)
    looker = threading.Thread(target=lambda: game_folders(Home(None))[0].running)
    looker.start()
    assert looking.wait(30)
    if second == "resumes":
        assert await resumed() == (table, 0)
    else:
        assert not game_folders(Home(None))[0].running
    looker.join()
