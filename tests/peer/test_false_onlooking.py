"""What a dishonest seat can send to one that follows it."""

from p2parena.log.messages import Beat
from p2parena.peer.envelopes import Report, Rewind, SignedEnvelope
from tests.table import Table


def test_a_seat_that_still_plays_keeps_no_reports():
    table = Table(bot=None).run(1)
    peer = table.peers[1]
    lie = table.messages.sign(table.tickets[0].key, Beat, 0, 2**40, bytes(32), bytes(32), (0, 2), True)
    peer.receive(0, SignedEnvelope(lie.raw).to_bytes(), table.now)
    peer.advance(table.now)
    for number in range(10):
        peer.receive(0, Report(0, (number % 2,), (), (), 0, False, True).to_bytes(), table.now)
    assert peer._vantage._onlooker._source == 0
    assert peer._vantage._onlooker.watcher.take_events() == []


def test_a_rewind_does_not_shorten_the_transcript_of_a_seat_that_has_left():
    table = Table(room=(1,))
    peer = table.run(until=lambda: table.step(1) >= 3).peers[1]
    peer.resign()
    peer.advance(table.now)
    before = peer.transcript()
    peer.receive(peer._vantage._onlooker._source, Rewind().to_bytes(), table.now)
    assert peer._vantage.watcher.history.last.number == 0
    assert peer.transcript() == before
    table.run(30, until=lambda: peer._vantage.watcher.end)
    assert peer.transcript() == table.peers[0].transcript()
