"""Each message class has the bytes that the specification gives, and reads nothing else."""

import pytest

from p2parena import ProtocolError
from p2parena.log.charter import Place
from p2parena.log.steps import Certificate, Regroup
from p2parena.net.links import messages as handshake
from p2parena.net.links.address_book import SeatAddresses
from p2parena.net.transport.addresses import Address
from p2parena.peer import envelopes, records
from p2parena.seating import evening
from p2parena.seating.lobby import first_version
from p2parena.seating.lobby import messages as lobby
from p2parena.wire.codec import pack
from p2parena.wire.messages import Message, MessageReader

H, K, P, SIG = b"h" * 32, b"k" * 32, b"p" * 32, b"s" * 64
CERTIFICATE, GROUNDS = [1, 2, H, [SIG]], [3, [1, 2, H, [SIG]], [b"call"], [[b"a", b"b"]]]
certificate = Certificate(1, 2, H, (SIG,))
grounds = Regroup(3, certificate, (b"call",), ((b"a", b"b"),))
place, PLACE = Place(K, "Bo", H, False, ["card"]), [K, "Bo", H, False, [0, "card"]]
addresses, ADDRESSES = (Address("::1", 7),), [["::1", 7]]
book, BOOK = (SeatAddresses(True, 7, addresses),), [[True, 7, ADDRESSES]]

CASES = [
    (handshake.Greeting(1, H), ["p2parena", 1, H]),
    (handshake.Refusal("version", "No."), ["refused", "version", "No."]),
    (handshake.CodeExchange(b"A" * 33), ["invite", b"A" * 33]),
    (handshake.CodeConfirmation(H), ["confirm", H]),
    (handshake.SeatHello(H, 2, SIG, 7, addresses), ["seat", H, 2, SIG, 7, ADDRESSES]),
    (lobby.Join(), ["join"]),
    (
        first_version.Terms("ring", 1, {"a": 2}, 1000, 0, 3, K),
        ["terms", "ring", 1, [1, "a", 2], 1000, 0, 3, K],
    ),
    (first_version.Sit(place, SIG, 7, addresses), ["sit", PLACE, SIG, 7, ADDRESSES]),
    (first_version.Seated((place,)), ["roster", [PLACE]]),
    (first_version.Draft(b"zero"), ["charter", b"zero"]),
    (lobby.Elsewhere(book), ["elsewhere", BOOK]),
    (
        lobby.Terms("ring", 1, {"a": 2}, 1000, 0, "friendly", P, H, K, 7, addresses),
        ["terms", "ring", 1, [1, "a", 2], 1000, 0, "friendly", P, H, K, 7, ADDRESSES],
    ),
    (lobby.Sit(place, SIG, 7, addresses, H, True), ["sit", PLACE, SIG, 7, ADDRESSES, H, True, None, None]),
    (
        lobby.Sit(place, SIG, 7, addresses, H, True, K, SIG),
        ["sit", PLACE, SIG, 7, ADDRESSES, H, True, K, SIG],
    ),
    (lobby.Stance(H, ["card"], True), ["stance", H, [0, "card"], True]),
    (lobby.Ping(), ["ping"]),
    (lobby.Leave(), ["leave"]),
    (
        lobby.Seated((lobby.Attendee(place, True, False),), 3, "when-told", ("Cy",), "7-a-b"),
        ["roster", [[PLACE, True, False, None]], 3, "when-told", ["Cy"], "7-a-b"],
    ),
    (lobby.Said(K, H, "hi", SIG, True), ["said", K, H, "hi", SIG, True]),
    (
        evening.Results((evening.GameResult(H, (evening.Finish(K, "Bo", False, True),)),)),
        ["results", [[H, [[K, "Bo", False, True]]]]],
    ),
    (lobby.Draft(b"zero", book), ["charter", b"zero", BOOK]),
    (lobby.Claim(H), ["claim", H]),
    (lobby.Agree(H, SIG), ["agree", H, SIG]),
    (lobby.Begin(certificate, book, "7-a-b"), ["start", CERTIFICATE, BOOK, "7-a-b"]),
    (lobby.Watch(), ["watch"]),
    (lobby.WatchedTable(b"zero", certificate, book), ["table", b"zero", CERTIFICATE, BOOK]),
    (envelopes.SignedEnvelope(b"raw"), ["signed", b"raw"]),
    (envelopes.CertificateEnvelope(*certificate), ["certificate", *CERTIFICATE]),
    (envelopes.Offer(b"raw", grounds), ["offer", b"raw", GROUNDS]),
    (envelopes.Contradiction(b"a", b"b"), ["contradiction", b"a", b"b"]),
    (envelopes.Status(1, 2, (b"i" * 16,), (0, 3)), ["status", 1, 2, [b"i" * 16], [0, 3]]),
    (envelopes.Follow(2, H), ["follow", 2, H]),
    (envelopes.ChainRecord(b"raw"), ["record", b"raw"]),
    (envelopes.Rewind(), ["rewind"]),
    (envelopes.ChainRecords(H, (b"a", b"b")), ["records", H, [b"a", b"b"]]),
    (
        envelopes.Report(1, (0,), (2, 3), (3,), 9, True, False),
        ["report", 1, [0], [2, 3], [3], 9, True, False],
    ),
    (records.TicketRecord(b"zero", certificate, K, H, None), ["ticket", b"zero", CERTIFICATE, K, H, None]),
    (records.RunRecord(), ["run"]),
    (records.EntryRecord(b"raw", [5]), ["entry", b"raw", [0, 5]]),
    (records.StepAckRecord(b"raw", b"step"), ["step", b"raw", b"step"]),
    (records.OfferAckRecord(b"ack", b"raw", grounds), ["offer", b"ack", b"raw", GROUNDS]),
    (records.SignedRecord(b"raw"), ["signed", b"raw"]),
    (records.FinalRecord(*certificate), ["final", *CERTIFICATE]),
    (records.KnownRecord(*certificate), ["known", *CERTIFICATE]),
    (records.ChatRecord(b"raw"), ["chat", b"raw"]),
    (records.LeftRecord(b"raw"), ["left", b"raw"]),
]
each_case = pytest.mark.parametrize(
    ("message", "array"), CASES, ids=[type(each).__name__ for each, _ in CASES]
)


