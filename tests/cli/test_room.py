"""What the terminal shows of a room, and what typed lines do there, with a script of events for a seat."""

import io
import re
import time
from dataclasses import replace
from unittest.mock import Mock, call

import pytest
import trio
from rich.console import Console
from trio.testing import wait_all_tasks_blocked

import p2parena
from p2parena_cli.leaving import LeavingCost
from p2parena_cli.phones.service import Phones
from p2parena_cli.terminal import bell
from p2parena_cli.terminal.app import Terminal
from p2parena_cli.terminal.dialogue import Dialogue
from p2parena_cli.terminal.narrator import Narrator
from p2parena_cli.terminal.phones import PhonesPanel
from p2parena_cli.terminal.screen import Screen
from p2parena_cli.terminal.typed import file_name, named_seat
from tests.cli.test_drawing import LONG_NAMES, questions

NAMES = ("Ada", "Bo", "Cy", "Di")
[(START, ASK)] = questions(NAMES)
START = replace(START, seat=1, mode="friendly")
HOUSE = p2parena.load_ruleset("oracle", {"start": {"life": 3}})
BELL = "\a"


def people(names):
    return tuple(p2parena.Player(name, f"key{place}", False, "", False) for place, name in enumerate(names))


LOBBY = p2parena.Roster(
    "oracle",
    12,
    people(NAMES),
    60,
    None,
    mode="friendly",
    ruleset=HOUSE,
    changes=("Life is 3.",),
    terms="one",
)
LOBBY = replace(LOBBY, starts="when-told", code="7-amber-falcon", seat=1, text="Waiting for Bo.")
FINISHED = p2parena.End("finished", (0,), {}, "Ada wins.")


def absent(seat, agreed=(), waiting=(), seconds=None):
    return p2parena.Absent(seat, agreed, waiting, seconds, "")


def waiting_for(*seats):
    return p2parena.Waiting(seats, (), (), None, True, "Waiting.")


class Evening:
    """A live terminal of 80 by 24. `see` and `type` return the words that they caused."""

    def __init__(self, nursery, capsys):
        self.seat = Mock(spec=p2parena.Seat, in_room=True, eliminated=False, roster=None, view=ASK.view)
        self.seat.layout = None
        self.seat.invitation = p2parena.Lobby("7-amber-falcon", ("10.0.0.2:4000",))
        self.leave = Mock()
        console = Console(file=io.StringIO(), width=80, height=24, force_terminal=True, color_system=None)
        self.screen = Screen(typing=True, console=console)
        self.screen.is_live = True
        self.phones = Mock()
        self.dialogue = Dialogue(
            self.seat,
            LeavingCost(self.seat, resumed=False),
            self.screen,
            self.leave,
            PhonesPanel(self.phones, self.screen, self.seat),
        )
        self.narrator = Narrator(
            self.seat, self.dialogue, self.screen, pace=0, has_bot=False, has_keyboard=True
        )
        self._capsys = capsys
        self._send, events = trio.open_memory_channel(100)
        nursery.start_soon(self.narrator.collect, events)
        nursery.start_soon(self.narrator.narrate)

    @property
    def status(self):
        return " ".join(" ".join(self.screen._status).split())

    async def see(self, *events):
        for event in events:
            self._send.send_nowait(event)
        await wait_all_tasks_blocked()
        return " ".join(re.sub(r"\x1b(\[\d*\w|.)", " ", self._capsys.readouterr().out).split())

    async def type(self, line, at=None):
        self.screen.entered(line)
        self.dialogue.hear(line, time.monotonic() if at is None else at)
        self.narrator.wake()
        return await self.see()


@pytest.fixture
async def evening(nursery, capsys):
    return Evening(nursery, capsys)


async def test_a_guest_is_shown_the_house_rules_and_is_ready_for_those_alone(evening):
    assert "Life is 3." in await evening.see(LOBBY)
    assert "Bo (you) key1 not ready" in evening.status
    assert "Type `ready`" in evening.status
    assert "You have 3 life" in await evening.type("rules")

    # The host changes the rules behind the rulebook that is being read.
    changed = replace(LOBBY, changes=("Life is 1.",), terms="two")
    assert "Life is 1." not in await evening.see(changed)
    entered = time.monotonic()
    assert "Life is 1." in await evening.type("ready")
    assert "just changed" in await evening.type("ready", at=entered)
    await evening.type("ready", at=time.monotonic() + 5)
    await evening.type("not ready")
    assert evening.seat.ready.mock_calls == [call(terms="one"), call(terms="two"), call(False)]

    for line in ("start", "bots 2", "opponents random", "remove Cy", "game ring"):
        assert "Only the host, Ada" in await evening.type(line)


