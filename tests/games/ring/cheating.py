"""A game between real peers in which two seats plan and cast a card that is not in their books."""

from dataclasses import replace
from functools import cache

from p2parena import Happening, find_game
from tests.table import GRACE, Table

SKIPPED = "Seat 2 skipped the audit by leaving, so their hidden cards were never checked."
FAILED = "Seat 1 failed the audit: planned Moss Bear that is not in the book."


def _cheat(prompt):
    """Seat 0 is honest. The others seal a book of one imp, and summon a bear."""
    if prompt.seat and prompt.topic in ("mage", "plan"):
        sealed = {"soot-imp": 1} if prompt.topic == "mage" else "moss-bear"
        prompt.options[0] = prompt.options[0]._replace(seals=(sealed,))
        return 0
    moves = [option.move for option in prompt.options]
    return next((number for number, move in enumerate(moves) if move.get("card") == "moss-bear"), 0)


def _has_cast_a_bear(table, seat):
    casts = [each.event for each in table.seen(0, Happening) if each.event["kind"] == "cast"]
    return any(cast["source"]["seat"] == seat and cast["card"] == "moss-bear" for cast in casts)


@cache
def table_with_cheats(version=None):
    """Seat 2 resigns once its bear is in play, and seat 1 stays for its audit. Tests share the table."""
    game = replace(find_game("ring", version=version), bots={"cheat": lambda setup, rng: _cheat})
    table = Table(3, game, bot="cheat", ruleset=game.check_ruleset({"limits": {"rounds": 2}}))
    table.run(until=lambda: _has_cast_a_bear(table, 2))
    table.peers[2].resign()
    return table.run(3 * GRACE)
