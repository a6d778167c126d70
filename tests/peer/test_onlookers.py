"""Seats that have left the game: the eliminated, and those that have missed the end."""

import pytest

from p2parena import Ask, Chat, End, Happening, Notice, Removal, View, Waiting, find_game
from p2parena.log.messages import Ack, Entry, Resignation
from p2parena.peer.envelopes import ChainRecords, Rewind, SignedEnvelope, open_envelope
from p2parena.testing.tiny import KNOCKOUT
from tests.peer.friends import friendly, signed, silent, verdict, with_a_sleeper
from tests.table import GRACE, Table


def told(table, seat, kind):
    return [each.event for each in table.seen(seat, Happening) if each.event["kind"] == kind]


def until_one_is_out(table):
    """Returns the seat, once its player has been told."""

    def out():
        return [seat for seat, peer in table.peers.items() if peer.eliminated and told(table, seat, "played")]

    table.run(GRACE, until=out)
    return out()[0]


def ends(table, seat):
    return [end.status for end in table.seen(seat, End)]


@pytest.mark.parametrize("room", [None, []])
def test_an_eliminated_seat_resigns_watches_and_gets_the_result_and_the_transcript(room):
    table = friendly(4, room=room)
    out = until_one_is_out(table)
    assert [each.seat for each in signed(table, Resignation)] == [out]
    stayer = (out + 1) % 4
    table.peers[out].chat("good luck", table.now)
    table.run(GRACE)
    assert table.seen(out, End) == table.seen(stayer, End) != []
    assert table.seen(out, Happening) == table.seen(stayer, Happening)
    assert table.peers[out].transcript() == table.peers[stayer].transcript()
    assert [chat.text for chat in table.seen(stayer, Chat)] == ["good luck"]
    assert len(table.seen(out, Removal)) == (1 if room is None else 0)


def test_an_eliminated_seat_signs_no_ack_after_its_resignation():
    table = friendly(4)
    out = until_one_is_out(table)
    acks = {ack for ack in signed(table, Ack) if ack.seat == out}
    table.start(out)
    assert ends(table.run(GRACE), out) == ["finished"]
    assert {ack for ack in signed(table, Ack) if ack.seat == out} == acks


def test_two_eliminated_players_can_go_as_soon_as_they_are_told_and_have_paid_by_then():
    table = friendly(4, game=KNOCKOUT, bot=None)
    for seat, peer in table.run().peers.items():
        peer.choose(table.seen(seat, Ask)[0].id, 0)
    gone = []
    for _ in range(2):
        gone.append(until_one_is_out(table))
        del table.peers[gone[-1]]
    (doubler,) = (seat for seat in table.run(1).peers if table.seen(seat, Ask)[-1].topic == "double")
    table.peers[doubler].choose(table.seen(doubler, Ask)[-1].id, 0)
    stayer = min(table.run(1).peers)
    result = verdict(table, stayer)
    assert result.status == "finished"
    assert {(each.seat, each.why, each.eliminated) for each in result.removed} == {
        (seat, "resigned", True) for seat in gone
    }
    kinds = [each.event["kind"] if isinstance(each, Happening) else each for each in table.events[stayer]]
    assert kinds.index("shown") < kinds.index(table.seen(stayer, Removal)[0])


def test_at_a_strict_table_an_eliminated_seat_stays_a_member():
    table = Table(4, room=range(4)).run(GRACE)
    assert (verdict(table).status, verdict(table).removed) == ("finished", ())


def test_the_last_two_players_are_a_table_of_two():
    table = friendly(room=[])
    out = until_one_is_out(table)
    first, second = (seat for seat in range(3) if seat != out)
    table.sleep(second)
    assert verdict(table.run(4 * GRACE), first).status == "unfinished"
    assert not table.seen(out, Waiting)[-1].majority
    table.wake(second)
    assert verdict(table.run(GRACE), out).status == "finished"


def test_an_eliminated_seat_does_not_wait_for_a_game_that_everyone_has_left():
    table = friendly(room=[])
    out = until_one_is_out(table)
    for seat in {0, 1, 2} - {out}:
        table.peers[seat].resign()
    assert ends(table.run(GRACE), out) == ["resigned"]
    assert table.peers[out].done


