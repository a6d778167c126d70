"""Games that are over are listed wherever their transcripts went, and any game can be put away."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import p2parena
from p2parena import End, Start, TableError, finished_games, put_away, saved_games
from p2parena.log.charter import read_charter
from p2parena.log.transcript import write_transcript
from p2parena.registry import rules_finder
from p2parena.storage import unnoted
from p2parena.storage.endings import first_record
from p2parena.storage.finished import note_ending
from p2parena.storage.home import Home
from p2parena.storage.saved import game_folders
from p2parena.testing.tiny import TINY
from tests.net.helpers import play_out, until

FIRST = Path(__file__).parents[1] / "promises" / "recorded" / "first"
WON = End("finished", (1,), {}, "Bo wins.")
LEFT = End("resigned", (), {}, "You have left the table.")


@pytest.fixture
def home():
    return Home(None)


def note(home, game, path, seat=0, end=WON):
    """A recorded game ends for this seat, with its transcript at `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(FIRST / f"{game}.p2pa", path)
    charter = read_charter(first_record(path), rules_finder())
    note_ending(home, charter, seat, replace(end, transcript=path))
    return charter


def refusal(table):
    with pytest.raises(TableError) as raised:
        put_away(table)
    return raised.value


def test_noted_games_are_listed_latest_first_without_verifying(home, tmp_path, monkeypatch):
    monkeypatch.delattr(unnoted, "judge")
    assert finished_games() == []
    assert not home.finished.exists()
    charter = note(home, "oracle", home.transcripts / "oracle-seat0.p2pa")
    note(home, "ring", tmp_path / "out.p2pa", seat=None)
    watched, played = finished_games()
    who = (charter.table.hex(), "oracle", charter.names, 0)
    file = home.transcripts / "oracle-seat0.p2pa"
    assert played == p2parena.FinishedGame(*who, "finished", (1,), "Bo wins.", played.saved_at, file)
    assert (watched.game, watched.seat, watched.transcript) == ("ring", None, tmp_path / "out.p2pa")


def test_a_result_that_follows_a_leaving_keeps_both_facts(home, tmp_path):
    seen = []
    for end in (LEFT, WON, WON, LEFT):
        note(home, "oracle", tmp_path / "out.p2pa", end=end)
        seen += [(game.status, game.winners, game.text) for game in finished_games()]
    both = ("finished", (1,), "You have left the table. Bo wins.")
    assert seen == [("resigned", (), LEFT.text), both, both, both]


def test_a_transcript_is_followed_and_never_mistaken_for_another(home, tmp_path):
    out, aside, far = tmp_path / "out.p2pa", tmp_path / "out-2.p2pa", tmp_path / "far" / "x.p2pa"
    note(home, "oracle", out)
    out.rename(aside)
    note(home, "ring", out)

    def places():
        return {game.game: game.transcript for game in finished_games()}

    assert places() == {"oracle": aside, "ring": out}
    far.parent.mkdir()
    aside.rename(far)
    assert places() == {"ring": out}
    far.rename(home.make(home.transcripts) / "x.p2pa")
    out.write_text("a shopping list")
    assert places() == {"oracle": home.transcripts / "x.p2pa"}
    assert [game.seat for game in finished_games()] == [0]


def test_an_ending_that_cannot_be_noted_raises_nothing(home, tmp_path):
    charter = note(Home(FIRST / "oracle.p2pa" / "home"), "oracle", tmp_path / "out.p2pa")
    for transcript in (None, Path(os.devnull), tmp_path / "gone"):
        note_ending(home, charter, 0, replace(WON, transcript=transcript))
    assert not home.finished.exists()


@pytest.mark.parametrize(
    "change",
    [
        {"seat": 9},
        {"winners": [[]]},
        {"names": [1, 2]},
        {"saved_at": 1e99},
        {"status": []},
        {"transcript": "\0/a"},
    ],
)
def test_a_damaged_note_hides_no_other_game(home, tmp_path, change):
    note(home, "oracle", tmp_path / "oracle.p2pa")
    (file,) = home.finished.iterdir()
    stored = json.loads(file.read_text())
    file.write_text(json.dumps(stored | {"game": stored["game"] | change}))
    (home.finished / "deep.json").write_text("[" * 50_000)
    (home.finished / "folder.json").mkdir()
    note(home, "ring", tmp_path / "ring.p2pa")
    assert [game.game for game in finished_games()] == ["ring"]


@pytest.mark.slow
def test_the_first_releases_transcripts_are_verified_once(home, monkeypatch):
    folder, whole = home.make(home.transcripts), (FIRST / "ring.p2pa").read_bytes()
    for name in ("ring-0-seat1.p2pa", "ring-0-seat1-2.p2pa", "a copy.p2pa"):
        (folder / name).write_bytes(whole)
    (folder / "ring-0-seat0.p2pa").write_bytes(whole[:-1])
    (folder / "empty.p2pa").touch()
    verdict, (*_, end) = p2parena.verify(whole), p2parena.replay(whole)
    (game,) = finished_games()
    assert (game.table, game.seat, game.status) == (verdict.table, 1, "finished")
    assert (game.winners, game.text) == (verdict.winners, end.text)
    with monkeypatch.context() as patch:
        patch.delattr(unnoted, "judge")
        assert finished_games() == [game]
    (folder / "ring-0-seat0.p2pa").write_bytes(whole)
    assert sorted(game.seat for game in finished_games()) == [0, 1]
    for seat in (0, 1):
        assert put_away(f"{verdict.table}-{seat}").read_bytes() == whole
    assert finished_games() == []


@pytest.mark.slow
async def test_a_resignation_is_listed_and_a_demo_or_a_paused_game_is_not(home):
    short = {"players": 2, "ruleset": {"start": {"life": 1}}}
    async with p2parena.demo("oracle", **short) as seat:
        await play_out(seat)
    async with p2parena.play("oracle", players=2) as seat:
        paused = await until(seat, Start)
    async with p2parena.play("oracle", players=3) as seat:
        resigned = await until(seat, Start)
        seat.resign()
        end = await until(seat, End)
    shutil.rmtree(home.finished, ignore_errors=True)
    assert len(list(home.transcripts.iterdir())) == 3
    assert [(game.table, game.status) for game in finished_games()] == [(resigned.table, end.status)]
    put_away(paused.table)
    assert [game.table for game in finished_games()] == [resigned.table]


def test_a_game_with_a_journal_is_listed_once_and_can_be_brought_back(home):
    shutil.copytree(FIRST / "home", home.path, dirs_exist_ok=True)
    (saved,), (folder,) = saved_games(), game_folders(home)
    charter, journal = folder.ticket(rules_finder()).charter, (folder.path / "seat.journal").read_bytes()
    out = home.path / "out.p2pa"
    out.write_bytes(write_transcript([charter.raw]))
    note_ending(home, charter, 0, replace(LEFT, transcript=out))
    assert finished_games() == []

    away = put_away(saved.table[:4].upper())
    assert (away.parent, (away / "seat.journal").read_bytes()) == (home.put_away, journal)
    assert saved_games() == finished_games() == []
    shutil.copytree(away, folder.path)
    assert [game.table for game in saved_games()] == [saved.table]
    with pytest.raises(p2parena.StorageError, match="something has that name"):
        put_away(saved.table)
    shutil.rmtree(away)
    folder.remove()
    assert [game.table for game in finished_games()] == [saved.table]


async def test_a_game_is_not_put_away_while_it_is_played_and_resumes_when_brought_back(home):
    async with p2parena.play(TINY, players=2) as seat:
        table = (await until(seat, Start)).table
        assert refusal(table).code == "journal-locked"
    away = put_away(table)
    assert game_folders(home) == []
    away.rename(home.journals / away.name)
    async with p2parena.resume(table, game=TINY) as seat:
        assert (await play_out(seat)).status == "finished"


def test_putting_away_never_guesses_and_keeps_the_transcript(home, tmp_path):
    out = tmp_path / "out.p2pa"
    table = note(home, "oracle", out).table.hex()
    for wanted in ("", "-0", "zz", f"{table}-1"):
        assert refusal(wanted).code == "no-saved-game"
    note(home, "oracle", out, seat=None)
    error = refusal(table[:8])
    assert error.code == "several-saved-games"
    assert f"{table[:16]}-0, {table[:16]}-watched" in str(error)
    assert put_away(f"{table[:8]}-watched") == put_away(table[:8]) == out
    assert (finished_games(), out.read_bytes()) == ([], (FIRST / "oracle.p2pa").read_bytes())
    (home.put_away / f"{table[:16]}-0.finished").unlink()
    assert [game.seat for game in finished_games()] == [0]
