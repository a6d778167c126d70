"""The JavaScript verifier's command, on real transcripts and their exports."""

import json
import os
import subprocess
from functools import cache
from io import BytesIO
from typing import NamedTuple

import msgpack
import pytest

from p2parena import export, verify
from p2parena.dealer.dealer import Checked
from p2parena.dealer.stages import Stage
from p2parena.log.chain import Chain
from p2parena.log.messages import Ack, Entry, signature
from p2parena.log.steps import Certificate, read_record, write_record
from p2parena.log.transcript import read_transcript, write_transcript
from p2parena.registry import find_game
from p2parena.transcripts import attest
from p2parena.wire.codec import flatten, pack
from tests.protocol.test_vectors import FILES, ROOT, VECTORS, faulty_pair, find_node
from tests.table import GRACE, Table

EXIT_STATUS = {"invalid": 1, "unreadable": 2, "unfinished": 3, "attested": 4}
SHORT_RULESETS = {
    "oracle": {},
    "ring": find_game("ring").ruleset("short"),
    "hearts": {"target": 1},
    "holdem": {"stack": 20, "small_blind": 10, "hands_per_level": 1},
}
SMALL = FILES["exports"]["games"][0]
SMALL_TRANSCRIPT, SMALL_EXPORT = bytes.fromhex(SMALL["hex"]), SMALL["export"].encode()


def run(*arguments):
    command = [find_node(), VECTORS / "verify.mjs", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)


def verdict_on(*paths):
    done = run(*paths)
    assert (done.stderr, done.stdout.count("\n")) == ("", 1)
    verdict = json.loads(done.stdout)
    assert done.returncode == EXIT_STATUS[verdict["status"]]
    return verdict


@pytest.fixture
def check(tmp_path):
    """Gives the command's verdict on a transcript, and an export as bytes or as data."""

    def on(transcript, exported):
        paths = tmp_path / "game.p2pa", tmp_path / "game.json"
        paths[0].write_bytes(transcript)
        paths[1].write_bytes(exported if isinstance(exported, bytes) else json.dumps(exported).encode())
        return verdict_on(*paths)

    return on


def seated(game_id, seats=3, **terms):
    game = find_game(game_id)
    return Table(seats, game, bot="default", ruleset=game.check_ruleset(SHORT_RULESETS[game_id]), **terms)


@cache
def played(game_id, protocol=2):
    return seated(game_id, protocol=protocol).run()


def assert_attested(check, transcript):
    """Returns the verdict, which must be that of the library with the game's rules."""
    found, ruled = check(transcript, export(transcript)), verify(transcript).to_json()
    assert (found["status"], ruled["status"]) == ("attested", "finished"), found["reason"]
    compared = found.keys() - {"file", "status"}
    assert compared >= {"table", "game", "names", "players", "steps", "winners", "removed", "reason"}
    assert {key: found[key] for key in compared} == {key: ruled[key] for key in compared}
    return found


def assert_refused(check, transcript, exported, reason):
    verdict = check(transcript, exported)
    assert (verdict["status"], verdict["winners"]) == ("invalid", [])
    assert verdict["reason"].startswith(reason)
    assert attest(transcript, exported).status == "invalid"


@pytest.mark.slow
@pytest.mark.parametrize("protocol", [1, 2])
@pytest.mark.parametrize("game_id", SHORT_RULESETS)
def test_every_shipped_game_is_attested(check, game_id, protocol):
    verdict = assert_attested(check, played(game_id, protocol).peers[0].transcript())
    assert (verdict["game"], verdict["protocol_version"]) == (game_id, protocol)


@pytest.mark.parametrize("game_id", [pytest.param("oracle", marks=pytest.mark.slow), "ring"])
def test_the_first_release_s_games_are_attested(check, game_id):
    recorded = ROOT / "tests" / "promises" / "recorded" / "first" / f"{game_id}.p2pa"
    verdict = assert_attested(check, recorded.read_bytes())
    assert [removal["why"] for removal in verdict["removed"]] == ["silent", "cheated", "resigned"]


@pytest.mark.slow
def test_a_game_with_a_leaver_and_a_redeal_is_attested(check):
    # With this seed the other two stay in the hand, so the board needs a redeal.
    table = seated("holdem", seed=3, run_by={1: 0})
    dealer = table.peers[0]._chain.dealer
    table.run(until=lambda: dealer.stage is Stage.FLIP)
    table.sleep(2)
    table.run(10 * GRACE, until=lambda: dealer.stage is Stage.BLIND)
    assert dealer.stage is Stage.BLIND
    verdict = assert_attested(check, table.run().peers[0].transcript())
    assert verdict["removed"] == [{"seat": 2, "why": "silent"}]
    assert [player["run_by"] for player in verdict["players"]] == [None, 0, None]


