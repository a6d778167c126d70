"""When a question deserves the terminal's bell."""

LOOKING_AWAY_SECONDS = 2.0
"""A player who waited less than this for someone else is still looking at the screen."""


class Bell:
    """Of a run of one player's questions, only the first rings. A new turn or a real wait ends a run."""

    def __init__(self) -> None:
        self._is_due = True
        self._waiting_since: float | None = None

    def note_turn(self) -> None:
        self._is_due = True

    def note_waiting_for_others(self, now: float) -> None:
        if self._waiting_since is None:
            self._waiting_since = now

    def note_question(self, now: float) -> None:
        """Call it when the question comes, which may be well before it is shown."""
        since, self._waiting_since = self._waiting_since, None
        if since is not None and now - since >= LOOKING_AWAY_SECONDS:
            self._is_due = True

    def take(self) -> bool:
        """Whether to ring now."""
        is_due, self._is_due = self._is_due, False
        return is_due