def test_an_eliminated_seat_that_has_nobody_to_follow_says_so():
    table = friendly()
    out = until_one_is_out(table)
    table.peers = {out: table.peers[out]}
    table.run(2 * GRACE)
    assert not table.seen(out, Waiting)[-1].majority
    assert [notice.code for notice in table.seen(out, Notice)] == ["maybe-over"]


def test_a_seat_that_keeps_rewinding_its_follower_is_left_for_another():
    table = friendly(4, seed=1)
    table.peers[3].resign()

    def rewind(source, target, message):
        sent = open_envelope(message)
        lies = source == 0 and isinstance(sent, ChainRecords) and sent.after != table.peers[0].charter.table
        return Rewind().to_bytes() if lies else message

    table.carry = rewind
    assert ends(table.stay(2 * GRACE), 3) == ["resigned", "finished"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "seats", "start"), [("ring", 4, {"life_change": -25}), ("oracle", 6, {"life": 3})]
)
def test_in_a_shipped_game_the_eliminated_are_told_apart_from_those_who_give_up(game, seats, start, seed):
    rules = find_game(game)
    ruleset = rules.check_ruleset({"start": start})
    table = friendly(seats, game=rules, bot="default", seed=seed, ruleset=ruleset)
    table.peers[3].resign()
    table.stay(2 * GRACE)
    gave_up, out, *_ = verdict(table).removed
    assert (gave_up.text, gave_up.eliminated) == ("Seat 3 resigned.", False)
    assert (out.text, out.eliminated) == (f"Seat {out.seat} was eliminated, and so free to go.", True)
    assert verdict(table).to_json()["removed"][:2] == [
        {"seat": 3, "why": "resigned"},
        {"seat": out.seat, "why": "resigned", "eliminated": True},
    ]
    assert ends(table, 3) == ["resigned", "finished"]
    assert ends(table, out.seat) == ["finished"]
    assert len({peer.transcript() for peer in table.peers.values()}) == 1
    assert len({table.seen(seat, View)[-1].step for seat in (3, out.seat)}) == 1


@pytest.mark.slow
def test_in_ring_arena_an_eliminated_seat_pays_its_audit_before_it_goes_and_keeps_its_titles():
    ring, kept = find_game("ring"), []
    for seed in range(12):
        ruleset = ring.check_ruleset({"start": {"life_change": -25}})
        table = friendly(4, game=ring, bot="default", seed=seed, ruleset=ruleset)

        def close_the_lids(table=table):
            for seat, peer in list(table.peers.items()):
                if seat in [out["seat"] for out in told(table, seat, "out")] and peer.has_left:
                    del table.peers[seat]

        stayer = min(table.run(GRACE / 2, until=close_the_lids).peers)
        result = verdict(table, stayer)
        gone = [each.seat for each in result.removed]
        assert (result.status, result.findings) == ("finished", ())
        assert gone and all(each.eliminated and each.why == "resigned" for each in result.removed)
        assert [audit["outcome"] for audit in told(table, stayer, "audit")] == ["passed"] * 4
        (first_killer,) = result.details["titles"]["first_kill"] or [None]
        if first_killer in gone:
            kept.append(first_killer in result.winners)
            break
    assert kept == [True]


@pytest.mark.parametrize("game", ["tiny", "oracle"])
@pytest.mark.slow
def test_a_seat_that_left_before_its_deck_was_shuffled_can_watch(game):
    rules = {} if game == "tiny" else {"game": find_game(game), "bot": None}
    table = friendly(**rules)
    table.peers[2].resign()
    # Before its proof is made.
    table.journals[2] += table.peers[2].advance(table.now).records
    table.stay(GRACE)
    assert table.seen(2, View)[-1].step >= table.seen(0, View)[-1].step > 2


def finished_without(seat, seats=4, **terms):
    table = with_a_sleeper(seats, room=[], **terms).run(3 * GRACE)
    assert (verdict(table).status, silent(table)) == ("finished", [seat])
    return table


@pytest.mark.parametrize("in_room", [True, False])
@pytest.mark.parametrize("stayer", range(3))
@pytest.mark.slow
def test_a_dropped_seat_learns_the_result_from_any_one_seat_that_is_still_there(stayer, in_room):
    table = finished_without(3)
    table.peers = {stayer: table.peers[stayer]}
    table.answers = {3: {}} if in_room else {}
    table.start(3)
    table.stay(GRACE)
    assert table.seen(3, End) == table.seen(stayer, End)
    assert table.peers[3].transcript() == table.peers[stayer].transcript()
    assert (3, "silent") in [(each.seat, each.why) for each in table.seen(3, Removal)]


