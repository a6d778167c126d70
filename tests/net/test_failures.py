"""A connection that fails says why."""

import errno
import os
import socket
from types import SimpleNamespace

import pytest
import trio

import p2parena
from p2parena.net.links import calling
from p2parena.net.transport import failures, tcp
from p2parena.net.transport.addresses import Address
from p2parena_cli.web.catalogue import error_text
from tests.net.helpers import hosted, refused

HERE = Address("127.0.0.1", 40123)


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(failures, "sys", SimpleNamespace(platform="darwin"))


async def message(monkeypatch, *numbers):
    """Each address fails with its errno, underneath trio. None never answers."""

    async def connect(self, address):
        number = numbers[address[1] - HERE.port]
        if number is None:
            await trio.sleep_forever()
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(trio._socket._SocketType, "connect", connect)
    monkeypatch.setattr(tcp, "CONNECT_SECONDS", 0.3 if None in numbers else 30)
    monkeypatch.setattr(tcp, "_NEXT_ADDRESS_SECONDS", 0)
    with pytest.raises(p2parena.TableError) as failure:
        await calling.call_at([HERE._replace(port=HERE.port + at) for at in range(len(numbers))], "")
    assert failure.value.code == "unreachable"
    return str(failure.value)


@pytest.mark.parametrize(
    ("numbers", "cause", "advice"),
    [
        ([errno.ECONNREFUSED], "nothing listens there", "still open"),
        ([errno.EHOSTUNREACH], "no route", "awake"),
        ([errno.ENETUNREACH], "on no network", "Wi-Fi"),
        ([errno.ENETDOWN], "network is down", "Wi-Fi"),
        ([errno.EPERM], "does not permit", "this machine's firewall"),
        ([errno.ETIMEDOUT], "does not answer", "TCP port 40123"),
        ([errno.EMFILE], os.strerror(errno.EMFILE), ""),
        ([errno.ENETUNREACH, errno.ECONNREFUSED], "nothing listens there", "still open"),
        ([errno.ENETUNREACH, None], "does not answer", "TCP port 40123"),
    ],
)
async def test_the_cause_is_named_with_advice_that_fits(monkeypatch, numbers, cause, advice):
    text = await message(monkeypatch, *numbers)
    assert cause in text and advice in text


async def test_a_name_that_does_not_resolve_is_named(monkeypatch):
    def resolve(*arguments, **options):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    with pytest.raises(p2parena.TableError, match="cannot be looked up"):
        await calling.call_at([Address("localhost", 40123)], "")


async def test_a_mac_is_told_of_the_local_network_permission(monkeypatch, mac):
    assert "Local Network" in await message(monkeypatch, errno.EHOSTUNREACH)
    assert "Local Network" not in await message(monkeypatch, errno.ECONNREFUSED)


async def test_the_page_keeps_that_hint_when_no_table_is_found(monkeypatch, mac):
    monkeypatch.setattr(calling, "SEARCH_SECONDS", 0)
    with pytest.raises(p2parena.TableError) as failure:
        await calling._call_by_search("", SimpleNamespace(hosts=lambda: ["192.168.1.20"]))
    shown = error_text(failure.value)
    assert "Local Network. Ask the host" in shown and "--address" not in shown


async def test_a_transport_of_the_callers_own_that_fails_without_words_is_named():
    async def connect(seat):
        raise ConnectionRefusedError

    async with hosted(players=2) as (_, join):
        assert "ConnectionRefusedError" in str(await refused(join(connect=connect)))