async def test_the_host_sees_and_chooses_the_opponents(evening):
    players = (LOBBY.players[0], replace(LOBBY.players[1], bot=True, run_by=0))
    await evening.see(replace(LOBBY, seat=0, players=players, opponents="default"))
    assert "Opponents: the default bot." in evening.status
    assert "`random`" in await evening.type("opponents")
    assert "There is no bot 'clever'" in await evening.type("opponents clever")
    await evening.type("opponents Random")
    assert evening.seat.change.mock_calls == [call(opponents="random")]


async def test_the_host_changes_the_table_and_is_asked_before_leaving_anyone_out(evening):
    players = (*LOBBY.players[:3], replace(LOBBY.players[3], away=True))
    await evening.see(replace(LOBBY, seat=0, players=players))
    seat = evening.seat
    for line in (
        "bots 2",
        "game Ring Arena",
        "game oracle tournament",
        "ruleset 'my rules.toml'",
        "game chess",
    ):
        await evening.type(line)
    assert seat.change.mock_calls == [
        call(bots=2),
        call("ring", ruleset=None),
        call("oracle", ruleset="tournament"),
        call(ruleset=file_name("'my rules.toml'")),
    ]

    seat.roster = replace(LOBBY, players=(players[0], *players[2:]))
    assert "Bo has gone already" in await evening.type("remove 2")
    await evening.type("remove 3")
    seat.remove.assert_called_once_with(1)

    assert "would leave out Di" in await evening.type("start")
    seat.start.assert_not_called()
    await evening.type("start")
    seat.start.assert_called_once()

    assert "closes it for Bo, Cy and Di" in await evening.type("q")
    evening.leave.assert_not_called()
    await evening.type("2")
    evening.leave.assert_called_once()


async def test_a_full_lobby_fits_the_window_and_still_names_everyone(evening):
    await evening.see(replace(LOBBY, players=people(LONG_NAMES)))
    assert len(evening.screen._status) < 20
    assert all(name in evening.status for name in LONG_NAMES)


async def test_no_number_answers_the_question_about_an_absent_player(evening):
    await evening.see(LOBBY, START, replace(ASK, options=ASK.options[:1]))
    before = time.monotonic() - 1
    assert BELL in await evening.see(absent(2))
    assert "Cy is away" in evening.status
    assert "It is your move" in evening.status
    for line in ("3", "2", "", "y", "yes", "play", "on", "play on Di", "1", "1", "2", "3"):
        await evening.type(line)
    await evening.type("play on", at=before)
    evening.seat.choose.assert_called_once()
    evening.seat.play_on.assert_not_called()

    assert BELL in await evening.see(absent(2, agreed=(0,), seconds=15))
    assert re.search(r"Ada says play on. Unless you say wait within \d+ s, you agree", evening.status)
    later = evening.dialogue.place.absences.lines(time.monotonic() + 9.5)
    assert re.search("within [1-6] s", later[0].plain)
    await evening.type("q")
    await evening.type("wait")
    evening.seat.wait.assert_called_once_with(2)
    await evening.type("1")

    await evening.see(absent(3))
    assert "Without whom?" in await evening.type("play on")
    await evening.type("Play on without di")
    evening.seat.play_on.assert_called_once_with(3)
    assert "Cy is back." in await evening.see(p2parena.AbsenceOver(2, "Cy is back."))
    assert "Cy" not in evening.status


async def test_the_bell_rings_for_the_first_of_a_run_of_questions(evening, monkeypatch):
    monkeypatch.setattr(bell, "LOOKING_AWAY_SECONDS", 0)
    ask, rings = replace(ASK, options=ASK.options[:1]), []
    await evening.see(LOBBY, START)
    turn = p2parena.Happening(3, {"kind": "turn", "seat": 1}, "Your turn.")
    for between in ([], [waiting_for(1)], [waiting_for(0), waiting_for(1)], [], [turn]):
        rings.append((await evening.see(*between, ask)).count(BELL))
        await evening.type("1")
    assert rings == [1, 0, 1, 0, 1]


def test_a_moment_spent_waiting_does_not_end_a_run():
    ringer, rings = bell.Bell(), []
    for since, now in ((0, 0), (10, 11), (20, 23)):
        ringer.note_waiting_for_others(since)
        ringer.note_question(now)
        rings.append(ringer.take())
    assert rings == [True, False, True]


