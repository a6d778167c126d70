"""A player's name is remembered, and its file never keeps anyone from a table."""

import pytest

from p2parena.storage.home import Home


def test_a_name_is_remembered_and_written_only_when_it_changes(tmp_path):
    home, file = Home(tmp_path / "home"), tmp_path / "home" / "name"
    assert home.remembered_name() is None
    assert not home.path.exists()
    home.remember_name("Zoë")
    written = file.stat().st_ino
    home.remember_name("Zoë")
    home.remember_name("two\nlines")
    assert (file.stat().st_ino, file.read_bytes()) == (written, "p2parena name 1\nZoë\n".encode())
    home.remember_name("🐷" * 24)
    assert Home(home.path).remembered_name() == "🐷" * 24


@pytest.mark.parametrize(
    "stored",
    [b"", b"Ann", b"p2parena name 2\nAnn\n"]
    + [
        b"p2parena name 1\n" + name for name in (b"", b"\xff", b"\x1b[2J", b"x" * 999, b" A", b"\xe2\xa0\x80")
    ],
)
def test_a_damaged_name_counts_as_none_and_is_replaced(tmp_path, stored):
    (tmp_path / "name").write_bytes(stored)
    assert Home(tmp_path).remembered_name() is None
    Home(tmp_path).remember_name("Ann")
    assert Home(tmp_path).remembered_name() == "Ann"


@pytest.mark.parametrize("home", ["file", "file/below", "."])
def test_a_name_that_cannot_be_written_is_forgotten(tmp_path, home):
    (tmp_path / "file").touch()
    (tmp_path / "name").mkdir()
    Home(tmp_path / home).remember_name("Ann")
    assert Home(tmp_path / home).remembered_name() is None
