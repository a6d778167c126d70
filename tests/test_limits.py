"""The page of limits is true, and what is past a limit is refused in little memory."""

import re
import tracemalloc
from importlib import import_module
from itertools import islice, repeat
from pathlib import Path
from types import SimpleNamespace

import pytest

import p2parena
from p2parena import ArenaError, InputError, ProtocolError, find_game, load_deck, load_ruleset, verify
from p2parena.engine import lists
from p2parena.loading import MAX_DOTS_IN_A_LINE, MAX_FILE_BYTES
from p2parena.log import transcript
from p2parena.log.messages import Ack, ChatLine, Entry
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import Tunnel
from p2parena.net.transport.addresses import MAX_ADDRESSES, Address
from p2parena.net.transport.link import MAX_STRANGER_FRAME_BYTES, Link
from p2parena.peer.envelopes import envelope
from p2parena.peer.voting.pool import MAX_HELD_PER_KIND
from p2parena.seating import reception
from p2parena.seating.event_queue import MAX_UNREAD_CHATTER, EventQueue
from p2parena.simulation import MAX_GAMES
from p2parena.testing.tiny import TINY
from p2parena.wire import limits
from p2parena.wire.codec import pack, unpack
from p2parena_cli.keyboard import split_lines
from p2parena_cli.messages import obey
from tests.net.helpers import hosted, until
from tests.table import Table

ROOT = Path(__file__).parents[1]
MIB = 1024 * 1024
HEADER = b"p2parena transcript 1\n"


def constants(pattern):
    """Each constant's name and value, from the module that defines it."""
    for folder in (ROOT, ROOT / "cli"):
        for path in folder.glob("p2parena*/**/*.py"):
            module = ".".join(path.relative_to(folder).with_suffix("").parts).removesuffix(".__init__")
            for name in re.findall(rf"(?m)^({pattern}) *[=:]", path.read_text(encoding="utf-8")):
                yield name, getattr(import_module(module), name)


def test_the_page_gives_every_limit_with_its_value():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    units = {"": 1, " KiB": 1024, " MiB": MIB, " GiB": 1024 * MIB}
    rows = re.findall(r"(?m)^\| `([A-Z_]+)` \| ([0-9][0-9,.]*)( [KMG]iB|) \|", page)
    listed = {(name, float(number.replace(",", "")) * units[unit]) for name, number, unit in rows}
    assert set(constants("|".join([r"MAX_\w+", *(name for name, _ in listed)]))) == listed


def refusal(action, most):
    """The message of the error that an action raises, having taken no more memory than this."""
    tracemalloc.start()
    try:
        with pytest.raises(ArenaError) as caught:
            action()
        assert tracemalloc.get_traced_memory()[1] < most
    finally:
        tracemalloc.stop()
    return str(caught.value)


@pytest.fixture
def huge(tmp_path):
    """Makes a file of 64 MiB that starts with some bytes."""

    def make(start):
        with (tmp_path / "huge.toml").open("wb") as file:
            file.write(start)
            file.truncate(64 * MIB)
        return tmp_path / "huge.toml"

    return make


def test_a_huge_ruleset_or_deck_list_is_not_read(huge):
    path, tournament = huge(b"#"), load_ruleset("oracle", "tournament")
    assert "over the limit" in refusal(lambda: load_ruleset("oracle", path), MIB)
    assert "over the limit" in refusal(lambda: load_deck("oracle", path, tournament), MIB)


