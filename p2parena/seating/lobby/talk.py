"""Chat in a lobby. Every line goes through the host, so each is signed by whoever said it."""

import os
from collections import deque
from collections.abc import Sequence

import trio

from p2parena.engine.text import plain_text
from p2parena.log.charter import Place
from p2parena.peer.events import Chat
from p2parena.peer.gossip.chat import checked_line, sending_rate
from p2parena.seating.lobby.messages import Said
from p2parena.seating.person import Person
from p2parena.wire.codec import pack
from p2parena.wire.keys import SIGNATURE_BYTES, is_signed

MAX_LOBBY_LINES = 100
"""How many a host keeps for those who come later."""


class LobbyTalk:
    """Signs this player's lines, and shows each line of one lobby once."""

    def __init__(self, lobby: bytes, person: Person) -> None:
        self.lines: deque[Said] = deque(maxlen=MAX_LOBBY_LINES)
        self._lobby = lobby
        self._person = person
        self._sending = sending_rate(trio.current_time())

    def sign(self, text: str) -> Said:
        """Raises `AnswerError` if the line may not be sent."""
        line, key, nonce = (
            checked_line(text, self._sending, trio.current_time()),
            self._person.key,
            os.urandom(32),
        )
        return Said(key.public, nonce, line, key.sign(self._payload(nonce, line))[:SIGNATURE_BYTES], False)

    def hear(self, said: Said, places: Sequence[Place]) -> bool:
        """Returns whether it is news. A line of someone who has gone has no name, and is passed over."""
        keys = [place.key for place in places]
        if said.key not in keys or any(said.signature == line.signature for line in self.lines):
            return False
        if not is_signed(said.signature + self._payload(said.nonce, said.text), said.key):
            return False
        self.lines.append(said)
        if self._person.in_room:
            seat = keys.index(said.key)
            self._person.show(Chat(seat, places[seat].name, plain_text(said.text), said.earlier))
        return True

    def _payload(self, nonce: bytes, text: str) -> bytes:
        return pack(("p2parena/lobby-chat", self._lobby, nonce, text))
