"""Chat that outlasts a break, and what players and spectators know of each other."""

import pytest

from p2parena import Chat, Notice, ProtocolError, Spectators, Waiting
from p2parena.log.messages import Word
from p2parena.peer.envelopes import Report, envelope
from p2parena.peer.gossip.chat import MAX_KEPT_LINES
from p2parena.peer.watcher import Watcher
from tests.peer.friends import friendly, with_a_sleeper
from tests.table import GRACE, Table

BEAT = 2


def lines(table, seat):
    return [(chat.text, chat.earlier) for chat in table.seen(seat, Chat)]


def test_a_line_said_to_nobody_is_marked_and_delivered_later_even_after_a_restart():
    table = friendly(bot=None).run()
    table.sleep(1), table.sleep(2)
    table.run(GRACE).peers[0].chat("anyone?", table.now)
    assert [notice.code for notice in table.run().seen(0, Notice)] == ["chat-not-sent"]
    table.start(0)
    table.run(5 * GRACE).wake(1)
    assert lines(table.run(GRACE), 1) == [("anyone?", False)]


def test_a_line_is_passed_on_when_its_author_has_gone_home():
    table = friendly(bot=None).run()
    table.sleep(2)
    table.peers[0].chat("see you tomorrow", table.now)
    table.run(5 * GRACE).peers.clear()
    table.start(1), table.start(2)
    assert lines(table.run(GRACE), 2) == [("see you tomorrow", False)]


def test_after_a_restart_earlier_chat_is_shown_again_once_and_in_order():
    table = friendly(bot=None).run()
    for seat, text in ((0, "one"), (1, "two"), (0, "three")):
        table.peers[seat].chat(text, table.now)
        table.run()
    table.start(1).chat("four", table.now)
    table.run(GRACE)
    assert lines(table, 1) == [("one", True), ("two", True), ("three", True), ("four", False)]
    assert lines(table, 2) == [(text, False) for text in ("one", "two", "three", "four")]


def test_a_seat_that_was_away_gets_the_latest_lines_and_then_nothing_is_sent_again():
    table = friendly(2, bot=None).run()
    table.sleep(1)
    said = [f"line {number}" for number in range(MAX_KEPT_LINES + 5)]
    for text in said:
        table.peers[0].chat(text, table.now)
        table.run(1)
    table.wake(1)
    assert [text for text, _ in lines(table.run(5 * GRACE), 1)] == said[-MAX_KEPT_LINES:]
    table.sent.clear()
    assert not any(b"/chat" in message for _, _, message in table.run(GRACE).sent)


def test_chat_goes_on_after_the_result_in_a_room():
    table = friendly().run(GRACE).stay(GRACE)
    assert all(peer.done for peer in table.peers.values())
    table.peers[0].chat("again?", table.now)
    assert [lines(table.stay(), seat) for seat in (1, 2)] == [[("again?", False)]] * 2


def test_a_table_of_version_1_journals_no_chat_and_sends_no_word():
    table = Table(bot=None, protocol=1, room=range(3)).run()
    table.peers[0].chat("hello", table.now)
    table.run(GRACE).start(1)
    assert not any(b"hello" in record for journal in table.journals for record in journal)
    assert not any(b"/word" in message for _, _, message in table.sent)


class Spectator:
    """Follows one seat of a table, over the link with this number."""

    def __init__(self, table, seat, link=99):
        self.table, self.seat, self.link, self.read = table, seat, link, len(table.sent)
        self.watcher = Watcher(table.tickets[0].charter, table.tickets[0].certificate, table.now)
        self.events = []
        table.peers[seat].connect(link, table.now)
        table.peers[seat].receive(link, self.watcher.follow(), table.now)

    def listen(self):
        unread, self.read = self.table.sent[self.read :], len(self.table.sent)
        for _, link, message in unread:
            if link == self.link and (reply := self.watcher.receive(message, self.table.now)):
                self.table.peers[self.seat].receive(link, reply, self.table.now)
        self.events += self.watcher.take_events()

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


@pytest.mark.parametrize("seconds", [GRACE - 2, 2 * GRACE])
def test_a_spectator_is_told_what_the_players_see(seconds):
    table = with_a_sleeper()
    spectator = Spectator(table, 1)
    table.run(seconds, until=spectator.listen)
    theirs, players = spectator.seen(Waiting)[-1], table.seen(1, Waiting)[-1]
    assert (theirs.unreachable, theirs.blocking, theirs.asks) == ((2,), (2,), True)
    assert (theirs.text, theirs.advice) == (players.text, "")


def test_a_spectator_of_an_eliminated_seat_sees_the_game_to_its_end():
    whole = friendly().run(GRACE)
    (out,) = (seat for seat, peer in whole.peers.items() if peer.has_left)
    table = friendly()
    spectator = Spectator(table, out)
    table.stay(GRACE, until=spectator.listen)
    assert spectator.watcher.end == table.peers[out].end
    assert spectator.watcher.transcript() == whole.peers[out].transcript()


def test_a_report_about_a_seat_that_the_table_lacks_is_refused():
    spectator = Spectator(friendly(), 0)
    with pytest.raises(ProtocolError, match="seat that this table lacks"):
        spectator.watcher.receive(Report(0, (), (7,), (), 0, False, True).to_bytes(), 0.0)


def counts(table, seat):
    return [each.count for each in table.seen(seat, Spectators)]


def test_every_player_sees_how_many_watch_at_any_seat():
    table = friendly(bot=None).run()
    for link, seat in ((98, 0), (99, 1)):
        Spectator(table, seat, link)
        table.run(2 * BEAT)
    assert "2 spectators are watching, and can read the chat." in table.seen(2, Spectators)[-1].text
    table.peers[0].disconnect(98)
    table.run(2 * BEAT).sleep(1)
    assert counts(table.run(GRACE), 2) == [1, 2, 1, 0]


def test_a_seat_that_keeps_changing_its_count_cannot_flood_a_front_end():
    table = friendly(bot=None).run()
    liar = table.peers[0]._member
    for number in range(50):
        word = liar.sign(Word, liar.serial(), (), (), 1 + number % 2, "in-room", 0)
        table.peers[1].receive(0, envelope("signed", word.raw), table.now)
        table.round()
    assert counts(table, 1) == [1]