class Spot(NamedTuple):
    """A real game, just before a step whose first body is to be changed."""

    table: Table
    chain: Chain
    records: list
    entries: tuple

    @property
    def blame(self):
        return f"step {self.chain.tip.number + 1}: the entry of seat {self.entries[0].seat}: "

    def signed_again(self, body):
        """The transcript up to that step, which all have signed with this body, and the step's head."""
        keys, chain = [ticket.key for ticket in self.table.tickets], self.chain
        bodies = {entry.seat: entry.body for entry in self.entries} | {self.entries[0].seat: body}
        node = chain.next_step(
            {
                seat: (chain.messages.sign(keys[seat], Entry, seat, chain.dealer.asked, each), Checked())
                for seat, each in bodies.items()
            }
        )
        acks = (
            chain.messages.sign(keys[seat], Ack, seat, 0, node.number, node.head) for seat in node.members
        )
        certificate = Certificate(0, node.number, node.head, tuple(map(signature, acks)))
        return write_transcript(
            [*self.records, write_record(node.step), write_record(certificate)]
        ), node.head

    def both_files(self, body):
        exported = export(self.signed_again(self.entries[0].body)[0])
        transcript, head = self.signed_again(body)
        exported["steps"][-1]["head"] = head.hex()
        return transcript, exported


@cache
def first_spot(game_id, stage):
    """The first step of this stage. A move must open something."""
    table = played(game_id)
    records = list(read_transcript(BytesIO(table.peers[0].transcript())))
    chain = Chain(table.tickets[0].charter)
    for index, record in enumerate(records[2:-1], 2):
        step = read_record(record)
        if chain.dealer.stage is stage and (
            stage is not Stage.MOVE or msgpack.unpackb(step.entries[0].body)[1]
        ):
            return Spot(table, chain, records[:index], step.entries)
        chain.apply(chain.check_step(step, trusted=True))
    raise AssertionError(f"{game_id} has no such step")


def with_a_bit_changed(body):
    """In the last opening of a move, and otherwise in a secret or a proof's last scalar."""
    fields = msgpack.unpackb(body)
    part = fields[1][-1][2] if len(fields) == 3 else fields[0] if len(fields[1]) == 32 else fields[1]
    return body.replace(part, part[:-32] + bytes([part[-32] ^ 1]) + part[-31:])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game_id", "stage", "cause"),
    [
        ("oracle", Stage.MOVE, "a card's opening is false"),
        ("ring", Stage.MOVE, "a sealed value's opening is false"),
        ("hearts", Stage.MOVE, "a proof does not hold"),
        ("oracle", Stage.REVEAL, "a secret does not match its commitment"),
        ("oracle", Stage.SHUFFLE, "a shuffle's proof does not hold"),
        ("holdem", Stage.MIX, "a proof does not hold"),
    ],
)
def test_a_changed_move_secret_or_proof_is_refused(check, game_id, stage, cause):
    spot = first_spot(game_id, stage)
    body, whole = spot.entries[0].body, spot.table.peers[0].transcript()
    changed = with_a_bit_changed(body)
    assert_refused(
        check, whole.replace(body, changed), export(whole), f"{spot.blame}a signature does not hold"
    )
    assert_refused(check, *spot.both_files(changed), spot.blame + cause)


@pytest.mark.slow
def test_only_the_rules_can_refuse_an_illegal_move_that_all_have_signed(check):
    spot = first_spot("ring", Stage.MOVE)
    _, openings, seals = msgpack.unpackb(spot.entries[0].body)
    transcript, exported = spot.both_files(pack((flatten({"fly": "away"}), openings, seals)))
    assert (check(transcript, exported)["status"], verify(transcript).status) == ("unfinished", "invalid")


def test_a_changed_event_is_refused(check):
    transcript = played("oracle").peers[0].transcript()
    exported = export(transcript)
    told = next(item for item in exported["story"] if item["type"] == "event")
    told["event"] = exported["steps"][told["step"]]["events"][0] = told["event"] | {"kind": "other"}
    assert_refused(check, transcript, exported, f"step {told['step'] + 1}: the export has another head")


