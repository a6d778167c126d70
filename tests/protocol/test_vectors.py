"""The published vectors, against the library, their generator and the JavaScript verifier."""

import json
import os
import re
import runpy
import shutil
import subprocess
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from p2parena import verify
from p2parena.dealer import group, proof
from p2parena.dealer.chance import joint_seed, secret_commitment, uniform
from p2parena.dealer.dealer import Checked
from p2parena.dealer.shared.points import hashed
from p2parena.engine.match import same
from p2parena.errors import ProtocolError
from p2parena.log.chain import Applied, Chain
from p2parena.log.charter import Charter, Place, read_charter
from p2parena.log.messages import Entry, SignedMessages
from p2parena.log.reader import Reader
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import check_certificate, read_record
from p2parena.peer.founding import terms_id
from p2parena.registry import rules_finder
from p2parena.seating.lobby.messages import Said
from p2parena.seating.lobby.talk import LobbyTalk
from p2parena.testing.tiny import TINY
from p2parena.transcripts import attest
from p2parena.wire import shapes, versions
from p2parena.wire.codec import digest, flatten, pack, unflatten, unpack
from p2parena.wire.keys import fingerprint, is_signed
from p2parena.wire.messages import MessageReader

ROOT = Path(__file__).parents[2]
VECTORS = ROOT / "protocol" / "vectors"
FILES = {path.stem: json.loads(path.read_bytes()) for path in VECTORS.glob("*.json")}

raw = bytes.fromhex


def each(file, name, *more_files):
    cases = [case for stem in (file, *more_files) for case in FILES[stem][name]]
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


def any_value(value):
    if isinstance(value, dict):
        return raw(value["hex"]) if "hex" in value else int(value["int"])
    return tuple(map(any_value, value)) if isinstance(value, list) else value


def is_value(value):
    if type(value) is tuple:
        return all(map(is_value, value))
    return value is None or type(value) in (bool, int, str, bytes)


def unless_refused(function, *arguments):
    try:
        return [function(*arguments)]
    except ProtocolError:
        return []


def find_node():
    node = shutil.which("node")
    if node is None:
        assert not os.environ.get("CI"), "CI must have Node.js"
        pytest.skip("Node.js is not installed")
    return node


def faulty_pair(case):
    """The transcript and the export of a faulty case of exports.json."""
    [game] = [game for game in FILES["exports"]["games"] if game["name"] == case["game"]]

    def spliced(key):
        start, end, middle = case.get(f"{key}_splice", (0, 0, ""))
        return game[key][:start] + middle + game[key][end:]

    return raw(spliced("hex")), spliced("export").encode()


@pytest.fixture
def chain():
    return Chain(read_charter(raw(FILES["log"]["charters"][0]["charter"]), rules_finder(TINY)))


@each("encoding", "valid")
def test_a_value_has_its_encoding(case):
    assert pack(any_value(case["value"])).hex() == case["hex"]
    assert same(unpack(raw(case["hex"]), is_value, "it"), any_value(case["value"]))


@each("encoding", "invalid")
def test_other_encodings_are_refused(case):
    with pytest.raises(ProtocolError):
        unpack(raw(case["hex"]), is_value, "it")


@each("data", "valid")
def test_data_flattens_and_returns(case):
    assert pack(flatten(case["data"])).hex() == case["hex"]
    assert same(unflatten(unpack(raw(case["hex"]), shapes.data, "it")), case["data"])


@each("data", "invalid")
def test_other_values_are_no_data(case):
    assert not shapes.data(unpack(raw(case["hex"]), is_value, "it"))


@each("hashes", "hashes")
def test_hashes(case):
    fields = (case["label"], *any_value(case["fields"]))
    assert digest(*fields).hex() == case["digest"]
    assert group.encode_scalar(group.hash_to_scalar(*fields)).hex() == case["scalar"]


@each("hashes", "fingerprints")
def test_fingerprints(case):
    assert fingerprint(raw(case["key"])) == case["fingerprint"]


@each("signatures", "signatures")
def test_signatures(case):
    assert is_signed(raw(case["signature"] + case["payload"]), raw(case["key"])) == case["valid"]


