"""A real guest, and a host that follows a script."""

import os
from contextlib import suppress
from dataclasses import replace

import pytest
import trio

import p2parena
from p2parena import Notice, Roster, Start
from p2parena.log.charter import Charter, Place
from p2parena.log.steps import Certificate
from p2parena.net.links.address_book import SeatAddresses
from p2parena.net.links.calling import call_at
from p2parena.net.links.invite import Invite
from p2parena.net.links.listener import Listener
from p2parena.net.links.messages import CodeExchange, Refusal
from p2parena.net.transport.addresses import parse_address
from p2parena.net.transport.binding import Binding
from p2parena.net.transport.tcp import open_port
from p2parena.peer.founding import Founder
from p2parena.seating.evening import MAX_RESULTS, Evening, Finish, GameResult, Results
from p2parena.seating.lobby import messages as lobby
from p2parena.seating.lobby.seats import Seats
from p2parena.testing.tiny import TINY
from tests.seating.room import refusal

CODE = "7-amber-falcon"
ADA = Founder(TINY, "Ada", os.urandom)
TERMS = lobby.Terms("tiny", 1, {}, 1000, 0, "friendly", None, bytes(32), ADA.key.public, 1, ())


async def serve(nursery, *scripts, protocol=2):
    """Each caller who asks to join gets the next script. The link stays open after it."""
    port, scripts = await open_port(nursery, Binding("127.0.0.1")), iter(scripts)

    async def welcome(tunnel):
        await tunnel.take_code(Invite(CODE), await tunnel.expect(CodeExchange))
        await tunnel.expect(lobby.Join)

        async def visit():
            await script(tunnel)
            await trio.sleep_forever()

        script = next(scripts, None)
        return script and visit

    Listener(nursery, port, protocol, welcome)
    return port


async def guest_of(evening, port, **options):
    evening.lobby = p2parena.Lobby(CODE, (str(port.addresses()[0]),))
    return await evening.join("Bo", **options)


async def seat_the_guest(tunnel, terms=TERMS, code=CODE):
    await tunnel.send(terms)
    places = ADA.place, (await tunnel.expect(lobby.Sit)).place
    attendees = tuple(lobby.Attendee(place, True, False) for place in places)
    await tunnel.send(lobby.Seated(attendees, 2, "when-full", (), code))
    return Charter(2, TINY, {}, 1000, 0, places, "friendly")


async def error_of(evening, port, **options):
    try:
        bo = await guest_of(evening, port, **options)
    except p2parena.TableError as error:
        return error.code
    with trio.fail_after(30):
        await bo.gone.wait()
    assert evening.saved("Bo") == []
    return bo.error.code


async def test_new_terms_with_no_roster_cannot_be_accepted_or_signed(evening, nursery):
    changed = trio.Event()

    async def host(tunnel):
        charter = await seat_the_guest(tunnel)
        await tunnel.expect(lobby.Stance)
        await tunnel.send(replace(TERMS, mode="strict"))
        await tunnel.expect(lobby.Stance)
        changed.set()
        await tried.wait()
        await tunnel.send(lobby.Draft(replace(charter, mode="strict").raw, ()))

    tried = trio.Event()
    bo = await guest_of(evening, await serve(nursery, host))
    await changed.wait()
    assert refusal(bo.seat.ready) == refusal(bo.seat.ready, terms=bo.seat.roster.terms) == "stale-roster"
    tried.set()
    await bo.gone.wait()
    assert bo.error.code == "bad-charter"


@pytest.mark.parametrize(
    "twist",
    [
        lambda charter: replace(charter, mode="strict"),
        lambda charter: replace(charter, protocol=1),
        lambda charter: replace(charter, previous=bytes(32)),
        lambda charter: replace(charter, places=(charter.places[0], charter.places[1]._replace(run_by=0))),
    ],
)
async def test_no_field_of_step_0_may_differ_from_what_was_shown(evening, nursery, twist):
    async def host(tunnel):
        await tunnel.send(lobby.Draft(twist(await seat_the_guest(tunnel)).raw, ()))

    assert await error_of(evening, await serve(nursery, host), room=False) == "bad-charter"


async def test_a_guest_is_not_sent_on_to_a_lobby_of_the_first_protocol(evening, nursery):
    older = await serve(nursery, seat_the_guest, protocol=1)

    async def host(tunnel):
        await tunnel.send(lobby.Elsewhere((SeatAddresses(True, older.number, ()),)))

    assert await error_of(evening, await serve(nursery, host)) == "version"