def test_a_changed_winner_is_refused(check):
    transcript = played("oracle").peers[0].transcript()
    exported = export(transcript)
    losers = [seat for seat in range(3) if seat not in exported["result"]["winners"]]
    exported["result"]["winners"] = exported["verdict"]["winners"] = losers
    assert_refused(
        check, transcript, exported, f"step {exported['verdict']['steps']}: the export has another head"
    )


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("a proof that ignores the kept cards", "step 3: the entry of seat 0: a proof has the wrong size"),
        ("a proof that swaps the kept cards", "step 3: the entry of seat 0: a shuffle's proof does not hold"),
        ("an integer is rounded", "step 2: the export has another head"),
        ("a request left over", "step 1: the export has a request left over"),
        ("a verdict with other names", "after step 7: the export's verdict is wrong about `names`"),
    ],
)
def test_the_reason_names_the_step_and_the_cause(check, name, reason):
    [case] = [case for case in FILES["exports"]["faulty"] if case["name"] == name]
    assert_refused(check, *faulty_pair(case), reason)


def with_a_first_key(text):
    return b"{" + text + b"," + SMALL_EXPORT[1:]


BAD_FILES = {
    "an empty transcript": (b"", SMALL_EXPORT, "unreadable", "the transcript: the file is empty"),
    "an empty export": (SMALL_TRANSCRIPT, b"", "unreadable", "the export: the file is empty"),
    "swapped files": (SMALL_EXPORT, SMALL_TRANSCRIPT, "unreadable", "the export: it is not JSON"),
    "two exports": (SMALL_EXPORT, SMALL_EXPORT, "unreadable", "not a p2parena transcript"),
    "a cut transcript": (SMALL_TRANSCRIPT[:-9], SMALL_EXPORT, "invalid", "after step 7: the file is cut off"),
    "no charter": (write_transcript([]), SMALL_EXPORT, "invalid", "step 0: the file ends before"),
    "a deep record": (write_transcript([b"\x91" * 99_999 + b"\0"]), SMALL_EXPORT, "invalid", "too deep"),
    "a cut export": (SMALL_TRANSCRIPT, SMALL_EXPORT[:50], "unreadable", "ends too early"),
    "a list": (SMALL_TRANSCRIPT, b"[]", "unreadable", "not a p2parena export"),
    "a deep export": (SMALL_TRANSCRIPT, b"[" * 99_999, "unreadable", "too deep"),
    "more after the export": (SMALL_TRANSCRIPT, SMALL_EXPORT + b"{}", "unreadable", "not JSON"),
    "a bad escape": (SMALL_TRANSCRIPT, with_a_first_key(rb'"\x":0'), "unreadable", "not JSON"),
    "a key twice": (SMALL_TRANSCRIPT, with_a_first_key(b'"story":[]'), "unreadable", "a key twice"),
    "another table's export": (
        SMALL_TRANSCRIPT,
        FILES["exports"]["games"][1]["export"].encode(),
        "invalid",
        "of another table",
    ),
}


@pytest.mark.parametrize(("transcript", "exported", "status", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_gets_a_verdict(check, transcript, exported, status, cause):
    verdict = check(transcript, exported)
    assert verdict["status"] == status
    assert cause in verdict["reason"]


def test_an_export_may_have_a_byte_order_mark_and_further_keys(check):
    exported = "\ufeff".encode() + with_a_first_key(' "note" :\r\n[1.5e3, "\\"é\\""]'.encode())
    assert check(SMALL_TRANSCRIPT, exported)["status"] == "attested"


def test_a_path_that_cannot_be_read_gets_a_verdict(tmp_path):
    transcript, huge = tmp_path / "game.p2pa", tmp_path / "huge.json"
    transcript.write_bytes(SMALL_TRANSCRIPT)
    huge.touch()
    os.truncate(huge, 256 * 2**20 + 1)
    for path, cause in (
        (tmp_path / "none", "ENOENT"),
        (tmp_path, "not a regular file"),
        (huge, "over the limit"),
    ):
        verdict = verdict_on(transcript, path)
        assert verdict["status"] == "unreadable"
        assert cause in verdict["reason"]


@pytest.mark.parametrize("arguments", [(), ("--help",), ("a", "b", "c")])
def test_other_arguments_get_the_usage(arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "Usage: node verify.mjs GAME.p2pa GAME.json\n"
