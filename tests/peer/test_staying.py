"""Lost messages, missing links and restarts, on a fake clock."""

from functools import reduce

import pytest

from p2parena import AnswerError, Ask, Chat, End, Happening, ProtocolError, Removal, View, find_game, verify
from p2parena.log.messages import Ack, ChatLine
from p2parena.log.steps import write_record
from p2parena.peer.envelopes import envelope
from p2parena.peer.gossip.chat import BURST_LINES
from p2parena.peer.peer import Peer
from p2parena.peer.records import EntryRecord, read_journal_record
from p2parena.peer.watcher import Watcher
from p2parena.testing.tiny import TINY
from p2parena.wire.limits import MAX_DATA_DEPTH
from tests.table import GRACE, Table


def finished_whole(table):
    verdicts = [verify(peer.transcript(), game=peer.charter.game) for peer in table.peers.values()]
    return all(verdict.status == "finished" and not verdict.removed for verdict in verdicts)


@pytest.mark.slow
def test_losing_any_one_message_only_delays_the_game():
    for lost in range(len(Table().run().sent)):
        table = Table()
        table.carry = lambda source, target, message: None if len(table.sent) == lost + 1 else message  # noqa: B023
        table.run(GRACE - 1)
        assert all(peer.end and not table.seen(seat, Removal) for seat, peer in table.peers.items()), lost


def test_play_goes_on_through_others_when_the_links_form_only_a_line():
    table = Table(seats=4)
    for seat, peer in table.peers.items():
        for other in range(4):
            if abs(seat - other) > 1:
                peer.disconnect(other)
    table.carry = lambda source, target, message: message if abs(source - target) == 1 else None
    table.run(0)
    assert finished_whole(table)


def test_one_black_holed_direction_is_routed_round():
    table = Table()
    table.carry = lambda source, target, message: None if (source, target) == (0, 1) else message
    assert finished_whole(table.run(10 * GRACE))


def test_a_thinker_who_is_reached_only_through_others_is_not_dropped():
    table = Table(bot=None)
    table.carry = lambda source, target, message: None if {source, target} == {0, 2} else message
    table.run(10 * GRACE)
    assert table.seen(2, Ask)
    assert not any(peer._epochs.deadlines.overdue for peer in table.peers.values())


def test_a_restart_at_any_record_gives_the_same_view():
    oracle = find_game("oracle")
    table = Table(seats=2, game=oracle)
    table.run(until=lambda: table.step() >= 24)
    views = {view.step: view.view for view in table.seen(0, View)}
    journal, compared = table.journals[0], set()
    for length in range(len(journal) + 1):
        peer = Peer(table.tickets[0], table.random, 0.0, journal=journal[:length])
        (view,) = (event for event in peer._outbox.take().events if isinstance(event, View))
        if view.step in views:
            assert view.view == views[view.step]
            compared.add(view.step)
    assert compared == set(views)


def test_a_whole_table_can_stop_and_go_on():
    table = Table(bot=None).run()
    hands = [table.seen(seat, Ask) for seat in range(3)]
    table.peers[0].choose(hands[0][0].id, 1)
    table.run()
    table.now += 86_400
    for seat in range(3):
        table.start(seat)
    table.run(GRACE)
    assert [table.seen(seat, Ask) for seat in range(3)] == [[], hands[1], hands[2]]
    table.bot = "random"
    for seat in range(3):
        table.start(seat)
    assert finished_whole(table.run(GRACE))


@pytest.mark.parametrize(
    ("question", "option", "code"),
    [(0, 0, "stale-question"), (None, 2, "bad-option"), (None, -1, "bad-option"), (None, True, "bad-option")],
)
def test_a_bad_answer_leaves_the_question_open(question, option, code):
    table = Table(bot=None).run()
    (ask,), peer = table.seen(0, Ask), table.peers[0]
    with pytest.raises(AnswerError) as refusal:
        peer.choose(ask.id if question is None else question, option)
    assert refusal.value.code == code
    peer.choose(ask.id, 0)
    with pytest.raises(AnswerError, match="not open"):
        peer.choose(ask.id, 1)


def test_an_ask_passed_for_its_id_is_not_quoted():
    table = Table(bot=None).run()
    with pytest.raises(AnswerError, match=r"^Question <Ask> is not open"):
        table.peers[0].choose(*table.seen(0, Ask), 0)


def test_another_seats_journal_is_refused():
    table = Table(bot=None).run()
    table.journals[0] = table.journals[1]
    with pytest.raises(ProtocolError, match="another seat's"):
        table.start(0)


def test_a_journal_with_a_record_missing_or_repeated_is_refused_or_harmless():
    table, codes = Table().run(), set()
    whole = table.journals[0]
    for at in range(len(whole)):
        for table.journals[0] in (whole[:at] + whole[at + 1 :], whole[: at + 1] + whole[at:]):
            try:
                table.start(0).advance(0)
            except ProtocolError as error:
                codes.add(error.code)
    assert "bad-journal" in codes


def test_the_deepest_value_that_can_be_sealed_fits_the_journal():
    value = [reduce(lambda inner, _: [inner], range(MAX_DATA_DEPTH), 0)]
    assert read_journal_record(EntryRecord(b"", value).to_bytes()).sealed == value