@pytest.mark.parametrize("form", ["{}b = 1", "[{}b]", "a = {{ {}b = 1 }}"])
def test_a_key_of_endless_parts_is_refused_before_it_is_parsed(tmp_path, form):
    (tmp_path / "deep.toml").write_text(form.format("a." * (MAX_FILE_BYTES // 2 - 10)))
    find_game("oracle")
    message = refusal(lambda: load_ruleset("oracle", tmp_path / "deep.toml"), 4 * MIB)
    assert f"limit of {MAX_DOTS_IN_A_LINE} dots" in message


@pytest.mark.parametrize(
    "text", ["\n" * lists.MAX_LINES + "x", "x" * (lists.MAX_CHARACTERS + 1)], ids=["lines", "size"]
)
def test_a_long_list_is_refused_before_its_names_are_looked_up(text):
    oracle, tournament = find_game("oracle"), load_ruleset("oracle", "tournament")
    assert "over the limit" in refusal(lambda: oracle.read_deck(text, tournament), MIB)


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (b"", "not a p2parena transcript"),
        (HEADER + (limits.MAX_RECORD_BYTES + 1).to_bytes(4, "big"), "over the limit"),
    ],
    ids=["no header", "long record"],
)
def test_a_huge_transcript_is_not_read(huge, start, reason):
    path, replay = huge(start), p2parena.replay
    assert reason in refusal(lambda: list(replay(path)), MIB)
    assert verify(path).status == "unreadable"


def test_a_transcript_past_the_total_limit_is_unreadable(monkeypatch):
    whole = Table().run().peers[0].transcript()
    monkeypatch.setattr(transcript, "MAX_TRANSCRIPT_BYTES", len(whole) - len(HEADER))
    assert verify(whole, game=TINY).status == "finished"
    monkeypatch.setattr(transcript, "MAX_TRANSCRIPT_BYTES", len(whole) - len(HEADER) - 1)
    assert verify(whole, game=TINY).status == "unreadable"


_ARRAY = b"\xdc" + limits.MAX_ARRAY_LENGTH.to_bytes(2, "big")
BOMBS = {
    "a claimed length": b"\xdd\x7f\xff\xff\xff",
    "nesting": b"\x91" * limits.MAX_MESSAGE_BYTES,
    "nested claims": (_ARRAY * 1000).ljust(20_000, b"\0"),
    "many small arrays": pack([[[[0]]] * limits.MAX_ARRAY_LENGTH] * 250),
    "as many values as are allowed": pack([[["ab"]] * 2047] * 32),
    "a long body": envelope("signed", bytes(limits.MAX_SIGNED_BYTES + 1)),
}


@pytest.mark.parametrize("message", BOMBS.values(), ids=BOMBS)
def test_a_message_is_refused_before_it_swells_in_memory(message):
    peer = Table().peers[0]
    assert "a message" in refusal(lambda: peer.receive(1, message, 0), 16 * MIB)


def test_the_limit_on_values_is_exact():
    rows = [[0] * limits.MAX_ARRAY_LENGTH] * 31
    spare = limits.MAX_VALUES - 2 - sum(len(row) + 1 for row in rows)
    assert len(unpack(pack([*rows, [0] * spare]), bool, "it")) == 32
    with pytest.raises(ProtocolError):
        unpack(pack([*rows, [0] * (spare + 1)]), bool, "it")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Entry, (bytes(32), bytes(limits.MAX_BODY_BYTES + 1))),
        (ChatLine, (1, "x" * (limits.MAX_CHAT_CHARACTERS + 1))),
        (Ack, (limits.MAX_COUNTER + 1, 1, bytes(32))),
    ],
    ids=["body", "chat", "counter"],
)
def test_a_signature_does_not_lift_a_limit(kind, fields):
    table = Table()
    with pytest.raises(ProtocolError, match="wrong type or size"):
        table.peers[0].receive(
            1, envelope("signed", table.messages.sign(table.tickets[1].key, kind, 1, *fields).raw), 0
        )


def test_a_flood_of_signed_entries_is_not_kept():
    table = Table()
    for number in range(50):
        entry = table.messages.sign(table.tickets[1].key, Entry, 1, bytes([number]) * 32, b"")
        table.peers[0].receive(1, envelope("signed", entry.raw), 0)
    assert len(table.peers[0]._member.pool.held) == MAX_HELD_PER_KIND


async def test_a_strangers_frame_is_refused_from_its_length_alone():
    chunks = iter([(MAX_STRANGER_FRAME_BYTES + 1).to_bytes(4, "big")])

    async def receive_some():
        return next(chunks)

    with pytest.raises(ProtocolError, match=f"limit of {MAX_STRANGER_FRAME_BYTES}"):
        await Tunnel(Link(SimpleNamespace(receive_some=receive_some)), False, 1, None).expect()


def test_an_endless_input_line_is_not_kept():
    chunks = islice(repeat(b"x" * 4096), 4096)
    assert "at most" in refusal(lambda: obey(None, next(split_lines(lambda: next(chunks, b"")))), MIB)


async def test_a_spectator_too_many_is_turned_away(monkeypatch):
    monkeypatch.setattr(reception, "MAX_SPECTATORS", 1)
    async with hosted(players=2, bots=1) as (_, join), join(way=p2parena.watch) as first:
        await until(first, p2parena.Start)
        with pytest.raises(p2parena.TableError, match="already has 1 spectators"):
            async with join(way=p2parena.watch) as second:
                await until(second, p2parena.Start)


def test_unread_chatter_is_dropped_and_the_game_is_not():
    queue, view = EventQueue(), p2parena.View(1, {})
    for event in (*[p2parena.Chat(1, "Bo", "hi")] * (MAX_UNREAD_CHATTER + 5), view):
        queue.put(event)
    assert (len(queue._events), queue._events[-1]) == (MAX_UNREAD_CHATTER + 1, view)


def test_a_seats_oldest_addresses_are_forgotten():
    book = AddressBook()
    for port in range(1, 100):
        book.learn(1, [Address("127.0.0.1", port)])
    assert [each.port for each in book.of(1)] == list(range(99, 99 - MAX_ADDRESSES, -1))


def test_too_many_simulated_games_are_refused():
    with pytest.raises(InputError, match=str(MAX_GAMES)):
        p2parena.simulate("oracle", players=2, games=MAX_GAMES + 1)
