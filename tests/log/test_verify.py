import io
from dataclasses import replace
from functools import cache

import pytest

from p2parena import End, Happening, Start, TranscriptError, compare, replay, verify, verify_all
from p2parena.dealer import proof
from p2parena.log import messages
from p2parena.log.transcript import read_transcript, write_transcript
from p2parena.testing.tiny import TINY
from p2parena.wire import versions
from p2parena.wire.keys import fingerprint
from tests.table import GRACE, Table


@pytest.fixture(scope="module")
def table():
    """Four seats, of which one goes silent: its transcript holds every kind of record."""
    table = Table(seats=4)
    table.run(until=lambda: table.step() == 2)
    del table.peers[3]
    return table.run(2 * GRACE)


@pytest.fixture(scope="module")
def transcript(table):
    return table.peers[0].transcript()


def check(source):
    return verify(source, game=TINY)


def test_every_seat_holds_the_same_finished_transcript(table, transcript):
    verdict = check(transcript)
    assert {peer.transcript() for peer in table.peers.values()} == {transcript}
    assert verdict.to_json() == {
        "status": "finished",
        "table": table.peers[0].charter.table.hex(),
        "game": "tiny",
        "names": ["Seat 0", "Seat 1", "Seat 2", "Seat 3"],
        "players": [
            {"name": place.name, "fingerprint": fingerprint(place.key), "bot": False, "run_by": None}
            for place in table.peers[0].charter.places
        ],
        "steps": table.step(),
        "winners": list(table.peers[0].end.winners),
        "removed": [{"seat": 3, "why": "silent"}],
        "reason": None,
        "rules_version": 1,
        "protocol_version": 2,
        "mode": "strict",
        "date": None,
        "changes": [],
    }


@pytest.mark.slow
def test_changing_any_byte_spoils_it(transcript, monkeypatch):
    # Both are pure, and most of each changed file is the same.
    monkeypatch.setattr(proof, "holds", cache(proof.holds))
    monkeypatch.setattr(messages, "is_signed", cache(messages.is_signed))
    for at in range(len(transcript)):
        changed = transcript[:at] + bytes([transcript[at] ^ (1 << at % 8)]) + transcript[at + 1 :]
        verdict = check(changed)
        assert verdict.status in ("invalid", "unreadable") and "code failed" not in verdict.reason, at
        assert verdict.reason
        assert not verdict.winners


def test_cutting_it_anywhere_or_adding_to_it_spoils_it(transcript):
    records = list(read_transcript(io.BytesIO(transcript)))
    ends = [len(write_transcript(records[:count])) for count in range(len(records))]
    for size in {
        *range(30),
        *ends,
        *(end + 2 for end in ends),
        *(end + 9 for end in ends),
        len(transcript) - 1,
    }:
        assert check(transcript[:size]).status != "finished", size
    for extra in (b"\0", b"\n", bytes(4), transcript):
        assert check(transcript + extra).status in ("invalid", "unreadable")


def test_no_record_can_be_left_out_repeated_or_moved(transcript):
    records = list(read_transcript(io.BytesIO(transcript)))
    for at in range(len(records)):
        before, record, after = records[:at], records[at], records[at + 1 :]
        variants = [[*before, *after], [*before, record, record, *after]]
        variants += [[*before, after[0], record, *after[1:]]] if after else []
        assert {check(write_transcript(variant)).status for variant in variants} == {"invalid"}, at


def test_a_fault_is_named_with_its_step_and_seat(transcript):
    records = list(read_transcript(io.BytesIO(transcript)))
    records[3] = records[3][:-1] + bytes([records[3][-1] ^ 1])
    reason = check(write_transcript(records)).reason
    assert reason == "Step 2: the entry of Seat 3 (seat 3) has a bad signature."


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a p2parena transcript"),
        (b"p2parena transcript 7\n", "version 7, and this p2parena reads version 1"),
        (b"p2parena transcript 1\n\xff\xff\xff\xff", "over the limit"),
    ],
)
def test_what_is_no_transcript_of_ours_is_unreadable(content, words):
    verdict = verify(content)
    assert verdict.status == "unreadable"
    assert words in verdict.reason