def test_a_repeated_certificate_gives_a_spectator_no_more_events():
    ticket = Table().tickets[0]
    watcher, counts = Watcher(ticket.charter, ticket.certificate, 0), []
    for _ in range(2):
        watcher.receive(envelope("record", write_record(ticket.certificate)), 0)
        counts.append(sum(isinstance(event, View) for event in watcher.take_events()))
    assert counts == [1, 0]


def test_an_ack_from_another_table_is_no_evidence():
    table, other = Table(bot=None).run(), Table(bot=None, turn_limit=99).run()
    assert table.tickets[1].key.public == other.tickets[1].key.public
    acks = [each.peers[1]._member.pool.acks[1][0, 3].raw for each in (table, other)]
    with pytest.raises(ProtocolError, match="another table"):
        table.peers[0].receive(2, envelope("contradiction", *acks), table.now)


def test_a_flood_from_one_seat_is_held_in_bounded_room():
    table = Table(bot=None).run()
    pool, flooder = table.peers[0]._member.pool, table.peers[1]._member
    before = len(pool.held)
    for number in range(100, 300):
        table.peers[0].receive(1, envelope("signed", flooder.sign(Ack, 0, number, bytes(32)).raw), table.now)
    assert len(pool.held) <= before + 4


def test_chat_is_plain_limited_and_outside_the_transcript():
    table = Table(bot=None).run()
    table.peers[0].chat("héllo \x1b[2J 世界\u202e", table.now)
    for _ in range(BURST_LINES - 1):
        table.peers[0].chat("again", table.now)
    with pytest.raises(AnswerError, match="too much chat"):
        table.peers[0].chat("again", table.now)
    table.run()
    assert table.seen(2, Chat)[0] == Chat(0, "Seat 0", "héllo ?[2J 世界?")
    assert len(table.seen(2, Chat)) == BURST_LINES
    assert b"again" not in table.peers[2].transcript()


def test_chat_reaches_a_seat_whose_link_was_down():
    table = Table(bot=None).run()
    table.carry = lambda source, target, message: None
    for text in ("one", "two"):
        table.peers[0].chat(text, table.now)
    table.run()
    table.carry = lambda source, target, message: message
    assert [chat.text for chat in table.run(GRACE).seen(1, Chat)] == ["one", "two"]


def test_a_peer_that_ignores_the_chat_rules_is_not_heard():
    table = Table(bot=None).run()
    member = table.peers[0]._member
    lines = [envelope("signed", member.sign(ChatLine, member.serial(), "\x07spam").raw) for _ in range(100)]
    for line in lines * 2:
        table.peers[1].receive(0, line, table.now)
    assert [chat.text for chat in table.run().seen(1, Chat)] == ["?spam"] * 2 * BURST_LINES


def follow(watcher, peer, now):
    peer.connect(99, now)
    requests = [watcher.follow()]
    while requests:
        peer.receive(99, requests.pop(), now)
        replies = [
            watcher.receive(message, now) for link, message in peer.advance(now).messages if link == 99
        ]
        requests += filter(None, replies)
    return watcher.take_events()


def test_a_late_spectator_verifies_the_game_and_sees_no_hidden_card():
    table = Table(game=find_game("oracle"), bot="default")
    table.run(until=lambda: table.step() >= 40)
    watcher = Watcher(table.tickets[0].charter, table.tickets[0].certificate, 0.0)
    early = follow(watcher, table.peers[0], table.now)
    view = [event for event in early if isinstance(event, View)][-1].view
    assert {card["face"] for player in view["players"] for card in player["hand"]} == {None}

    table.peers[0].disconnect(99)
    table.run(GRACE)
    events = early + follow(watcher, table.peers[1], table.now)
    assert [e.event for e in events if isinstance(e, Happening)] == [
        e.event for e in table.seen(1, Happening)
    ]
    assert events[-1:] == table.seen(1, End)
    assert watcher.transcript() == table.peers[1].transcript()


def test_a_spectator_shows_nothing_that_is_not_certified():
    table = Table().run()
    watcher = Watcher(table.tickets[0].charter, table.tickets[0].certificate, 0.0)
    watcher.take_events()
    *steps, certificate = table.peers[0]._member.progress.history.after(0)
    for step in steps:
        watcher.receive(envelope("record", step), 0.0)
    with pytest.raises(ProtocolError, match="bad signature"):
        watcher.receive(envelope("record", certificate[:-1] + bytes([certificate[-1] ^ 1])), 0.0)
    assert watcher.take_events() == []
    assert follow(watcher, table.peers[1], table.now)[-1].status == "finished"


def test_a_spectator_of_a_seat_that_was_voted_out_is_set_right():
    table = Table(game=TINY)
    table.run(until=lambda: table.step(2) == 2)
    table.carry = lambda source, target, message: (
        None if source == 2 and b"/entry" not in message else message
    )
    table.run(3 * GRACE)
    watcher = Watcher(table.tickets[0].charter, table.tickets[0].certificate, 0.0)
    follow(watcher, table.peers[2], table.now)
    events = follow(watcher, table.peers[0], table.now)
    assert events[0].code == "rewound"
    assert watcher.transcript() == table.peers[0].transcript()
