import pytest

from p2parena import Ask, InputError, ProtocolError, verify
from p2parena.sansio import Applicant, Peer, draft_table
from p2parena.testing.tiny import TINY


@pytest.fixture
def founded():
    applicants = [Applicant(TINY, name) for name in ("Ada", "Bo")]
    draft = draft_table(TINY, [each.application for each in applicants], turn_limit=90)
    return applicants, draft, [each.sign(draft) for each in applicants]


def run(journals, **options):
    """Starts a peer from each journal, and plays as far as it goes. Returns the peers and their questions."""
    peers, asks = [Peer(journal, 0.0, game=TINY, **options) for journal in journals], []
    for peer in peers:
        peer.connect(1 - peer.seat, 0.0)
    for peer in peers * 30:
        peer.work()
        output = peer.advance(0.0)
        journals[peer.seat] += output.records
        asks += [event for event in output.events if isinstance(event, Ask)]
        for seat, message in output.messages:
            peers[seat].receive(peer.seat, message, 0.0)
    return peers, sorted(asks, key=repr)


def test_the_same_call_starts_a_game_and_resumes_it(founded):
    applicants, draft, signatures = founded
    journals = [[each.ticket(draft, signatures)] for each in applicants]
    asks = run(journals)[1]
    assert len(asks) == 2
    assert run(journals)[1] == asks
    peers, _ = run(journals, bot="random")
    assert [(peer.done, verify(peer.transcript(), game=TINY).status) for peer in peers] == [
        (True, "finished")
    ] * 2


def test_a_function_can_play_a_seat(founded):
    applicants, draft, signatures = founded
    journals = [[each.ticket(draft, signatures)] for each in applicants]
    with pytest.raises(InputError, match="needs 0 arguments"):
        run(journals, bot=lambda: 0)
    peers, asks = run(journals, bot=lambda prompt: 0)
    assert ([peer.done for peer in peers], asks) == ([True, True], [])


def test_an_applicant_reads_a_draft_and_signs_only_one_that_seats_them(founded):
    applicants, draft, signatures = founded
    roster, _ = applicants[1].read(draft)
    assert ([player.name for player in roster.players], roster.turn_limit) == (["Ada", "Bo"], 90)
    with pytest.raises(ProtocolError, match="key, nonce and deck"):
        Applicant(TINY, "Bo").sign(draft)
    with pytest.raises(ProtocolError, match="bad signature"):
        applicants[0].ticket(draft, signatures[::-1])
    with pytest.raises(ProtocolError, match="same key"):
        draft_table(TINY, [applicants[0].application] * 2)


def test_junk_and_wrong_links_are_errors_that_the_peer_survives(founded):
    applicants, draft, signatures = founded
    peer = Peer([applicants[0].ticket(draft, signatures)], 0.0, game=TINY)
    with pytest.raises(ProtocolError):
        peer.receive(1, b"junk", 0.0)
    with pytest.raises(InputError, match="not another seat"):
        peer.connect(0, 0.0)
    assert peer.advance(0.0).records


def test_an_applicant_with_an_illegal_secret_deck_does_not_sign():
    applicants = [Applicant("ring", "Ada", deck={"mage": "nobody", "spells": {}}), Applicant("ring", "Bo")]
    draft = draft_table("ring", [each.application for each in applicants], ruleset="short")
    assert applicants[1].sign(draft)
    with pytest.raises(InputError, match="must be a mage"):
        applicants[0].sign(draft)


def test_a_draft_of_another_game_is_not_read():
    draft = draft_table("oracle", [Applicant("oracle", name).application for name in ("Ada", "Bo")])
    with pytest.raises(ProtocolError, match="the draft is of Oracle"):
        Applicant(TINY, "Ada").read(draft)


def test_a_bare_ticket_is_no_journal_and_an_output_shows_no_record(founded):
    applicants, draft, signatures = founded
    ticket = applicants[0].ticket(draft, signatures)
    with pytest.raises(InputError, match="list of records"):
        Peer(ticket, 0.0, game=TINY)
    assert "records" not in repr(Peer([ticket], 0.0, game=TINY).advance(0.0))
