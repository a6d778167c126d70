"""A game's folder, from before its seat signs step 0 until this process lets go of it."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

import trio

from p2parena.errors import StorageError
from p2parena.peer.events import Notice
from p2parena.peer.records import Ticket
from p2parena.storage.home import Home
from p2parena.storage.notes import Notes
from p2parena.storage.saved import GameFolder

SAVE_AGAIN_SECONDS = 0.5


class HeldFolder:
    """Holds the lock on a game's folder. Whoever has this object must see that it is released."""

    def __init__(self, folder: GameFolder) -> None:
        self.folder = folder
        self._lock: ExitStack | None = None

    def lock(self) -> None:
        """Raises `ArenaError`."""
        if self._lock is None:
            with ExitStack() as stack:
                stack.enter_context(self.folder.locked())
                self._lock = stack.pop_all()

    def release(self) -> None:
        if self._lock is not None:
            self._lock.close()

    def discard(self) -> None:
        """The table will never begin, so there is nothing to come back to."""
        self.folder.mark_finished()
        self.release()
        self.folder.remove()

    async def save(
        self, home: Home, tickets: Sequence[Ticket], notes: Notes | None, tell: Callable[[Notice], None]
    ) -> None:
        """Begin the journals: the player's own, then its bots'. A full disk is waited out for a grace."""
        grace = tickets[0].charter.grace_ms / 1000
        give_up_at, told = trio.current_time() + grace, False
        while True:
            try:
                home.make(self.folder.path)
                self.lock()
                # First, because a journal without them could not find its table.
                if notes is not None:
                    self.folder.write_notes(notes)
                self.folder.begin(tickets[0], tickets[1:])
                return
            except StorageError as error:
                if trio.current_time() >= give_up_at:
                    raise self._give_up(error) from error
                if not told:
                    text = (
                        f"{error} Put that right within {grace:g} s, and do not leave, or this seat is lost."
                    )
                    tell(Notice("cannot-save", text))
                    told = True
            await trio.sleep(SAVE_AGAIN_SECONDS)

    def _give_up(self, error: StorageError) -> StorageError:
        if self.folder.saved_at is not None:
            return StorageError(f"{error} Put that right, and return to the game with `p2parena resume`.")
        self.discard()
        return StorageError(f"{error} The game cannot be saved, so this seat is lost.")