@each("chance", "draws")
def test_draws(case):
    table, secrets = raw(case["table"]), list(map(raw, case["secrets"]))
    assert [secret_commitment(table, *pair).hex() for pair in enumerate(secrets)] == case["commitments"]
    assert joint_seed(table, secrets).hex() == case["seed"]
    assert tuple(uniform(raw(case["seed"]), any_value(case["bounds"]))) == any_value(case["numbers"])


@each("commitments", "cards")
def test_openings_of_cards(case, chain):
    chain.dealer.cards[0] = raw(case["commitment"])
    assert chain.dealer._opens(0, 0, case["face"], raw(case["blinding"])) == case["valid"]


@each("commitments", "seals")
def test_openings_of_sealed_values(case, chain):
    chain.dealer.table, chain.dealer.choices[0] = raw(case["table"]), raw(case["commitment"])
    assert chain.dealer._opens(case["seat"], 0, case["value"], raw(case["blinding"])) == case["valid"]


@each("proofs", "proofs")
def test_proofs(case):
    commitments = tuple(map(raw, case["commitments"]))
    statement = proof.Statement(
        raw(case["table"]), raw(case["asked"]), case["seat"], case["faces"], commitments
    )
    assert group.encode_scalar(statement.x()).hex() == case["x"]
    assert proof.holds(statement, raw(case["proof"])) == case["valid"]


@each("log", "charters", "version2")
def test_charters(case):
    tables = [
        charter.table.hex()
        for charter in unless_refused(read_charter, raw(case["charter"]), rules_finder(TINY))
    ]
    assert tables == ([case["table"]] if case["valid"] else [])


@each("log", "heads")
def test_heads(case, chain):
    chain.tip.head, chain.events_digest = raw(case["parent"]), raw(case["events"])
    chain.dealer.awaited = [seat for seat, _ in case["bodies"]]
    entries = {seat: (Entry(seat, b"", raw(body), b""), Checked()) for seat, body in case["bodies"]}
    assert chain.next_step(entries).head.hex() == case["head"]


@each("log", "messages")
def test_messages(case, chain):
    assert bool(unless_refused(chain.messages.read, raw(case["signed"]))) == case["valid"]


@each("log", "certificates")
def test_certificates(case, chain):
    certificate = read_record(raw(case["record"]))
    assert bool(unless_refused(check_certificate, chain.messages, certificate, chain.tip)) == case["valid"]


@each("log", "regroups")
def test_regroups(case, chain):
    steps = [
        {
            "head": node.head.hex(),
            "members": list(node.members),
            "voters": list(node.voters),
            "removed": [[drop.seat, drop.why] for drop in node.drops],
        }
        for node in unless_refused(check_regroup_step, chain, read_record(raw(case["record"])))
    ]
    assert steps == ([] if case["step"] is None else [case["step"]])


@each("transcripts", "games", "version2")
def test_whole_games(case):
    verdict = verify(raw(case["hex"]), game=TINY)
    removed = [[removal.seat, removal.why] for removal in verdict.removed]
    found = {"status": verdict.status, "winners": list(verdict.winners), "removed": removed}
    if verdict.protocol_version > 1:
        found["eliminated"] = [removal.seat for removal in verdict.removed if removal.eliminated]
    assert found == case["verdict"]
    reader = Reader(raw(case["hex"]), rules_finder(TINY))
    steps = [
        (reader.chain.tip.head.hex(), item.events, reader.chain.events_digest.hex())
        for item in reader
        if isinstance(item, Applied)
    ]
    assert steps == [(step["head"], step["events"], step["digest"]) for step in case["steps"]]


@each("transcripts", "faulty")
def test_faulty_transcripts_of_version_1(case, monkeypatch):
    claims_version_2 = case["name"].startswith("another protocol version")
    assert verify(raw(case["hex"]), game=TINY).status == ("invalid" if claims_version_2 else case["status"])
    monkeypatch.setattr(versions, "PROTOCOL_VERSIONS", (1,))
    assert verify(raw(case["hex"]), game=TINY).status == case["status"]