def test_a_missing_file_or_a_folder_is_unreadable(tmp_path):
    for source in (tmp_path / "none", tmp_path, "a\0b"):
        assert (verify(source).status, verify(source).reason[:17]) == ("unreadable", "It cannot be read")


def test_a_bug_in_the_game_is_unreadable_and_never_invalid(transcript, monkeypatch):
    assert check(bytearray(transcript)).status == "finished"
    monkeypatch.setattr(TINY.rules, "_bid", lambda self: 1 / 0)
    verdict = check(transcript)
    assert (verdict.status, "ZeroDivisionError" in verdict.reason) == ("unreadable", True)


def test_one_name_is_not_a_list_of_files():
    with pytest.raises(TypeError, match="list"):
        verify_all("game.p2pa")


def test_another_game_or_version_is_unreadable_and_never_invalid(transcript, monkeypatch):
    missing, newer = verify(transcript), verify(transcript, game=replace(TINY, version=2))
    monkeypatch.setattr(versions, "PROTOCOL_VERSIONS", (3,))
    protocol = check(transcript)
    assert {missing.status, newer.status, protocol.status} == {"unreadable"}
    assert "'tiny' is not installed" in missing.reason
    assert "rules version 1, and version 2 is installed" in newer.reason
    assert "protocol version 2, and version 3 is installed" in protocol.reason


def test_a_game_is_unfinished_until_its_closing_step():
    table = Table(protocol=1)
    peers = table.peers.values()
    table.run(until=lambda: any(peer._chain.match.result for peer in peers))
    verdict = check(next(peer for peer in peers if peer._chain.match.result).transcript())
    assert (verdict.status, verdict.winners) == ("unfinished", ())


def test_a_replay_tells_what_the_seats_were_told(table, transcript):
    events = list(replay(transcript, game=TINY))
    assert isinstance(events[0], Start)
    assert [event for event in events if isinstance(event, Happening)] == table.seen(0, Happening)
    assert [events[-1]] == table.seen(0, End)
    with pytest.raises(TranscriptError, match="cut off"):
        list(replay(transcript[:-1], game=TINY))


def split_history(liars, seats=3):
    """The liars play one game with the first honest seat, and then another with the second."""
    transcripts = []
    for honest in sorted(set(range(seats)) - set(liars)):
        table = Table(seats)
        table.peers = {seat: peer for seat, peer in table.peers.items() if seat in (honest, *liars)}
        transcripts.append(table.run(2 * GRACE).peers[honest].transcript())
    return transcripts


def test_two_finished_transcripts_name_who_signed_both():
    one, other = split_history(liars=[1])
    assert {check(one).status, check(other).status} == {"finished"}
    conflict = compare(one, other, game=TINY)
    assert (conflict.step, conflict.signed_both) == (1, (1,))
    assert "Seat 1 (seat 1)" in conflict.text


def test_a_prefix_or_another_table_is_no_conflict(transcript):
    early = Table(seats=4)
    early.run(until=lambda: early.step() == 2)
    assert compare(early.peers[0].transcript(), transcript, game=TINY) is None
    assert compare(Table(seed=5).run().peers[0].transcript(), transcript, game=TINY) is None


def test_a_seat_voted_out_with_a_last_step_of_its_own_blames_nobody():
    table = Table()
    table.run(until=lambda: table.step(2) == 2)
    table.carry = lambda source, target, message: (
        None if source == 2 and b"p2parena/entry" not in message else message
    )
    table.run(3 * GRACE)
    conflict = compare(table.peers[0].transcript(), table.peers[2].transcript(), game=TINY)
    assert conflict.signed_both == ()
