"""A guest's signature of step 0, from the moment that it is given until the table's certificate comes."""

from contextlib import suppress

import trio

from p2parena.errors import ArenaError, TableError
from p2parena.net.links.address_book import AddressBook
from p2parena.net.links.handshake import HANDSHAKE_SECONDS
from p2parena.net.nurseries import open_nursery
from p2parena.net.transport.link import LinkLostError
from p2parena.peer.founding import certified
from p2parena.peer.records import Ticket
from p2parena.seating.lobby.messages import Claim, WatchedTable
from p2parena.seating.lobby.route import Route
from p2parena.seating.saving import HeldFolder
from p2parena.wire.limits import MAX_MESSAGE_BYTES

CLAIM_SECONDS = 1.0


class Pledge:
    """The saved, uncertified ticket. If the host's word is lost, any seat can show that the table began."""

    def __init__(self, ticket: Ticket, held: HeldFolder, route: Route) -> None:
        self.ticket = ticket
        self.held = held
        self.route = route

    @property
    def addresses(self) -> AddressBook:
        return self.route.addresses

    async def ask_around(self) -> bool:
        """Returns True once `ticket` is certified, and False if the host has begun another table."""
        charter, answers = self.ticket.charter, []

        async def keep_asking(seat: int) -> None:
            while True:
                await trio.sleep(CLAIM_SECONDS)
                with suppress(ArenaError, LinkLostError), trio.move_on_after(HANDSHAKE_SECONDS):
                    if (answer := await self._ask(seat)) is not None:
                        answers.append(answer)
                        nursery.cancel_scope.cancel()

        async with open_nursery() as nursery:
            for seat, place in enumerate(charter.places):
                if seat != self.ticket.seat and place.run_by is None:
                    nursery.start_soon(keep_asking, seat)
        return any(answers)

    async def _ask(self, seat: int) -> bool | None:
        tunnel = await self.route.call(seat)
        try:
            await tunnel.send(Claim(self.ticket.charter.table))
            begun = await tunnel.expect(WatchedTable, limit=MAX_MESSAGE_BYTES)
        except TableError as refusal:
            return False if seat == 0 and refusal.code == "other-table" else None
        finally:
            await trio.aclose_forcefully(tunnel.link.stream)
        self.ticket = certified(self.ticket, begun.certificate)
        self.addresses.learn_shared(begun.addresses, tunnel.link.remote_host)
        return True