@each("version2", "faulty")
def test_faulty_transcripts_of_version_2(case):
    assert verify(raw(case["hex"]), game=TINY).status == case["status"]


@each("version2", "words")
def test_words(case):
    messages = SignedMessages(read_charter(raw(case["charter"]), rules_finder(TINY)))
    assert bool(unless_refused(messages.read, raw(case["signed"]))) == case["valid"]


@each("version2", "terms")
def test_the_id_of_terms(case):
    game = SimpleNamespace(id=case["game"], version=case["rules_version"])
    terms = Charter(2, game, case["ruleset"], case["grace"], case["turn_limit"], (), case["mode"])
    assert terms_id(terms).hex() == case["id"]


@each("version2", "lobby_chat")
async def test_lobby_chat(case):
    talk = LobbyTalk(raw(case["lobby"]), SimpleNamespace(in_room=False))
    lines = unless_refused(MessageReader("it", Said).read, raw(case["message"]))
    assert any(talk.hear(said, [Place(said.key, "Bo", bytes(32))]) for said in lines) == case["valid"]


@each("shared", "points")
def test_points_hashed_to_the_curve(case):
    assert hashed(case["label"], *any_value(case["fields"])).hex() == case["point"]


@each("shared", "runs")
def test_runs_of_the_shared_deck(case, monkeypatch):
    monkeypatch.syspath_prepend(VECTORS)
    dealer = import_module("generator.shared").dealer_for(
        case["program"], len(case["keys"]), raw(case["table"])
    )
    for step in case["steps"]:
        assert (dealer.stage.value, dealer.awaited, dealer.asked.hex()) == (
            step["stage"],
            step["awaited"],
            step["asked"],
        )
        for lie in step.get("illegal", ()):
            assert unless_refused(dealer.check, lie["seat"], raw(lie["body"])) == [], lie["why"]
        if "leave" in step:
            dealer.leave(step["leave"], raw(step["head"]))
        else:
            dealer.apply(
                {seat: dealer.check(seat, raw(body)) for seat, body in step["bodies"]}, raw(step["head"])
            )
    assert (dealer.stage, dealer.match.ledger.public) == (None, dict(case["face_up"]))


@each("exports", "games")
def test_games_with_their_exports(case):
    verdict = attest(raw(case["hex"]), case["export"].encode()).to_json()
    assert {key: verdict[key] for key in case["verdict"]} == case["verdict"]


@each("exports", "faulty")
def test_faulty_pairs_of_a_transcript_and_an_export(case):
    assert attest(*faulty_pair(case)).status == case["status"]


def test_the_generator_reproduces_the_files(monkeypatch):
    # Unlike `python generate.py`, run_path leaves the script's folder off the path.
    monkeypatch.syspath_prepend(VECTORS)
    made = runpy.run_path(str(VECTORS / "generate.py"))["files"]()
    assert sorted(made) == sorted(f"{name}.json" for name in FILES)
    assert [name for name, text in made.items() if text.encode() != (VECTORS / name).read_bytes()] == []


@pytest.mark.slow
def test_the_javascript_verifier_passes_every_vector():
    done = subprocess.run([find_node(), VECTORS / "check.mjs"], capture_output=True, text=True, timeout=120)
    count = sum(len(cases) for file in FILES.values() for cases in file.values())
    assert (done.returncode, done.stderr, done.stdout) == (0, "", f"{count} passed, 0 failed\n")


def test_the_specification_lists_every_label_of_the_library():
    label = re.compile(r'(?:"p2parena/|\b(?:digest|hash_to_scalar|hashed|_derive)\(\s*")([\w-]+)"')
    layers = ("wire", "dealer", "log", "peer", "net", "seating")
    sources = (
        path.read_text("utf-8") for layer in layers for path in (ROOT / "p2parena" / layer).rglob("*.py")
    )
    # Comparing two transcripts hashes bodies for its own use, and that hash goes nowhere.
    used = {name for source in sources for name in label.findall(source)} - {"body"}
    listed = (ROOT / "protocol" / "encoding.md").read_text("utf-8").partition("## Labels")[2]
    assert used == set(re.findall(r"`([\w-]+)`", listed))
