"""What the I/O-free core asks its driver to do."""

from dataclasses import dataclass, field

from p2parena.peer.events import Event


@dataclass(slots=True)
class Output:
    """Append `records` to the journal and sync it. Only then send `messages` and show `events`."""

    records: list[bytes] = field(default_factory=list)
    messages: list[tuple[int, bytes]] = field(default_factory=list)
    """Each with the link to send it on. Losing one delays the game and does no other harm."""
    events: list[Event] = field(default_factory=list)

    def take(self) -> "Output":
        taken = Output(self.records, self.messages, self.events)
        self.records, self.messages, self.events = [], [], []
        return taken
