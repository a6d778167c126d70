"""A home that is full or read-only, on a real file system in a mount namespace of the test's own."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

import p2parena
from p2parena import Ask, Notice, StorageError, TableError
from p2parena.storage.home import Home
from p2parena.testing.tiny import TINY
from tests.net.helpers import all_play_out, hosted, play_out, refused, until, verdict


class Disk:
    """A small tmpfs that lasts as long as a process does, and is reached through that process's root."""

    def __init__(self, holder, mount_point):
        self._holder = holder
        self.path = Path(f"/proc/{holder.pid}/root{mount_point}")
        self.home = self.path / "home"

    def fill(self):
        with suppress(OSError), (self.path / "filler").open("wb", buffering=0) as file:
            for _ in range(2000):
                file.write(bytes(4096))
        assert shutil.disk_usage(self.path).free == 0

    def make_room(self):
        (self.path / "filler").unlink()

    def make_read_only(self):
        self._holder.stdin.write(b"\n")
        self._holder.stdin.flush()
        assert self._holder.stdout.readline() == b"read-only\n"


@pytest.fixture
def disk(tmp_path):
    unable = pytest.fail if os.environ.get("CI") else pytest.skip
    if not shutil.which("unshare"):
        unable("needs Linux with unshare")
    script = (
        'mount -t tmpfs -o size=2m none "$0" && echo mounted && read line'
        ' && mount -o remount,ro "$0" && echo read-only && read line'
    )
    (tmp_path / "disk").mkdir()
    command = ["unshare", "--mount", "sh", "-c", script, tmp_path / "disk"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if holder.stdout.readline() != b"mounted\n":
            unable("cannot mount in a namespace here")
        yield Disk(holder, tmp_path / "disk")


@pytest.mark.parametrize(("spoil", "words"), [(Disk.fill, "No space"), (Disk.make_read_only, "Read-only")])
async def test_every_way_to_a_table_refuses_it_before_a_seat_is_taken(disk, tmp_path, spoil, words):
    async with p2parena.play("oracle", players=2, home=disk.home) as seat:
        await until(seat, Ask)
    spoil(disk)
    elsewhere = {"home": disk.home, "out": tmp_path / "game.p2pa"}
    async with hosted(players=2) as (host, join):
        for sitting in (
            p2parena.host(TINY, players=2, **elsewhere),
            p2parena.play(TINY, players=2, **elsewhere),
            p2parena.resume(**elsewhere),
            join(**elsewhere),
            join(way=p2parena.watch, home=disk.home),
            p2parena.demo(TINY, players=2, home=disk.home),
        ):
            with pytest.raises(StorageError, match=words):
                async with sitting:
                    pytest.fail("a seat was taken")
        async with join() as guest:
            assert {end.status for end in await all_play_out(host, guest)} == {"finished"}
    assert [game.running for game in p2parena.saved_games(disk.home)] == [False]
    async with p2parena.demo(TINY, players=2, **elsewhere) as seat:
        assert verdict(await play_out(seat)).status == "finished"


async def test_a_disk_that_fills_in_the_lobby_is_waited_for(disk):
    async with hosted(players=2, home=disk.home) as (host, join):
        disk.fill()
        async with join() as guest:
            notice = await until(host, Notice)
            assert (notice.code, "No space" in notice.text) == ("cannot-save", True)
            disk.make_room()
            ends = await all_play_out(host, guest)
    assert [(verdict(end).status, verdict(end).removed) for end in ends] == [("finished", ())] * 2


async def test_if_it_stays_full_the_player_is_told_the_truth(disk):
    async def sit():
        async with hosted(players=2, grace=1, home=disk.home) as (host, join):
            disk.fill()
            # The guest may be told that the table has closed before the host's own error is raised.
            with suppress(TableError):
                async with join():
                    await play_out(host)
            await play_out(host)

    with pytest.raises(StorageError, match=r"No space.*this seat is lost"):
        await sit()
    assert list(Home(disk.home).journals.iterdir()) == []
    assert (await refused(p2parena.resume(home=disk.home))).code == "no-saved-game"
