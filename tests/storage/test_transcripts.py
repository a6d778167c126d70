"""Saving a transcript destroys nothing, and failing to save one hides nothing."""

import errno
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import p2parena
from p2parena import Ask, End, Notice, Start, StorageError
from p2parena.storage import transcripts
from p2parena.storage.files import drafted, publish
from p2parena.storage.home import Home
from p2parena.storage.transcripts import TranscriptFile
from p2parena.testing.tiny import TINY
from tests.net.helpers import all_play_out, hosted, play_out, refused, until, verdict
from tests.table import Table

posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes, devices or links")


@pytest.fixture
def out(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games" / "game.p2pa"


@pytest.fixture(scope="module")
def game():
    """A charter, and a short and a whole transcript of its game."""
    table = Table()
    table.run(until=lambda: table.step() >= 1)
    short = table.peers[0].transcript()
    return table.tickets[0].charter, short, table.run(60).peers[0].transcript()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


async def watch(sitting, meanwhile=lambda: None):
    """The `End`, and the notices' texts by code."""
    async with sitting as seat:
        meanwhile()
        events = [event async for event in seat]
    assert isinstance(events[0], Start)
    return events[-1], {event.code: event.text for event in events if isinstance(event, Notice)}


def demo(seed=1, **options):
    return p2parena.demo(TINY, players=2, seed=seed, **options)


async def test_earlier_transcripts_are_moved_aside_and_the_player_is_told(out):
    played = []
    for seed in (1, 2, 3):
        end, notices = await watch(demo(seed, out=out))
        played.append(end.transcript.read_bytes())
    assert contents(out.parent) == dict(zip(["game-2.p2pa", "game-3.p2pa", "game.p2pa"], played, strict=True))
    assert notices["transcript-moved"].endswith("game-3.p2pa")


async def test_a_file_with_something_else_in_it_is_refused_before_play(out):
    out.write_text("4 Spark Mote\n")
    for sitting in (demo(out=out), p2parena.host(TINY, players=2, out=out)):
        assert "something else in it" in str(await refused(sitting, StorageError))
    assert contents(out.parent) == {"game.p2pa": b"4 Spark Mote\n"}


async def test_an_empty_file_and_the_same_game_are_simply_replaced(out):
    out.touch()
    async with p2parena.play(TINY, players=2, out=out) as seat:
        await until(seat, Ask)
    assert p2parena.verify(out, game=TINY).status == "unfinished"
    end, notices = await watch(p2parena.resume(game=TINY, bot="default"))
    assert (end.transcript, verdict(end).status, notices) == (out, "finished", {})
    assert list(contents(out.parent)) == ["game.p2pa"]


async def test_a_file_that_appears_during_the_game_is_left_alone(out):
    end, notices = await watch(demo(out=out), lambda: out.write_text("notes"))
    assert (out.read_text(), end.transcript.name, verdict(end).status) == ("notes", "game-2.p2pa", "finished")
    assert notices["transcript-elsewhere"].endswith(str(end.transcript))


@pytest.mark.parametrize(("ended", "theirs"), [(True, "game-2.p2pa"), (False, "game.p2pa")])
def test_a_transcript_that_appears_during_the_game_is_kept(out, game, ended, theirs):
    charter, _, whole = game
    other, notices = Table(seed=1).peers[0].transcript(), []
    out.write_bytes(other)
    file = TranscriptFile(Home(None), out, notices.append)
    file.save(charter, 0, whole, ended=ended)
    assert contents(out.parent) == {theirs: other, file.path.name: whole}
    assert len(notices) == 1


async def test_two_seats_and_a_spectator_can_share_one_out(out):
    async with (
        hosted(players=2, out=out) as (host, join),
        join(out=out) as guest,
        join(way=p2parena.watch, out=out) as spectator,
    ):
        await until(spectator, Start)
        ends = await all_play_out(host, guest, spectator)
    assert [(end.transcript, verdict(end).status) for end in ends] == [(out, "finished")] * 3
    assert list(contents(out.parent)) == ["game.p2pa"]


@pytest.mark.parametrize("named", [True, False], ids=["out", "home"])
def test_a_shorter_copy_never_replaces_a_longer(out, game, named):
    charter, short, whole = game
    files = [TranscriptFile(Home(None), out if named else None, [].append) for _ in range(3)]
    for file, transcript in zip(files, (whole, short, short), strict=True):
        file.save(charter, None, transcript, ended=False)
    assert contents(files[0].path.parent) == {files[0].path.name: whole, files[1].path.name: short}


def test_a_file_that_is_about_to_be_deleted_has_a_name_that_no_other_seat_takes(tmp_path, game, monkeypatch):
    charter, short, whole = game
    out, unlink = tmp_path / "out" / "game.p2pa", Path.unlink
    out.parent.mkdir()
    out.touch()

    def another_seat_saves_first(path, **options):
        if path.suffix == ".p2pa":
            monkeypatch.setattr(Path, "unlink", unlink)
            TranscriptFile(Home(None), out.with_stem("game-2"), [].append).save(charter, 1, whole, ended=True)
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", another_seat_saves_first)
    TranscriptFile(Home(None), out, [].append).save(charter, 0, short, ended=True)
    assert contents(out.parent) == {"game.p2pa": short, "game-2.p2pa": whole}


def test_seats_that_save_at_the_same_moment_never_lose_the_longest(tmp_path, game):
    charter, short, whole = game

    def save(out, transcript):
        together.wait(30)
        TranscriptFile(Home(None), out, [].append).save(charter, 0, transcript, ended=True)

    together = threading.Barrier(3)
    with ThreadPoolExecutor(3) as pool:
        for attempt in range(20):
            out = tmp_path / str(attempt) / "game.p2pa"
            out.parent.mkdir()
            out.touch()
            list(pool.map(save, [out] * 3, (short, whole, short)))
            assert whole in contents(out.parent).values()


def test_a_name_that_is_taken_and_then_free_for_a_moment_is_not_renamed_over(monkeypatch, out):
    out.write_bytes(b"another seat's")
    monkeypatch.setattr(os.path, "lexists", lambda path: False)
    with drafted(out.parent, b"ours") as draft:
        assert not publish(draft, out)
    assert contents(out.parent) == {out.name: b"another seat's"}


def test_a_file_that_is_moved_away_while_it_is_looked_at_is_not_taken_for_a_pipe(monkeypatch, out):
    look = Path.stat

    def look_and_move(path, **options):
        found = look(path, **options)
        path.unlink()
        return found

    out.touch()
    with monkeypatch.context() as patched:
        patched.setattr(Path, "stat", look_and_move)
        assert not transcripts._is_stream(out)


async def test_a_default_name_that_is_taken_is_not_overwritten():
    first, _ = await watch(demo())
    again, _ = await watch(demo())
    assert again.transcript == first.transcript
    first.transcript.write_bytes(other := Table().peers[0].transcript())
    end, _ = await watch(demo())
    assert (first.transcript.read_bytes(), verdict(end).status) == (other, "finished")


@posix
async def test_a_link_stays_a_link(out, tmp_path):
    link = tmp_path / "latest"
    link.symlink_to(out)
    for seed in (1, 2):
        await watch(demo(seed, out=link))
    assert link.is_symlink()
    assert sorted(contents(out.parent)) == ["game-2.p2pa", "game.p2pa"]
    out.unlink()
    end, _ = await watch(demo(3, out=link), lambda: out.write_text("notes"))
    assert end.transcript == out.with_name("game-3.p2pa")


@posix
async def test_a_device_or_a_pipe_is_written_to(out):
    end, notices = await watch(demo(out=os.devnull))
    assert (end.transcript, notices, Path(os.devnull).is_char_device()) == (Path(os.devnull), {}, True)
    os.mkfifo(out)
    reader = os.open(out, os.O_RDONLY | os.O_NONBLOCK)
    with os.fdopen(reader, "rb") as pipe:
        await watch(demo(out=out))
        assert p2parena.verify(pipe.read(), game=TINY).status == "finished"


@posix
async def test_a_pipe_that_nobody_reads_does_not_hold_back_the_result(out, monkeypatch):
    monkeypatch.setattr(transcripts, "MAX_PIPE_SECONDS", 0.05)
    os.mkfifo(out)
    end, notices = await watch(demo(out=out))
    assert (end.transcript.parent, verdict(end).status) == (Home(None).transcripts, "finished")
    assert "nothing reads from it" in notices["transcript-elsewhere"]
    # Lets the abandoned writer go.
    os.close(os.open(out, os.O_RDONLY | os.O_NONBLOCK))


@pytest.mark.parametrize("named", [True, False], ids=["out", "home"])
async def test_a_transcript_that_windows_holds_open_gets_another_name(out, monkeypatch, named):
    async with p2parena.play(TINY, players=2, out=out if named else None) as seat:
        await until(seat, Ask)
    held, before, replace = seat.transcript, seat.transcript.read_bytes(), Path.replace

    def replace_as_windows_does(source, target):
        if held in (source, target):
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_as_windows_does)
    end, _ = await watch(p2parena.resume(game=TINY, bot="default"))
    assert verdict(end).status == "finished"
    assert contents(held.parent) == {held.name: before, f"{held.stem}-2.p2pa": end.transcript.read_bytes()}


