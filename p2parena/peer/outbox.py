"""Where every part of a peer puts what the outside world must do. Nothing is read back from it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from p2parena.peer.envelopes import Envelope
from p2parena.peer.events import Event
from p2parena.peer.presence import Presence
from p2parena.peer.records import JournalRecord


@dataclass(frozen=True, slots=True)
class Output:
    """Append `records` to the journal and sync it. Only then send `messages` and show `events`."""

    records: list[bytes] = field(default_factory=list)
    messages: list[tuple[int, bytes]] = field(default_factory=list)
    """Each with the link to send it on. Losing one delays the game and does no other harm."""
    events: list[Event] = field(default_factory=list)


class Outbox:
    """Gathers one `Output`, until the peer hands that to its driver."""

    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self._output = Output()

    def journal(self, record: JournalRecord) -> None:
        self._output.records.append(record.to_bytes())

    def send(self, links: Iterable[int], envelope: Envelope) -> None:
        message = envelope.to_bytes()
        self._output.messages.extend([(link, message) for link in links])

    def broadcast(self, envelope: Envelope) -> None:
        """Send to every seat that there is a link to now."""
        self.send(self._presence.linked, envelope)

    def show(self, event: Event) -> None:
        self._output.events.append(event)

    def take(self, *, keep_events: bool = False) -> Output:
        taken, self._output = self._output, Output()
        if keep_events:
            self._output.events.extend(taken.events)
            taken.events.clear()
        return taken
