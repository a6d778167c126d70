"""Which unfinished game `resume` means. It never guesses between two players' seats."""

from p2parena.errors import TableError
from p2parena.log.charter import FindRules
from p2parena.storage.home import Home
from p2parena.storage.saved import GameFolder, game_folders


def find_folder(home: Home, wanted: str | None, find_rules: FindRules) -> GameFolder:
    """`wanted` is the start of a table's id, and may end in -SEAT. Raises `ArenaError`."""
    matches = _matching(home, wanted)
    free = [folder for folder in matches if not folder.running]
    if not free:
        # Locking it says that it is being played.
        return matches[0]
    at_latest_table = [folder for folder in free if folder.table == matches[0].table]
    choices = at_latest_table or free
    if len(choices) > 1:
        listed = "; ".join(_describe(folder, find_rules) for folder in choices)
        raise TableError(
            f"There are several seats to return to: {listed}. "
            f"Name yours, as in `p2parena resume {_short_name(choices[0])}`.",
            "several-saved-games",
        )
    return choices[0]


def _matching(home: Home, wanted: str | None) -> list[GameFolder]:
    table, _, seat = (wanted or "").strip().lower().partition("-")
    matches = [folder for folder in game_folders(home) if folder.table.startswith(table[:16])]
    if seat:
        matches = [folder for folder in matches if folder.seat == seat]
    if not matches:
        which = "" if wanted is None else f" at a table {wanted!r}"
        raise TableError(f"There is no unfinished game{which} in {home.path}.", "no-saved-game")
    if wanted is not None and len({folder.table for folder in matches}) > 1:
        raise TableError(f"Several tables start with {wanted!r}. Give more of the id.", "no-saved-game")
    return [folder for folder in matches if not folder.never_began] or matches


def _short_name(folder: GameFolder) -> str:
    return f"{folder.table[:8]}-{folder.seat}"


def _describe(folder: GameFolder, find_rules: FindRules) -> str:
    ticket = folder.ticket(find_rules)
    if ticket is None:
        return _short_name(folder)
    return f"{_short_name(folder)} ({ticket.charter.names[ticket.seat]}, in {ticket.charter.game.title})"
