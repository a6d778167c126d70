"""A player's presence on the network, which lasts for as many tables as they stay."""

import trio

from p2parena.engine.text import plain_text
from p2parena.errors import TableError
from p2parena.net.discovery.beacon import Beacon
from p2parena.net.links.listener import Listener
from p2parena.peer.events import Notice
from p2parena.seating.person import Person
from p2parena.seating.reception import Reception


class Station:
    """Listens on the player's port, and announces it, until the nursery is cancelled."""

    def __init__(self, nursery: trio.Nursery, person: Person, protocol: int) -> None:
        self.protocol = protocol
        self._person = person
        self.reception = Reception()
        self.listener = Listener(nursery, person.port, protocol, self.reception.welcome)
        self.beacon = Beacon(person.port, self._report_no_discovery)
        nursery.start_soon(self.beacon.run)

    @property
    def code(self) -> str | None:
        invite = self.reception.invite
        return None if invite is None else plain_text(invite.code)

    def _report_no_discovery(self, error: TableError) -> None:
        self._person.show(Notice(error.code, f"{error.cause} Others must reach this peer by address."))
