import csv
import io
import json
import os
from random import Random

import pytest

import p2parena
from benchmarks import club
from benchmarks.club import person, play, tickets
from tests.table import GRACE, Table

RNG = Random(0)
ADA, ADAS_LAPTOP, BO, CY = (person(name, RNG) for name in ("Ada", "Ada L", "Bo", "Cy"))
ORACLE = p2parena.find_game("oracle")


@pytest.fixture
def won(tmp_path):
    """Saves a game that the first of these people wins."""

    def save(*people, name=None, date=1, game="oracle", ruleset=None):
        path = tmp_path / "club" / (name or f"{len(list(tmp_path.glob('club/*')))}.p2pa")
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(play(tickets(game, people, date, ruleset), winner=0)[0])
        return path

    return save


def rows(league):
    return [(row.name, row.games, row.wins) for row in league.standings]


def reasons(league):
    return [each.why for each in league.skipped]


@pytest.mark.parametrize("files", [30, pytest.param(1000, marks=pytest.mark.slow)])
def test_copies_forgeries_namesakes_and_a_fork_give_the_right_standings(tmp_path, files):
    expected = club.fill(tmp_path, files, whole_games=0)
    league = p2parena.league([tmp_path])
    assert expected.agrees_with(league)
    assert set(reasons(league)) == {"conflict", "invalid"}
    assert [row.name for row in league.standings].count("Ada") == 3
    assert len(league.games) == len(expected.results) < len(p2parena.find_transcripts([tmp_path])) == files
    expected.results.reverse()
    assert not expected.agrees_with(league)


def test_neither_the_order_of_the_files_nor_their_names_change_the_result(won):
    files = [won(*people) for people in [(ADA, BO), (BO, ADA), (CY, ADA, BO), (BO, CY)]]
    first = p2parena.league(files)
    assert p2parena.league(files[::-1] + files).to_json() == first.to_json()
    renamed = [file.rename(file.with_stem(f"x{9 - number}")) for number, file in enumerate(files)]
    assert p2parena.league(renamed).standings == first.standings


def test_games_are_rated_by_their_dates_and_each_game_apart(won):
    later, earlier = won(ADA, BO, date=200), won(BO, ADA, date=100)
    league = p2parena.league([later, earlier, won(ADA, BO, game="holdem", date=150)])
    assert [(each.game, each.date[-6:]) for each in league.games] == [
        ("oracle", "01:40Z"),
        ("holdem", "02:30Z"),
        ("oracle", "03:20Z"),
    ]
    assert rows(league) == [("Ada", 1, 1), ("Bo", 1, 0), ("Ada", 2, 1), ("Bo", 2, 1)]
    assert league.games[-1].ratings == {row.fingerprint: row.rating for row in league.standings[2:]}


def test_only_games_among_members_count_and_a_member_may_have_several_keys(won):
    files = [won(ADA, BO), won(ADAS_LAPTOP, BO), won(CY, BO), won(ADA, ADAS_LAPTOP)]
    members = {"Ada Lovelace": [ADA.fingerprint, ADAS_LAPTOP.fingerprint], "Bo": BO.fingerprint}
    league = p2parena.league(files, members=members, run_seats=True, house_rules=True)
    assert rows(league) == [("Ada Lovelace", 2, 2), ("Bo", 2, 0)]
    assert league.standings[0].fingerprint == ADA.fingerprint
    assert reasons(league) == ["stranger", "member-twice"]
    assert league.skipped[0].text == f"Cy ({CY.fingerprint}) is not among the members."


def test_flags_let_in_house_rules_and_seats_that_another_ran(won, tmp_path):
    table = Table(2, ORACLE, bot="default", run_by={1: 0})
    table.peers[1].resign()
    (against_a_bot := tmp_path / "bot.p2pa").write_bytes(table.run(GRACE).peers[0].transcript())
    league = p2parena.league([against_a_bot, won(ADA, BO, ruleset={"start": {"life": 3}})])
    assert league.standings == ()
    assert [(each.why, each.text) for each in league.skipped] == [
        ("run-by-another", "Seat 0's computer ran Seat 1."),
        ("house-rules", "Its ruleset is not the standard one: start.life is 3, not 20."),
    ]
    assert rows(league.allowing(house_rules=True)) == [("Ada", 1, 1), ("Bo", 1, 0)]
    assert rows(league.allowing(run_seats=True)) == [("Seat 0", 1, 1)]
    assert reasons(league.allowing(run_seats=True)) == ["house-rules"]


