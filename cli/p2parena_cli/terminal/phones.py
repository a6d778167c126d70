"""The QR code in a terminal, and the owner's answers to the phones that ask for a seat."""

import re
import sys
import time

from rich.console import RenderableType
from rich.text import Text

from p2parena import Seat
from p2parena_cli.phones.service import Phones, PhonesState, PhoneState
from p2parena_cli.terminal.layout import grid
from p2parena_cli.terminal.screen import Screen, hint, plain
from p2parena_cli.terminal.typed import named_seat, refusal
from p2parena_cli.words import listed

_ANSWER = re.compile(r"/?(?:(?P<let_in>let[ -]?in)|turn[ -]?away)(?: +(?P<name>.+))?", re.I)
_COMMAND = re.compile(r"/?phones?(?: +(?P<switch>on|off))?", re.I)
_COLUMNS_FOR_WORDS = 30
_RISKS = "You could read their cards, and so could anyone who can listen to this network."


class PhonesPanel:
    """Until the next typed line, a live screen keeps the code in its status, where news cannot move it."""

    def __init__(self, phones: Phones, screen: Screen, seat: Seat) -> None:
        self._seat = seat
        self.shows_the_code = False
        self._phones = phones
        self._screen = screen
        self._state = PhonesState()
        self._asked_at: dict[int, float] = {}

    def is_answered_by(self, typed: str) -> bool:
        return bool(self._asking and _ANSWER.fullmatch(typed.strip()))

    def update(self, state: PhonesState, *, in_lobby: bool) -> list[Text]:
        """Returns the news. In a game the code shows only when it is asked for."""
        before, self._state = self._state, state
        now = time.monotonic()
        self._asked_at = {phone.id: self._asked_at.get(phone.id, now) for phone in self._asking}
        news = [plain(state.problem, "yellow")] if state.problem not in (None, before.problem) else []
        if state.url is None:
            self.shows_the_code = False
        elif state.url != before.url and (in_lobby or self.shows_the_code):
            self._show_the_code()
        elif state.url != before.url:
            news.append(
                hint(f"Phones can come to {state.url} and `phones` shows that as a QR code.", "yellow")
            )
        earlier = {phone.id: phone for phone in before.phones}
        for phone in state.phones:
            if phone.state == "asking" and phone.id not in earlier:
                self._screen.ring()
                if not self._screen.is_live:
                    news.append(hint(_request(phone, alone=False), "yellow"))
            elif phone.holds_up and not (phone.id in earlier and earlier[phone.id].holds_up):
                news.append(hint(_holding_up(phone), "yellow"))
        return news

    def hear(self, typed: str, at: float | None) -> bool:
        """Returns whether it was about the phones. Raises `AnswerError`."""
        if answer := _ANSWER.fullmatch(typed.strip()):
            self._answer(answer["name"], let_in=bool(answer["let_in"]), at=at)
        elif (command := _COMMAND.fullmatch(typed.strip())) is None:
            self.shows_the_code = False
            return False
        elif (command["switch"] or "").lower() == "off":
            self._phones.close()
            self._screen.show(Text("That QR code no longer works. The phones that are in stay."))
        else:
            self._phones.open()
            self._show_the_code()
        return True

    def questions(self) -> list[RenderableType]:
        return [hint(_request(phone, alone=len(self._asking) == 1), "bold yellow") for phone in self._asking]

    def code(self) -> list[RenderableType]:
        url = self._state.url
        if url is None:
            return []
        words: list[RenderableType] = [Text("Friends on this network scan this to play.", "bold")]
        if names := [phone.name for phone in self._state.phones if phone.state != "asking"]:
            words.append(plain(f"On phones: {listed(names)}."))
        words += self.questions() or [Text(_RISKS), hint("`phones off` stops new requests.", "dim")]
        if self._screen.is_live and (invitation := self._seat.invitation):
            words.append(plain(f"For a computer, the invite code is {invitation.code}."))
        if self._screen.is_live:
            words.append(Text("Press Enter to hide the code.", "dim"))
        return [self._beside_the_code(url, words), plain(url, "bold")]

    @property
    def _asking(self) -> list[PhoneState]:
        return [phone for phone in self._state.phones if phone.state == "asking"]

    def _show_the_code(self) -> None:
        self.shows_the_code = self._screen.is_live or self._state.url is None
        if not self._screen.is_live:
            self._screen.show(*self.code())

    def _beside_the_code(self, url: str, words: list[RenderableType]) -> RenderableType:
        from p2parena_cli.phones import qr

        column = grid(([line] for line in words), "l")
        rows = qr.as_rows(url)
        if "\u2580".encode(sys.stdout.encoding, "ignore") == b"":
            return column
        code = Text("\n".join(rows), "bright_white on black", no_wrap=True)
        if self._screen.width < len(rows[0]) + _COLUMNS_FOR_WORDS:
            return grid([[column], [code]], "l")
        return grid([[code, column]], "ll", gap=2)

    def _answer(self, name: str | None, *, let_in: bool, at: float | None) -> None:
        # A line that was entered before a request came is no answer to it.
        asking = [phone for phone in self._asking if at is None or at >= self._asked_at[phone.id]]
        seated = [] if let_in or name is None else [p for p in self._state.phones if p.state != "asking"]
        choices = [*asking, *seated]
        if not choices:
            raise refusal("No phone is asking to be let in. `phones` shows the QR code.")
        only = 0 if name is None and len(choices) == 1 else None
        chosen = (
            only
            if name is None
            else named_seat(name, dict(enumerate(p.name for p in choices)), numbered=False)
        )
        if chosen is None:
            raise refusal(f"Put a name after that: {listed((phone.name for phone in choices), 'or')}.")
        if let_in:
            self._phones.let_in(choices[chosen].id)
        else:
            self._phones.turn_away(choices[chosen].id)


def _request(phone: PhoneState, *, alone: bool) -> str:
    wish = f"{phone.name} asks to {'watch' if phone.watching else 'play'} from a phone."
    if phone.returning:
        wish = f"A phone asks for {phone.name}'s place back, and would see their cards."
    name = "" if alone else f" {phone.name}"
    return f"{wish} Type `let in{name}` or `turn away{name}`."


def _holding_up(phone: PhoneState) -> str:
    return (
        f"{phone.name}'s phone is away, and the table waits for their move. "
        f"If they have gone for good, `turn away {phone.name}` resigns their seat."
    )
