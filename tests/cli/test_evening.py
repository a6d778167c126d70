"""A room in real processes: on pseudo-terminals, and through a pipe."""

import re
import signal

import pytest

import p2parena

pytestmark = pytest.mark.slow


def gather(tty, short_game, *guests):
    """A friendly table of Ada and her guests, whose game has begun."""
    flags = ("--ruleset", short_game, "--mode", "friendly", "--grace", 3)
    ada = tty("host", *flags, "--name", "Ada", "--pace", 0, home="Ada")
    join = re.search(r"p2parena (join \S+ --address [\d.:]+)", ada.read_until("`start`"))[1].split()
    players = [ada]
    for name in guests:
        players.append(guest := tty(*join, "--name", name, "--pace", 0, home=name))
        assert "start.life is 6, not 20" in guest.read_until("`ready`")
        guest.type(f"say I am {name}\nready\n")
        ada.read_until(f"I am {name}")
    ada.type("start\n")
    for player in players:
        player.read_until("At the table: Ada")
    return players


def test_three_friends_gather_play_on_without_a_sleeper_and_play_again_without_the_host(tty, short_game, cli):
    ada, bo, cy = gather(tty, short_game, "Bo", "Cy")

    with cy.running.asleep():
        for player in (ada, bo):
            assert "\a" in player.read_until("Cy is away")
        bo.type("wait\n")
        ada.read_until("Bo says wait")
        ada.type("play on\n")
        bo.read_until("Ada says play on")
    cy.read_until("asleep or stopped")
    for player in (ada, bo):
        player.read_until("Cy is back")

    cy.running.process.send_signal(signal.SIGSTOP)
    for player in (ada, bo):
        player.read_until("unless someone says to play on")
    ada.type("play on\n")
    bo.read_until("The table plays on without Cy")
    cy.running.process.send_signal(signal.SIGCONT)
    cy.read_until("dropped you")

    ada.type("q\n3\n")
    # The status can offer the next game a moment before the score. It is drawn again below the score.
    bo.read_until("won 1 of 1")
    for player in (bo, ada):
        player.read_until("`again ring`")
    ada.type("q\n")
    transcript = re.search(r"p2parena verify (\S+)", ada.read_all())[1]
    assert ada.running.finish() == 0
    assert cli("verify", transcript).returncode == 0

    cy.read_until("`again ring`")
    bo.type("again ring\n")
    cy.read_until("Bo calls the next game")
    for player in (bo, cy):
        player.read_until("Ring Arena, with the standard rules")
        player.type("ready\n")
    for player in (bo, cy):
        assert "Your hand" not in player.read_until("Choose your mage")


def test_a_player_who_finds_nobody_there_can_put_the_game_away(tty, short_game, tmp_path):
    ada, bo = gather(tty, short_game, "Bo")
    bo.type("say see you\n")
    bo.read_until("<Bo>")
    for player in (bo, ada):
        player.running.process.terminate()
        player.read_until("Your game is saved")
        player.running.finish()
    assert len(p2parena.saved_games(tmp_path / "Bo")) == 1

    bo = tty("resume", "--pace", 0, home="Bo")
    shown = bo.read_until("`put away`")
    assert re.search(r"start.life is 6.*earlier.*see you", shown, re.DOTALL)
    bo.type("put away\n")
    bo.read_until("The game is put away")
    assert bo.running.finish() == 0
    assert p2parena.saved_games(tmp_path / "Bo") == []


def test_a_pipe_walks_a_room_until_its_input_ends(cli, short_game):
    typed = "bots 1\nstart\n" + "1\n" * 500 + "again ring\nready\n"
    done = cli("host", "--room", "--ruleset", short_game, typed=typed)
    assert done.returncode == 0
    order = "Game over.*The score after 1 game.*Choose your mage.*Your game is saved.*p2parena verify"
    assert re.search(order, done.stdout, re.DOTALL)
    assert not re.search("[\a\x1b]", done.stdout)


def test_a_bot_in_a_room_plays_on_after_the_input_ends(cli, short_game):
    flags = ("--room", "--bot", "default", "--players", 2, "--bots", 1, "--ruleset", short_game)
    assert "The score after 2 games" in cli("host", *flags, typed="ready\nagain\nready\n").stdout
    assert "You left before the game began" in cli("host", *flags).stdout


def test_without_the_room_a_terminal_starts_when_full_and_ends_after_the_result(tty, short_game):
    flags = ("--players", 2, "--bots", 1, "--ruleset", short_game, "--pace", 0)
    host = tty("host", "--no-room", *flags)
    assert "start.life is 6, not 20" in host.read_until("?: help)")
    host.type("q\n3\n")
    host.read_until("p2parena verify")
    assert host.running.finish() == 0