def test_a_player_who_was_voted_out_cannot_undo_the_result_with_their_own_transcript(tmp_path):
    table = Table(game=ORACLE, ruleset=ORACLE.check_ruleset({"start": {"life": 2}}), bot="default")
    table.run(until=lambda: table.step(2) == 2)
    table.carry = lambda source, target, sent: None if source == 2 and b"/entry" not in sent else sent
    table.run(3 * GRACE)
    stayed, dropped = tmp_path / "stayed.p2pa", tmp_path / "dropped.p2pa"
    stayed.write_bytes(table.peers[0].transcript())
    dropped.write_bytes(table.peers[2].transcript())
    assert p2parena.compare(stayed, dropped).signed_both == ()
    league = p2parena.league([tmp_path], house_rules=True)
    assert ([each.file for each in league.games], league.skipped) == ([str(stayed)], ())
    assert reasons(p2parena.league([dropped])) == ["unfinished"]


def test_a_folder_gives_its_transcripts_whatever_they_are_called(won, tmp_path):
    folder = won(ADA, BO, name="GAME.P2PA").parent
    won(ADA, BO, name="game.p2pa (1).txt")
    (folder / "._GAME.P2PA").write_bytes(b"\0\5\26\7")
    (folder / "members.csv").write_text("name,fingerprint\n")
    (folder / "empty.p2pa").touch()
    (folder / "gone.p2pa").symlink_to("nowhere")
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe.p2pa")
    found = [os.path.relpath(path, folder) for path in p2parena.find_transcripts([folder])]
    assert found == ["GAME.P2PA", "empty.p2pa", "game.p2pa (1).txt", "gone.p2pa"]
    assert reasons(p2parena.league([folder])) == ["unreadable"] * 2
    with pytest.raises(p2parena.InputError, match=r"no file or folder .*typo"):
        p2parena.league([tmp_path / "typo"])


def test_the_command_prints_a_table_json_and_what_it_left_out(won, cli, tmp_path):
    folder = won(ADA, BO).parent
    stranger = won(CY, BO, name="cy.p2pa")
    (members := tmp_path / "members.txt").write_text(f"Club\nAda {ADA.fingerprint}\n波 {BO.fingerprint}\n")
    done = cli("league", folder, "--members", members)
    assert done.stdout.splitlines() == [
        "Oracle Rumble, 1 game",
        "      Player  Fingerprint          Games   Wins  Rating",
        f"   1  Ada     {ADA.fingerprint}      1      1    3.44",
        f"   2  波      {BO.fingerprint}      1      0   -1.83",
        "",
        "1 left out:",
        f"  {stranger}: stranger. Cy ({CY.fingerprint}) is not among the members.",
    ]
    assert (done.returncode, done.stderr) == (
        0,
        "p2parena: Line 1 of the members, 'Club', was read as a heading.\n",
    )
    printed = json.loads(cli("league", folder, "--members", members, "--json").stdout)
    first = {"game": "oracle", "name": "Ada", "fingerprint": ADA.fingerprint, "games": 1, "wins": 1}
    assert printed["standings"][0] == first | {"rating": 3.44}
    assert [(each["file"], each["why"]) for each in printed["skipped"]] == [(str(stranger), "stranger")]


def test_a_name_stays_text_in_a_spreadsheet(won, cli):
    written = {
        "=1+1": "'=1+1",
        "@x": "'@x",
        "007": "'007",
        "May 5": "'May 5",
        "a;=B1": "a;'=B1",
        'Q,"x"': 'Q,"x"',
    }
    folder = won(*(person(name, RNG) for name in written)).parent
    sheet = list(csv.DictReader(io.StringIO(cli("league", folder, "--csv").stdout)))
    assert {row["name"] for row in sheet} == set(written.values())
    assert list(sheet[0]) == ["game", "name", "fingerprint", "games", "wins", "rating"]


def test_verify_takes_a_folder_and_says_who_played(won, cli, tmp_path):
    file = won(ADA, BO, date=1_900_000_000, ruleset={"start": {"life": 3}})
    done = cli("verify", file.parent)
    assert done.returncode == 0
    assert done.stdout.splitlines()[4:9] == [
        f"  Seat 0:  {ADA.fingerprint}  Ada",
        f"  Seat 1:  {BO.fingerprint}  Bo",
        "  Mode:    strict",
        "  Date:    2030-03-17 17:46 UTC, by the host's clock.",
        "  Rules:   start.life is 3, not 20.",
    ]
    assert f"Seat 1:  {BO.fingerprint}  Bo" in cli("replay", file).stdout
    (empty := tmp_path / "empty").mkdir()
    done = cli("verify", empty)
    assert (done.returncode, "it is a folder" in done.stdout) == (2, True)


def test_a_date_that_no_calendar_holds_is_none(won):
    assert p2parena.verify(won(ADA, BO, date=2**53 - 1)).date is None
