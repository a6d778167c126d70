"""Limits on the connections to the phones' port, which anyone on the network can reach."""

from collections import Counter

import trio

from p2parena_cli.phones.window import Windows

MAX_PHONE_CONNECTIONS = 256
MAX_CONNECTIONS_OF_ONE = 16
MAX_WRONG_TRIES_A_MINUTE = 60
MAX_STRANGER_BYTES = 8 * 1024
MAX_STRANGER_SECONDS = 5.0
MAX_PHONE_BYTES_PER_SECOND = 256 * 1024
_READ_BYTES = 4096


class Connection:
    """A stream for Hypercorn to read, slowly. It is a stranger's until a request has shown a secret."""

    def __init__(self, stream: trio.SocketStream, address: str, connections: "Connections") -> None:
        self.address = address
        self.holder: str | None = None
        """Stands for the secret that it has shown."""
        self.scope = trio.CancelScope(relative_deadline=MAX_STRANGER_SECONDS)
        self.socket, self.send_all = stream.socket, stream.send_all
        self.send_eof, self.aclose = stream.send_eof, stream.aclose
        self._stream = stream
        self._connections = connections
        self._bytes_read = 0

    @property
    def party(self) -> str:
        return self.holder or self.address

    async def receive_some(self, _: int) -> bytes:
        if self.holder is None and self._bytes_read >= MAX_STRANGER_BYTES:
            return b""
        data = await self._stream.receive_some(_READ_BYTES)
        self._bytes_read += len(data)
        await trio.sleep(len(data) * self._connections.count_of(self.party) / MAX_PHONE_BYTES_PER_SECOND)
        return bytes(data)


class Connections:
    """Makes room for a new connection by closing an old one, so that nobody can keep a phone out.

    A party is a secret, or the address of one who has shown none. It only ever displaces its own
    connections, or those of the party that has the most, strangers first.
    """

    def __init__(self) -> None:
        self._open: list[Connection] = []
        """The oldest first."""
        self._wrong_tries = Windows(MAX_WRONG_TRIES_A_MINUTE)

    def count_of(self, party: str) -> int:
        return sum(each.party == party for each in self._open)

    def accept(self, stream: trio.SocketStream, address: str) -> Connection | None:
        """None if that address has had its wrong tries for now."""
        if self._wrong_tries.is_full(address):
            return None
        connection = Connection(stream, address, self)
        self._open.append(connection)
        self._trim(connection.party)
        return connection

    def recognise(self, connection: Connection, holder: str) -> None:
        connection.holder, connection.scope.deadline = holder, float("inf")
        self._trim(holder)

    def note_wrong_try(self, connection: Connection) -> None:
        """A connection that never shows a secret counts as one when it ends."""
        if connection.holder is not None:
            self._wrong_tries.add(connection.address)

    def close(self, connection: Connection) -> None:
        if connection in self._open:
            self._open.remove(connection)
            connection.scope.cancel()
            if connection.holder is None:
                self._wrong_tries.add(connection.address)

    def close_all_of(self, holder: str) -> None:
        for connection in [each for each in self._open if each.holder == holder]:
            self.close(connection)

    def _trim(self, party: str) -> None:
        if self.count_of(party) > MAX_CONNECTIONS_OF_ONE:
            self.close(next(each for each in self._open if each.party == party))
        if len(self._open) > MAX_PHONE_CONNECTIONS:
            counts = Counter(each.party for each in self._open)
            self.close(max(self._open[:-1], key=lambda each: (each.holder is None, counts[each.party])))