@pytest.mark.slow
def test_a_dropped_bot_ends_too_when_only_one_seat_is_still_there():
    table = finished_without(3, run_by={3: 2})
    table.peers = {0: table.peers[0]}
    table.start(3)
    assert table.stay(2 * GRACE).peers[3].done


def test_a_seat_that_is_dropped_in_the_room_watches_on_and_gets_a_second_end():
    table = friendly(4, room=[3])
    table.run(until=lambda: table.step() == 1).sleep(3)
    table.run(2 * GRACE, until=lambda: table.seen(0, Removal))
    table.carry = lambda source, target, message: None if b"/entry" in message else message
    table.wake(3)
    assert ends(table.stay(GRACE / 2), 3) == ["removed"]
    assert "chose to play on" in table.seen(3, End)[0].text
    table.carry = lambda source, target, message: message
    assert ends(table.stay(GRACE), 3) == ["removed", "finished"]


def is_earlier(table, message, step):
    """Whether it is an entry, or an ack of a step before this one."""
    sent = open_envelope(message)
    inside = table.messages.read(sent.raw) if isinstance(sent, SignedEnvelope) else None
    return isinstance(inside, Entry) or (isinstance(inside, Ack) and inside.number < step)


def test_a_member_that_missed_the_last_certificate_gets_it_from_an_eliminated_seat():
    table = friendly()
    out = until_one_is_out(table)
    late, other = (seat for seat in range(3) if seat != out)

    closing_step = friendly().run(GRACE).step(late)

    def lose_the_last(source, target, message):
        has_closed = table.peers[other]._member.progress.acked.number == closing_step
        return (
            None
            if target == late and has_closed and not is_earlier(table, message, closing_step)
            else message
        )

    table.carry = lose_the_last
    table.run(GRACE / 2)
    assert (ends(table, late), ends(table, out)) == ([], ["finished"])
    del table.peers[other]
    table.carry = lambda source, target, message: message
    assert ends(table.run(GRACE), late) == ["finished"]


@pytest.mark.slow
def test_a_seat_whose_last_certificate_came_during_a_regroup_hands_on_the_result_too():
    def with_a_leaver():
        table = Table(4, room=[3])
        table.peers[3].resign()
        table.run(GRACE, until=lambda: table.peers[3].end).sleep(3)
        return table

    closing_step, late_acks = with_a_leaver().run(GRACE).step(), []
    table = with_a_leaver()

    def hold_the_last_ack(source, target, message):
        has_closed = table.peers[2]._member.progress.acked.number == closing_step
        if source == 2 and has_closed and not is_earlier(table, message, closing_step):
            late_acks.append(message)
            return None
        is_past_it = table.peers[source]._member.progress.acked.number > closing_step
        return None if is_past_it and not is_earlier(table, message, closing_step + 1) else message

    table.carry = hold_the_last_ack
    progress = table.peers[0]._member.progress
    table.run(3 * GRACE, until=lambda: progress.acked.drops and progress.acked.number == closing_step)
    table.peers = {0: table.peers[0]}
    table.carry = lambda source, target, message: message
    for message in late_acks:
        table.peers[0].receive(2, message, table.now)
    table.wake(3)
    assert ends(table.stay(GRACE), 3) == ["resigned", "finished"]
    assert not progress.chain.closed
    assert table.peers[3].transcript() == table.peers[0].transcript()


def test_a_seat_that_returns_to_nobody_is_told_that_the_game_may_be_over():
    table = finished_without(3)
    table.peers.clear()
    table.start(3)
    assert [notice.code for notice in table.run(3 * GRACE).seen(3, Notice)] == ["maybe-over"]


def test_a_claim_that_the_game_is_over_ends_nothing():
    table = friendly(bot=None).run()
    liar = table.peers[0]
    liar._gossip.beat = lambda chain, closed, beat=liar._gossip.beat: beat(chain, closed=True)
    assert ends(table.run(2 * GRACE), 1) == []
    assert not table.peers[1].has_left