@each_case
def test_a_message_is_written_and_read_as_specified(message, array):
    assert message.to_bytes() == pack(array)
    read = MessageReader("it", type(message)).read(pack(array))
    # Named tuples equal plain ones, and only the words tell them apart.
    assert [repr(getattr(read, name)) for name in read.__match_args__] == [
        repr(getattr(message, name)) for name in message.__match_args__
    ]


@each_case
def test_a_field_too_many_or_of_the_wrong_type_is_refused(message, array):
    spoilt = [[*array[:at], 0.5, *array[at + 1 :]] for at in range(len(array))]
    for wrong in ([*array, 0], *spoilt):
        with pytest.raises(ProtocolError, match="wrong type or size"):
            MessageReader("it", type(message)).read(pack(wrong))


def test_every_message_class_has_a_case():
    modules = (handshake, first_version, lobby, evening, envelopes, records)
    classes = [each for module in modules for each in vars(module).values() if isinstance(each, type)]
    tagged = {each for each in classes if issubclass(each, Message) and hasattr(each, "TAG")}
    assert tagged == {type(message) for message, _ in CASES}


def test_a_message_of_another_kind_is_refused():
    with pytest.raises(ProtocolError, match="does not belong here"):
        MessageReader("it", lobby.Join).read(lobby.Watch().to_bytes())


@pytest.mark.parametrize("array", [["records", H, []], ["report", 0, [], [], [], 0, False, True]])
def test_a_table_of_version_1_refuses_the_envelopes_of_version_2(array):
    assert envelopes.open_envelope(pack(array), 2).to_bytes() == pack(array)
    with pytest.raises(ProtocolError, match="does not belong here"):
        envelopes.open_envelope(pack(array), 1)


def test_a_long_refusal_is_cut_to_fit():
    raw = handshake.Refusal("bad-deck", "x" * 900).to_bytes()
    assert len(MessageReader("it", handshake.Refusal).read(raw).reason) == handshake.MAX_REFUSAL_CHARACTERS


def test_no_secret_shows_in_a_records_repr():
    assert "kkk" not in repr(records.TicketRecord(b"zero", certificate, K, K, None))
    assert "my bid" not in repr(records.EntryRecord(b"raw", ["my bid"]))
