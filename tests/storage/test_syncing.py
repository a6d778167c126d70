"""A power cut loses nothing: the real calls come in an order that is safe at every point."""

import errno
import os
from pathlib import Path

import pytest

import p2parena
from p2parena.storage import files
from p2parena.storage.home import Home
from p2parena.testing.tiny import TINY
from tests.net.helpers import until

fcntl = pytest.importorskip("fcntl")
FULL_SYNC = 51


@pytest.fixture
def calls(monkeypatch):
    """As on a Mac. Each call as (kind, inode of the file, its path, inode of its folder)."""
    made, fsync = [], os.fsync

    def full_sync(descriptor, command):
        assert command == FULL_SYNC
        fsync(descriptor)
        made.append(("sync", os.fstat(descriptor).st_ino, None, None))

    def note(name, kind, argument):
        real = getattr(os, name)

        def call(*arguments, **options):
            real(*arguments, **options)
            path = Path(arguments[argument])
            inode = None if kind == "delete" else path.stat().st_ino
            made.append((kind, inode, path, path.parent.stat().st_ino))

        monkeypatch.setattr(os, name, call)

    for name in ("replace", "rename", "link"):
        note(name, "name", 1)
    note("mkdir", "folder", 0)
    note("unlink", "delete", 0)
    monkeypatch.setattr(files, "sys", type("Mac", (), {"platform": "darwin"}))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", FULL_SYNC, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", full_sync)
    monkeypatch.setattr(os, "fsync", lambda descriptor: pytest.fail("a plain fsync"))
    return made


async def test_all_is_on_the_disk_before_the_journal_goes(calls, tmp_path):
    async with p2parena.play(TINY, players=2, bot="default", home=tmp_path / "new" / "home") as seat:
        end = await until(seat, p2parena.End)
    (gone,) = [at for at, call in enumerate(calls) if call[0] == "delete" and call[2].name == "seat.journal"]
    named = set()
    for at, (kind, inode, path, folder) in enumerate(calls[:gone]):
        if kind == "name":
            assert calls[at - 1][:2] == ("sync", inode), path
        if kind in ("name", "folder") and path.is_relative_to(tmp_path):
            assert ("sync", folder, None, None) in calls[at:gone], path
            named.add(path.name)
    assert named >= {"new", "home", "journals", "transcripts", "key", "seat.journal", end.transcript.name}


@pytest.mark.parametrize(("number", "falls_back"), [(errno.ENOTSUP, True), (errno.EIO, False)])
def test_only_a_drive_without_a_full_sync_gets_a_plain_one(calls, monkeypatch, tmp_path, number, falls_back):
    def refuse(descriptor, command):
        raise OSError(number, os.strerror(number))

    plain = []
    monkeypatch.setattr(fcntl, "fcntl", refuse)
    monkeypatch.setattr(os, "fsync", plain.append)
    if falls_back:
        files.write_whole(tmp_path / "file", b"data")
        assert len(plain) == 2
    else:
        with pytest.raises(p2parena.StorageError, match=os.strerror(number)):
            files.write_whole(tmp_path / "file", b"data")
        assert list(tmp_path.iterdir()) == []


def test_two_that_make_the_key_at_once_get_the_same_key(monkeypatch):
    random, rival = os.urandom, []

    def let_a_rival_in(count):
        """It is called once the key has been found missing."""
        monkeypatch.setattr(os, "urandom", random)
        rival.append(Home(None).key().public)
        return random(count)

    monkeypatch.setattr(os, "urandom", let_a_rival_in)
    assert [Home(None).key().public] == rival


def test_a_drive_without_hard_links_takes_a_new_file_and_keeps_an_old_one(monkeypatch, tmp_path):
    def refuse(source, target):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    for data, first in ((b"one", True), (b"two", False)):
        with files.drafted(tmp_path, data) as draft:
            assert files.publish(draft, tmp_path / "file") == first
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"one"]
