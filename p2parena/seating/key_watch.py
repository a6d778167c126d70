"""Tells a player in a lobby when a name that they know comes with another key."""

from collections.abc import Iterator

from p2parena.engine.text import plain_text
from p2parena.peer.events import Notice, Roster
from p2parena.storage.acquaintances import known_keys
from p2parena.storage.home import Home
from p2parena.wire.keys import Key, fingerprint


class KeyWatch:
    """Speaks once of each such player, for as long as they stay on the roster."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._present: set[tuple[str, str]] = set()

    def notices(self, roster: Roster, own_key: Key) -> Iterator[Notice]:
        people = [each for each in roster.players if each.run_by is None or not each.bot]
        before, self._present = self._present, {(each.name, each.fingerprint) for each in people}
        for name, key in sorted(self._present - before):
            known = known_keys(self._home, name)
            if known and key not in (*known, fingerprint(own_key.public)):
                keys = f"{key}, not {plain_text(' or '.join(known))}"
                text = f"This {name} has another key than you have seen under that name: {keys}."
                yield Notice("other-key", f"{text} It may be a new computer, or someone else.")
