"""Past a limit on rate or count. No packet leaves the process."""

from types import SimpleNamespace

import pytest
import trio
import zeroconf
from trio.testing import memory_stream_pair

from p2parena import TableError
from p2parena.net.discovery import search as discovery
from p2parena.net.links import calling
from p2parena.net.transport.addresses import Address
from p2parena.net.transport.binding import Binding
from p2parena.net.transport.link import BYTES_PER_SECOND, MESSAGES_PER_SECOND, Link, LinkLostError

LOOPBACK = Binding("127.0.0.1")


@pytest.mark.parametrize(
    ("size", "per_second"),
    [(0, MESSAGES_PER_SECOND), (1, MESSAGES_PER_SECOND), (2**20 - 4, BYTES_PER_SECOND // 2**20)],
    ids=["keep-alives", "messages", "bytes"],
)
async def test_a_flood_is_read_no_faster_than_the_limit(size, per_second, autojump_clock):
    near, far = memory_stream_pair()
    link, read = Link(near), 0
    await far.send_all((size.to_bytes(4, "big") + bytes(size)) * 3 * per_second)
    await far.aclose()
    with pytest.raises(LinkLostError):
        while True:
            read += len(await link.receive_all(size))
    assert read == (3 * per_second if size else 0)
    # The first second's worth is a burst, and is free.
    assert trio.current_time() == pytest.approx(2)


async def test_a_code_is_tried_at_only_so_many_tables(monkeypatch):
    tried = []

    async def search(*_):
        return [discovery.Sighting({}, [Address("127.0.0.1", port)]) for port in range(1, 100)]

    async def refuse(addresses, code):
        tried.append(addresses)
        raise TableError("No.", "wrong-code")

    monkeypatch.setattr(calling, "search", search)
    monkeypatch.setattr(calling, "call_at", refuse)
    with pytest.raises(TableError, match="No"):
        await calling.call("7-amber-falcon", None, LOOPBACK, None)
    assert len(tried) == calling.MAX_TABLES_TRIED


async def test_a_search_notes_only_so_many_announcements(monkeypatch):
    def browse(_, service, handlers):
        for number in range(2 * discovery.MAX_SIGHTINGS):
            handlers[0](name=str(number))
        return SimpleNamespace(cancel=lambda: None)

    info = SimpleNamespace(properties={}, port=1, parsed_addresses=lambda: ["127.0.0.1"])
    network = SimpleNamespace(get_service_info=lambda *_: info, close=lambda: None)
    monkeypatch.setattr(discovery, "open_zeroconf", lambda binding: network)
    monkeypatch.setattr(zeroconf, "ServiceBrowser", browse)
    assert len(await discovery.search(LOOPBACK, 30, bool)) == discovery.MAX_SIGHTINGS
