"""Carries messages between the seats of one process, through memory."""

from collections import deque
from collections.abc import Callable, Iterable

MAX_UNREAD_FROM_NEIGHBOURS = 10_000
"""Messages that wait for one seat, as while its disk stalls. The oldest go, as if a link had lost them."""


class Neighbours:
    """A mailbox for each seat that this process runs at one table, for as long as that seat is running."""

    def __init__(self, seats: Iterable[int]) -> None:
        self._mail: dict[int, deque[tuple[int, bytes]]] = {
            seat: deque(maxlen=MAX_UNREAD_FROM_NEIGHBOURS) for seat in seats
        }
        self._wakers: dict[int, Callable[[], None]] = {}

    @property
    def present(self) -> Iterable[int]:
        return self._mail.keys()

    def listen(self, seat: int, wake: Callable[[], None]) -> None:
        """`wake` is called when mail comes to an empty box, and when another seat leaves."""
        self._wakers[seat] = wake

    def post(self, sender: int, seat: int, message: bytes) -> None:
        """It is lost if that seat is not here."""
        mail = self._mail.get(seat)
        if mail is not None:
            if not mail:
                self._wakers[seat]()
            mail.append((sender, message))

    def take(self, seat: int) -> list[tuple[int, bytes]]:
        """Each message with its sender."""
        mail = list(self._mail[seat])
        self._mail[seat].clear()
        return mail

    def leave(self, seat: int) -> None:
        del self._mail[seat], self._wakers[seat]
        for wake in self._wakers.values():
            wake()
