"""Reaches a table with its invite code, at an address or by searching the LAN."""

from collections.abc import Sequence

import trio

from p2parena.errors import ProtocolError, TableError
from p2parena.net.discovery.search import BY_ADDRESS, Sighting, search
from p2parena.net.links.dialler import Connect
from p2parena.net.links.handshake import HANDSHAKE_SECONDS, Tunnel, greet_listener
from p2parena.net.links.invite import password
from p2parena.net.transport.addresses import Address, parse_address
from p2parena.net.transport.binding import LOOPBACK, Binding
from p2parena.net.transport.failures import ConnectError, local_network_hint, reason
from p2parena.net.transport.link import LinkLostError
from p2parena.net.transport.tcp import connect_by_tcp

SEARCH_SECONDS = 6.0
MAX_TABLES_TRIED = 16


async def call_at(addresses: Sequence[Address], code: str) -> Tunnel:
    where = " or ".join(map(str, addresses))
    try:
        stream = await connect_by_tcp(addresses)
    except ConnectError as error:
        message = f"Cannot reach a table at {where}: {error}. {error.advice}"
        raise TableError(message.rstrip(), "unreachable") from error
    return await call_over(stream, code, where)


async def call_over(stream: trio.abc.Stream, code: str, where: str = "the other end") -> Tunnel:
    """A tunnel to a peer that knows the code. The caller must close its stream. Raises `TableError`."""
    try:
        try:
            with trio.fail_after(HANDSHAKE_SECONDS):
                tunnel = await greet_listener(stream)
                await tunnel.give_code(code)
        except trio.TooSlowError as error:
            message = f"What listens at {where} took the connection, and then did not answer."
            raise TableError(f"{message} It may be asleep, or no table.", "unreachable") from error
        except (LinkLostError, ProtocolError) as error:
            message = f"What listens at {where} does not answer as a table does"
            if isinstance(error, LinkLostError):
                message += ", or the connection broke"
            raise TableError(f"{message}.", "unreachable") from error
    except BaseException:
        await trio.aclose_forcefully(stream)
        raise
    return tunnel


async def call(code: str, address: str | None, binding: Binding, connect: Connect | None) -> Tunnel:
    """A tunnel to the table with this code. The caller must close its stream. Raises `ArenaError`."""
    # What cannot be a code is refused before any search.
    password(code)
    if connect is not None:
        try:
            stream = await connect(0)
        except OSError as error:
            raise TableError(f"Cannot reach the host: {reason(error)}.", "unreachable") from error
        return await call_over(stream, code)
    if address is None:
        return await _call_by_search(code, binding)
    target = parse_address(address)
    if not binding.may_dial(target):
        raise TableError(f"This peer is bound to loopback, so it will not dial {target}.", "unreachable")
    return await call_at([target], code)


async def _call_by_search(code: str, binding: Binding) -> Tunnel:
    """Nothing announced tells which table has this code, so each is asked in turn, open lobbies first."""
    tried: set[object] = set()
    failures: list[TableError] = []

    def untried(found: list[Sighting]) -> list[Sighting]:
        return [seen for seen in found if tuple(seen.addresses) not in tried and seen.table not in tried]

    seconds_left = SEARCH_SECONDS
    while seconds_left > 0 and len(failures) < MAX_TABLES_TRIED:
        began = trio.current_time()
        found = await search(binding, seconds_left, lambda found: bool(untried(found)))
        seconds_left -= trio.current_time() - began
        for seen in sorted(found, key=lambda seen: bool(seen.table)):
            if not untried([seen]) or len(failures) >= MAX_TABLES_TRIED:
                continue
            tried.add(tuple(seen.addresses))
            try:
                return await call_at(seen.addresses, code)
            except TableError as error:
                failures.append(error)
                if error.code == "wrong-code" and seen.table:
                    tried.add(seen.table)
    if not failures:
        if binding.hosts() == [LOOPBACK]:
            cause = "No table was found, and this machine is on no network."
        else:
            cause = f"No table was found on this network. {local_network_hint()}"
        raise TableError(cause.rstrip(), "not-found", advice=BY_ADDRESS)
    raise next((error for error in failures if error.code != "wrong-code"), failures[0])