async def test_a_roster_needs_a_code(evening, nursery):
    port = await serve(nursery, lambda tunnel: seat_the_guest(tunnel, code="--"))
    assert await error_of(evening, port) == "malformed"


async def test_a_host_that_never_sends_a_roster_is_given_up(evening, nursery, monkeypatch):
    async def host(tunnel):
        await tunnel.send(TERMS)
        await tunnel.expect(lobby.Sit)
        await tunnel.send(TERMS)

    monkeypatch.setattr("p2parena.seating.lobby.guest.HANDSHAKE_SECONDS", 0.2)
    assert await error_of(evening, await serve(nursery, host)) == "host-lost"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("previous", "answer"),
    [(None, lobby.Watch()), (bytes(32), lobby.Watch()), (bytes(32), Refusal("removed", "Go home."))],
)
async def test_a_false_lobby_does_not_end_a_game(evening, nursery, previous, answer):
    knocked = trio.Event()

    async def begin(tunnel):
        charter = await seat_the_guest(tunnel)
        while not (await tunnel.expect(lobby.Stance)).ready:
            pass
        await tunnel.send(lobby.Draft(charter.raw, ()))
        signatures = ADA.agree(charter), (await tunnel.expect(lobby.Agree)).signature
        await tunnel.send(lobby.Begin(Certificate(0, 0, charter.table, signatures), (), CODE))

    async def false_lobby(tunnel):
        with suppress(ConnectionError):
            await tunnel.send(replace(TERMS, previous=previous))
            await tunnel.expect(lobby.Sit)
            await tunnel.send(answer)

    async def again(tunnel):
        knocked.set()

    bo = await guest_of(evening, await serve(nursery, begin, false_lobby, again))
    bo.seat.ready()
    await bo.until(Start)
    with trio.fail_after(30):
        await knocked.wait()
    assert not bo.gone.is_set()
    assert bo.seat._driver is not None
    assert len(bo.seen(Roster)) == 1


async def test_a_guest_cannot_choose_the_code_of_a_notice_at_the_host(evening):
    ada = await evening.host()
    tunnel = await call_at([parse_address(evening.lobby.addresses[0])], evening.lobby.code)
    async with tunnel.link.stream.transport_stream:
        await tunnel.send(lobby.Join())
        await tunnel.expect(lobby.Terms)
        await tunnel.send(Refusal("lobby-closed", "Go home."))
        assert (await ada.until(Notice)).code == "bad-message"


def test_a_guest_cannot_get_another_removed_by_borrowing_their_nonce():
    seats = Seats(ADA, TINY, None, "when-told", in_room=True)
    bo = Place(b"b" * 32, "Bo", bytes(32))
    request = lobby.Sit(bo, bytes(64), 1, (), bytes(32), True)
    for place in (bo, bo._replace(key=b"e" * 32, name="Eve")):
        seats.seat(request, place)
    seats.remove(2)
    assert seats.seat(request, bo).place == bo


def test_a_hosts_results_neither_change_nor_push_out_those_that_a_player_saw():
    evening, charter = Evening(), Charter(2, TINY, {}, 1000, 0, (ADA.place,))
    evening.add(charter, [0])
    lost = (Finish(ADA.key.public, "Ada", False, False),)
    tables = [charter.table, *(os.urandom(32) for _ in range(MAX_RESULTS - 1))]
    for told in (tables, [os.urandom(32)]):
        evening.learn(Results(tuple(GameResult(table, lost) for table in told)))
    assert [(each.games, each.wins) for each in evening.score().standings] == [(MAX_RESULTS, 1)]


@pytest.mark.parametrize("runners", [(None, 0, None), (None, None, 1), (1, None, None), (None, None, 2)])
async def test_a_guest_signs_no_false_word_of_who_runs_its_seat_or_whose_it_runs(evening, nursery, runners):
    async def host(tunnel):
        await tunnel.send(TERMS)
        seated = ADA.place, (await tunnel.expect(lobby.Sit)).place, Founder(TINY, "Cy", os.urandom).place
        places = tuple(place._replace(run_by=each) for place, each in zip(seated, runners, strict=True))
        attendees = tuple(lobby.Attendee(place, True, False) for place in places)
        await tunnel.send(lobby.Seated(attendees, 3, "when-full", (), CODE))
        await tunnel.send(lobby.Draft(Charter(2, TINY, {}, 1000, 0, places, "friendly").raw, ()))

    assert await error_of(evening, await serve(nursery, host), room=False) in ("bad-charter", "bad-players")
