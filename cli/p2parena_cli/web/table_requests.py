"""Does what a page asks of its seat. A page names uploads and built-in rulesets, and never a path."""

from collections import deque
from typing import Any

import p2parena
from p2parena_cli import messages
from p2parena_cli.web.openers import chosen_ruleset, field
from p2parena_cli.web.relay import SeatRelay
from p2parena_cli.web.uploads import Uploads

MAX_RECEIPTS = 1000
_WITHOUT_FILES = ("choose", "chat", "resign", "order", "ready", "start", "remove", "play-on", "wait")
"""Only these go to `messages.obey`, which is made for standard input and takes paths in other messages."""


class TableRequests:
    """Passes the pages' messages to one seat."""

    def __init__(self, relay: SeatRelay, uploads: Uploads, *, caller: p2parena.Seat | None = None) -> None:
        """`caller` is the seat that calls the next game, if that is not the relay's own."""
        self._caller = caller or relay.seat
        self._suggested: tuple[p2parena.Ask | None, dict[str, Any]] | None = None
        self._relay = relay
        self._seat = relay.seat
        self._uploads = uploads
        self._receipts: deque[int] = deque(maxlen=MAX_RECEIPTS)

    async def obey(self, data: bytes) -> dict[str, Any] | None:
        """Returns any reply. Raises `ArenaError` to refuse, and then changes nothing."""
        message = messages.decode(data)
        match message.get("type"):
            case "skip":
                self._relay.skip()
            case "suggest":
                return await self._suggest(data, field(message, "id", int))
            case "chat" if "receipt" in message:
                return self._chat_once(data, field(message, "receipt", int))
            case "deck":
                self._seat.pick_deck(self._uploads.get("deck") if field(message, "upload", bool) else None)
            case "change":
                game, ruleset = self._rules(message)
                bots = None if message.get("bots") is None else field(message, "bots", int)
                opponents = None if message.get("opponents") is None else field(message, "opponents", str)
                self._seat.change(game, ruleset=ruleset, bots=bots, opponents=opponents)
            case "again":
                game, ruleset = self._rules(message)
                self._caller.again(game, ruleset=ruleset)
            case kind if kind in _WITHOUT_FILES:
                self._relay.note_obeyed(messages.obey(self._seat, data))
            case kind:
                raise p2parena.AnswerError(f"A table takes no message of the type {kind!r}.", "bad-message")
        return None

    async def _suggest(self, data: bytes, question: int) -> dict[str, Any]:
        """It is worked out once for each question, however often it is asked for."""
        ask = self._relay.question
        if self._suggested is None or self._suggested[0] is not ask or self._suggested[1]["id"] != question:
            self._suggested = ask, await messages.suggestion_message(self._seat, data, ask)
        return self._suggested[1]

    def _chat_once(self, data: bytes, receipt: int) -> dict[str, Any]:
        """A page whose socket broke sends again each line for which it has no receipt."""
        problem = None
        if receipt not in self._receipts:
            try:
                messages.obey(self._seat, data)
                self._receipts.append(receipt)
            except p2parena.AnswerError as error:
                problem = str(error)
        return {"type": "receipt", "receipt": receipt, "problem": problem}

    def _rules(self, message: dict[str, Any]) -> tuple[str | p2parena.Game | None, p2parena.Record | None]:
        name = field(message, "game", str, "") or None
        if message.get("ruleset") is None:
            return name, None
        game = self._relay.game
        if name is not None and (game is None or name != game.id):
            game = p2parena.find_game(name)
        if game is None:
            raise p2parena.AnswerError("There is no game here yet.", "not-in-lobby")
        return game, p2parena.load_ruleset(game, chosen_ruleset(message, game, self._uploads))
