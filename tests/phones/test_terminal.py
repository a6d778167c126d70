"""The QR code and the requests, in a terminal of 80 by 24."""

import re

import pytest
import zxingcpp
from PIL import Image, ImageOps

from tests.cli.terminal import Tty
from tests.phones.handsets import address_of, ask, latest

pytest.importorskip("termios")

# Whether the upper and the lower half of each character is light.
HALVES = {"█": (1, 1), "▀": (1, 0), "▄": (0, 1), " ": (0, 0)}


def scanned(screen):
    """What a camera reads from the first code on a dark screen."""
    rows = [row for row in re.sub(r"\x1b\[[\d;?]*\w", "", screen).splitlines() if row.startswith(("█", "▀"))]
    width = len(re.match("█+", rows[0])[0])
    rows = rows[: (width + 1) // 2]
    pixels = bytes(255 * HALVES[letter][half] for row in rows for half in (0, 1) for letter in row[:width])
    picture = Image.frombytes("L", (width, 2 * len(rows)), pixels)
    picture = ImageOps.scale(ImageOps.expand(picture, 4), 6, Image.Resampling.NEAREST)
    return zxingcpp.read_barcode(picture).text, len(rows)


def test_the_code_scans_and_a_phone_is_let_in_by_a_typed_word(start, pick_up):
    tty = Tty(start, "host", "--name", "Ada", "--phones", streams=("stdin", "stdout", "stderr"))
    try:
        screen = tty.read_until("http://")
        url, height = scanned(screen)
        assert url == f"http://{tty.read_until('/')}/{tty.read_until('/')}/"
        assert height <= 20
        bo, eve = (pick_up(address_of(url, ask(url, name))) for name in ("Bo", "[red]Eve"))
        tty.read_until("[red]Eve asks to play")
        tty.type("let in\n")
        tty.read_until("Put a name after that")
        tty.type("turn away [red]Eve\n")
        assert latest(eve, "room", lambda room: room["room"] == "closed")["text"] == "Ada did not let you in."
        tty.type("let in\n")
        roster = latest(bo, "roster", lambda roster: len(roster["players"]) == 2)
        assert roster["players"][1]["run_by"] == 0
    finally:
        tty.close()
