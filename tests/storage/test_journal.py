import pytest

from p2parena import StorageError
from p2parena.storage.journal import Journal

BATCHES = [[b"ticket"], [b"entry", b"ack"], [b"final"]]


@pytest.fixture
def path(tmp_path):
    journal = Journal(tmp_path / "seat.journal")
    for batch in BATCHES:
        journal.append(batch)
    journal.close()
    return journal.path


def reopened(path, add=()):
    journal = Journal(path)
    if add:
        journal.append(add)
    journal.close()
    return journal.earlier


@pytest.mark.parametrize("filler", [b"", bytes(64)])
def test_a_journal_torn_at_any_byte_keeps_its_whole_batches_and_goes_on(path, filler):
    data, lengths = path.read_bytes(), set()
    for size in range(19 if filler else 0, len(data)):
        path.write_bytes(data[:size] + filler)
        kept = reopened(path, [b"later"])
        assert reopened(path) == [*kept, b"later"]
        assert kept == [b"ticket", b"entry", b"ack"][: len(kept)]
        lengths.add(len(kept))
    assert lengths == {0, 1, 3}


def test_a_record_that_looks_like_a_frame_does_not_spoil_a_torn_journal(path, tmp_path):
    other = tmp_path / "other.journal"
    reopened(other, [path.read_bytes(), b"end"])
    other.write_bytes(other.read_bytes()[:-1])
    assert reopened(other) == []


@pytest.mark.parametrize("at", [20, 28, 36, 75])
def test_damage_before_the_end_is_refused_and_left_as_it_is(path, at):
    damaged = bytearray(path.read_bytes())
    damaged[at] ^= 1
    path.write_bytes(damaged)
    with pytest.raises(StorageError, match="might sign something twice"):
        Journal(path)
    assert path.read_bytes() == damaged


def test_opening_a_journal_changes_nothing(path):
    torn = path.read_bytes()[:40]
    path.write_bytes(torn)
    assert (reopened(path), path.read_bytes()) == ([], torn)


def test_another_version_is_named(path):
    path.write_bytes(path.read_bytes().replace(b"journal 1", b"journal 2"))
    with pytest.raises(StorageError, match="version 2, and this p2parena reads 1"):
        Journal(path)
