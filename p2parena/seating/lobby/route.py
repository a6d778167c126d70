"""The way to a lobby, or back to it: calling a seat with the invite code, and asking it for the terms."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import trio

from p2parena.errors import AnswerError, ProtocolError, TableError
from p2parena.net.discovery.search import search
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.calling import call_at, call_over
from p2parena.net.links.dialler import Connect, Dialler
from p2parena.net.links.handshake import HANDSHAKE_SECONDS, Tunnel
from p2parena.net.transport.binding import Binding
from p2parena.net.transport.link import LinkLostError
from p2parena.seating.lobby.messages import Elsewhere, Join, Terms
from p2parena.wire.limits import MAX_MESSAGE_BYTES

_SEARCH_SECONDS = 2.0


def host_lost() -> TableError:
    return TableError("The host closed the table, or was lost, before the game began.", "host-lost")


def starting() -> AnswerError:
    return AnswerError("The game is starting, so that can no longer be changed.", "not-in-lobby")


def stale_roster() -> AnswerError:
    return AnswerError("The rules have just changed. Look at them again.", "stale-roster")


@contextmanager
def blaming_the_host() -> Iterator[None]:
    """Turns a lost link or a bad message into a `TableError`."""
    try:
        yield
    except (LinkLostError, trio.TooSlowError) as error:
        raise host_lost() from error
    except ProtocolError as error:
        raise TableError(f"Cannot play at that table: {str(error).rstrip('.')}.", error.code) from error


class Route:
    """Calls the seats of one table, or the host of one lobby as seat 0, again and again."""

    def __init__(self, code: str, binding: Binding, addresses: AddressBook, connect: Connect | None) -> None:
        self.code = code
        self.addresses = addresses
        self._binding = binding
        self._dialler = Dialler(binding, addresses, connect)
        self._strangers: set[int] = set()

    async def call(self, seat: int) -> Tunnel:
        """The caller must close its stream. Raises `LinkLostError`, or `TableError` for a refusal."""
        if seat in self._strangers:
            raise TableError("That table no longer knows this invite code. Ask its host again.", "wrong-code")
        try:
            return await call_over(await self._dialler.reach(seat), self.code)
        except TableError as error:
            if error.code == "unreachable":
                raise LinkLostError from error
            if error.code == "wrong-code":
                # Another table may listen there now, and more tries would kill its code.
                self._strangers.add(seat)
            raise

    async def ask_for_terms(self, seat: int) -> tuple[Tunnel, Terms]:
        return await ask_for_terms(await self.call(seat), self.code, self._binding)

    async def search(self, key: str, value: str) -> None:
        """Look on the LAN for seats that have moved, by something that they announce. A lobby is seat 0."""
        if self._binding.loopback:
            return
        with suppress(TableError):
            for seen in await search(self._binding, _SEARCH_SECONDS):
                if seen.details.get(key) == value and seen.number("seat") in self.addresses.by_seat():
                    self.addresses.learn(seen.number("seat"), seen.addresses)


async def ask_for_terms(tunnel: Tunnel, code: str, binding: Binding) -> tuple[Tunnel, Terms]:
    """The tunnel to the host, which is another if this one leads to a guest. It closes all but that one.

    Raises `TableError`, `ProtocolError` and `LinkLostError`.
    """
    answer = await _join(tunnel)
    if isinstance(answer, Elsewhere):
        told = AddressBook()
        told.learn_shared(answer.host, tunnel.link.remote_host)
        addresses = list(filter(binding.may_dial, told.of(0)))
        if addresses:
            tunnel = await call_at(addresses, code)
            answer = await _join(tunnel)
    if isinstance(answer, Elsewhere):
        raise TableError(
            "That player is only a guest, and its host cannot be reached from here.", "unreachable"
        )
    return tunnel, answer


async def _join(tunnel: Tunnel) -> Terms | Elsewhere:
    kinds: tuple[type[Terms | Elsewhere], ...] = Terms, Elsewhere
    answer = None
    try:
        if tunnel.protocol == 1:
            raise ProtocolError("its lobby is of an earlier protocol than its room", "version")
        with trio.move_on_after(HANDSHAKE_SECONDS):
            await tunnel.send(Join())
            answer = await tunnel.expect(*kinds, limit=MAX_MESSAGE_BYTES)
            return answer
        raise LinkLostError
    finally:
        if not isinstance(answer, Terms):
            await trio.aclose_forcefully(tunnel.link.stream)