async def test_an_eliminated_player_is_free_to_go_and_has_given_nothing_up(evening):
    await evening.see(LOBBY, START)
    evening.seat.eliminated = True
    shown = await evening.see(*(p2parena.Removal(seat, "resigned", "Out.", True) for seat in (1, 2)))
    assert "You are out, and free to go. Stay to watch" in shown
    assert "`q` leaves" in evening.status
    assert (await evening.type("who")).count("eliminated") == 2
    assert "resign" not in (await evening.type("q")).lower()
    evening.leave.assert_called_once()


async def test_the_next_game_starts_afresh(evening):
    stalled = p2parena.Waiting((0,), (0,), (0,), None, False, "Too few.")
    story = p2parena.Happening(1, {"kind": "turn", "seat": 0}, "An old line.")
    await evening.see(LOBBY, START, story, ASK, stalled, absent(0), p2parena.Spectators(2, "2 watch."))
    assert "2 watch." in await evening.type("who")
    assert "p2parena join 7-amber-falcon --address 10.0.0.2:4000" in await evening.type("code")
    await evening.type("q")
    score = p2parena.Score(1, (p2parena.Standing("Ada", "key0", False, 1, 1),), "")
    assert re.search("Ada wins.*Ada won 1 of 1", await evening.see(FINISHED, score))
    assert "`again ring` for Ring Arena" in evening.status
    await evening.type("3")
    evening.seat.resign.assert_not_called()
    await evening.type("again ring")
    evening.seat.again.assert_called_once_with("ring", ruleset=None)

    ruleset = p2parena.load_ruleset("ring")
    ring = replace(LOBBY, game="ring", ruleset=ruleset, changes=(), players=people(["Cy", "Bo"]), terms="two")
    assert re.search(f"Cy calls the next game.*{BELL}", await evening.see(ring))
    await evening.see(p2parena.Notice("lobby-closed", "The host closed the table."))
    assert "Type `again` for a rematch, `again ring`" in evening.status
    shown = await evening.see(ring, p2parena.Start("cd", "ring", 1, ("Cy", "Bo"), ruleset))
    assert "Each round you gain mana" in shown
    assert evening.dialogue.place.question is None
    assert not evening.dialogue.place.is_asked_about_someone
    assert "An old line" not in await evening.type("log")
    assert not re.search("away|watch\\.", (await evening.type("who")).partition("A friendly table")[0])


async def test_a_returning_player_gets_the_roster_and_the_chat_after_the_past(evening):
    past = p2parena.Happening(1, {"kind": "turn", "seat": 0}, "Long ago.")
    said = p2parena.Chat(0, "Ada", "pizza", earlier=True)
    shown = await evening.see(
        replace(LOBBY, text="", under_way=True), said, START, past, p2parena.View(1, ASK.view)
    )
    assert re.search(r"Long ago.*Bo \(you\) key1.*Life is 3.*\(earlier\) <Ada> pizza", shown)
    assert shown.count("pizza") == 1
    assert not re.search("`ready`|Most KILLs wins", shown)

    await evening.type("put away")
    evening.leave.assert_not_called()
    await evening.see(p2parena.Notice("maybe-over", "Nobody is here."))
    assert "`put away`" in evening.status
    await evening.see(past)
    assert "`put away`" not in evening.status


@pytest.mark.parametrize(
    ("typed", "seat"), [("al", 0), ("ALB", 1), ("2", 1), ("3", 2), ("a", None), ("", None)]
)
def test_a_player_is_named_by_number_name_or_a_start_that_is_theirs_alone(typed, seat):
    assert named_seat(typed, {0: "Al", 1: "Albert", 2: "2"}) == seat


def test_rows_wait_while_the_cursor_has_left_the_prompt(capsys):
    console = Console(file=io.StringIO(), width=80, height=24, force_terminal=True)
    screen = Screen(typing=True, console=console, enter_is_pressed=lambda: True)
    screen.is_live = True
    screen.prompt()
    screen.show_rows(["News."])
    assert "News." not in capsys.readouterr().out
    screen.entered("one", "two")
    assert capsys.readouterr().out == "\x1b[2A\x1b[2BNews.\n"


async def test_the_end_of_piped_input_waits_for_the_score_that_follows_a_result(capsys, autojump_clock):
    class SlowSeat:
        in_room, eliminated, view, layout, roster = True, False, None, None, None

        async def __aiter__(self):
            for event in (START, p2parena.View(1, ASK.view), FINISHED, p2parena.Score(2, (), "")):
                yield event
                await trio.sleep(1)
            await trio.sleep_forever()

    async def nothing():
        return []

    keyboard = Mock(is_terminal=False, entered_together=nothing)
    terminal = Terminal(keyboard, pace=0, bot="default", home=None, opening="", resuming=False)
    await terminal.run(SlowSeat(), Phones(None, None, None))
    assert "The score after 2 games" in capsys.readouterr().out
