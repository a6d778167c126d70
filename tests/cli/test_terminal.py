"""The terminal front end in a real process, on pipes and on a pseudo-terminal."""

import re
import signal
import sys

import pytest

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_piped_input_plays_a_whole_game(cli, short_game):
    typed = "atack\n99\n?\nrules\nboard\n" + "1\n" * 2000
    done = cli("play", "--players", 2, "--ruleset", short_game, typed=typed)
    assert done.returncode == 0
    assert done.stdout.count("That is not a choice") == 2
    assert all(words in done.stdout for words in ("Most KILLs wins", "say TEXT", "Your hand", "Game over"))
    assert "\x1b" not in done.stdout
    story, _, transcript = done.stdout.rpartition("p2parena verify ")
    assert max(map(len, story.splitlines())) <= 80
    assert cli("verify", transcript.strip().strip("'\"")).returncode == 0


def test_the_lobby_names_and_chat_survive_an_ascii_locale_as_text(start):
    host = start("host", "--players", 3, "--bots", 1, "--name", "Zoë 豚", home="host", env=ASCII_LOCALE)
    lobby = host.read_until("could read their hands")
    command = re.search(r"p2parena (join \S+ --address \S+)", lobby)[1]
    assert re.search(r"Zoë 豚 +\S+", lobby)
    assert "host's bot" in lobby

    guest = start(*command.split(), "--name", "[/x][red]", "--ui", "json", home="guest", env=ASCII_LOCALE)
    assert "Zoë 豚" in guest.expect("start")["names"]
    guest.expect("event")
    guest.send({"type": "chat", "text": "[bold]é🐷\x1b[2J\u202e!"})
    shown = host.read_until("<[/x][red]> [bold]é🐷?[2J?!")
    assert "\x1b" not in shown


@posix_only
def test_ctrl_c_leaves_the_lobby(start):
    host = start("host", "--players", 2)
    host.read_until("seats taken")
    host.process.send_signal(signal.SIGINT)
    host.read_until("You left before the game began.")
    assert host.finish() == 130


@pytest.mark.slow
def test_ctrl_c_offers_to_go_on_come_back_or_resign(tty):
    player = tty("play", "--players", 2, "--pace", 0)
    player.read_until("?: help)")
    player.press_ctrl_c()
    player.read_until("Resign, for good")
    player.type("1\n")
    player.read_until("?: help)")
    player.press_ctrl_c()
    player.read_until("Resign, for good")
    player.press_ctrl_c()
    player.read_until("Your game is saved")
    assert player.running.finish() == 130

    for typed, ending in (
        ("q\n2\n", "Your game is saved"),
        ("\x04", "Your game is saved"),
        ("q\n3\n", "verify"),
    ):
        player = tty("resume", "--pace", 0)
        player.read_until("?: help)")
        player.type(typed)
        player.read_until(ending)
        assert player.running.finish() == 0


def test_a_host_is_warned_that_its_bots_leave_too(tty):
    host = tty("host", "--players", 2, "--bots", 1, "--grace", 90, "--pace", 0)
    host.read_until("`ready`")
    host.type("ready\n")
    host.read_until("?: help)")
    host.type("q\n")
    warning = " ".join(re.sub(r"\x1b(\[\w+|.)", "", host.read_until("Go on playing")).split())
    assert "holds it up for 90 s. Your bots leave with you." in warning


def test_replay_steps_forward_back_and_to_the_end(tty, demo):
    viewer = tty("replay", demo[2])
    for typed, page in (("", 1), ("\n", 2), ("\n", 3), ("b\n", 2), ("5\n", 5)):
        viewer.type(typed)
        assert re.findall(r"(\d+)/\d+", viewer.read_until("Enter: next"))[-1] == str(page)
    viewer.type("e\n")
    viewer.read_until("Game over")
    assert viewer.running.finish() == 0