@pytest.mark.parametrize("status", ["finished", pytest.param("resigned", marks=pytest.mark.slow)])
async def test_with_nowhere_to_save_the_result_shows_and_the_game_is_kept(status):
    folder = Home(None).transcripts
    async with p2parena.play(TINY, players=3) as seat:
        ask = await until(seat, Ask)
        folder.rmdir()
        folder.touch()
        if status == "resigned":
            seat.resign()
            assert (await until(seat, Notice)).code == "transcript-unsaved"
        else:
            seat.choose(ask.id, 0)
        end = await play_out(seat)
    assert (end.status, end.transcript) == (status, None)
    folder.unlink()
    async with p2parena.resume(game=TINY) as seat:
        again = await until(seat, End)
    assert (again.status, again.winners, again.transcript.exists()) == (status, end.winners, True)
    assert list(Home(None).journals.iterdir()) == []


def test_a_command_shows_the_result_and_then_fails_if_no_transcript_could_be_saved(start):
    seat = start("play", "--players", 2, "--ui", "json")
    seat.expect("ask")
    folder = Home(None).transcripts
    folder.rmdir()
    folder.touch()
    seat.send({"type": "resign"})
    assert "p2parena resume" in seat.expect("notice")["text"]
    assert seat.expect("result")["transcript"] is None
    assert (seat.process.wait(), seat.process.stdout.read()) == (1, b"")


@posix
def test_standard_output_can_take_the_transcript(start, tmp_path):
    (tmp_path / "short.toml").write_text("[start]\nlife = 3\nshield = 0\n")
    demo = start("demo", "--players", 2, "--ruleset", tmp_path / "short.toml", "--out", "/dev/stdout")
    assert b"p2parena transcript 1\n" in demo.process.stdout.read()
    assert demo.finish() == 0
