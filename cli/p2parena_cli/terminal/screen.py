"""A scrolling terminal with a line for typing at its foot, and a status just above that."""

import math
import os
import time
from collections.abc import Callable, Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.markdown import Markdown
from rich.text import Text

import p2parena
from p2parena_cli.streams import write

_PROMPT = "> "
_ERASE_PROMPT = "\r  \r"
_MAX_WIDTH = 100

# These open or close a row above the cursor's row, so that what is being typed stays whole.
_OPEN_ROW, _RETURN = "\x1bD\x1b[A\x1b7\x1b[L\r", "\x1b8\x1b[B"
_CLOSE_ROW = "\x1b7\x1b[A\x1b[M\x1b8\x1b[A"
_CLEAR_ROW = "\r\x1b[K"


def plain(text: object, style: str = "") -> Text:
    """Text that is shown as it is, whoever wrote it: no markup and no control codes."""
    return Text(p2parena.plain_text(str(text)), style)


def hint(text: str, style: str = "") -> Text:
    """Like `plain`, and the words to type, which are in backticks, stand out."""
    line = plain(text, style)
    line.highlight_regex("`[^`]+`", "bold cyan not dim")
    return line


class Screen:
    """Everything that the terminal front end writes goes through here, so that it never garbles typing.

    Pass `typing` if a person types into the same terminal. The screen is "live" if it can also move the
    cursor, to show new rows above a half-typed line.
    """

    def __init__(
        self,
        *,
        typing: bool = False,
        console: Console | None = None,
        enter_is_pressed: Callable[[], bool] = lambda: False,
    ) -> None:
        """While `enter_is_pressed`, the cursor has left its row, so new rows wait for `entered`."""
        if console is None:
            if os.name == "nt":
                os.system("")  # Running any command switches on escape codes in an older Windows console.
            console = Console(markup=False, highlight=False, emoji=False)
        self._console = console
        self.is_terminal = console.is_terminal
        self.has_typist = typing and self.is_terminal
        # A Windows console redraws a typed line where it began, so rows must not move under it.
        self.is_live = self.has_typist and not console.is_dumb_terminal and os.name != "nt"
        self._prompt_shown = False
        self._prompted_at = 0.0
        self._enter_is_pressed = enter_is_pressed
        self._put_off: list[str] = []
        self._status: list[str] = []

    @property
    def width(self) -> int:
        return max(20, min(self._console.width, _MAX_WIDTH))

    @property
    def height(self) -> int:
        """Rows above the line for typing. Output that goes to a file has no end of them."""
        return self._console.height - 1 if self.is_terminal else 1_000_000

    def render(self, parts: Iterable[RenderableType]) -> list[str]:
        """Rows that fit the width, for `show_rows`."""
        width = self.width
        with self._console.capture() as capture:
            for part in parts:
                self._console.print(part, width=width)
        text = capture.get()
        if self._console.legacy_windows:
            text = Text.from_ansi(text).plain
        return [row.rstrip(" ") for row in text.splitlines()]

    def show(self, *parts: RenderableType) -> None:
        self.show_rows(self.render(parts))

    def warn(self, text: object) -> None:
        self.show(hint(str(text), "yellow"))

    def ring(self) -> None:
        if self.has_typist:
            write("\a")

    def show_markdown(self, source: str) -> None:
        self.show_rows(self.render_markdown(source))

    def render_markdown(self, source: str) -> list[str]:
        safe = "\n".join(map(p2parena.plain_text, source.splitlines()))
        return self.render([Markdown(safe, hyperlinks=False)])

    def show_rows(self, rows: Sequence[str]) -> None:
        if self.is_live and self._prompt_shown:
            self._replace_status(rows, self._status)
        elif rows:
            text = "".join(f"{row}\n" for row in rows)
            write(f"{_ERASE_PROMPT}{text}{_PROMPT}" if self._prompt_shown else text)

    def set_status(self, *parts: RenderableType) -> None:
        """Replace the status. Only a live screen with a prompt has one."""
        if self.is_live and self._prompt_shown:
            # Rows that have scrolled off the screen could not be taken back.
            rows = self.render(parts)[-max(1, self.height - 1) :]
            if rows != self._status:
                self._replace_status([], rows)

    def prompt(self) -> None:
        if self.has_typist and not self._prompt_shown:
            self._prompt_shown, self._prompted_at = True, time.monotonic()
            write(f"\r{_PROMPT}")

    def entered(self, *lines: str, at: float = math.inf) -> None:
        """Enter has moved the cursor down. Tidy away the status, and the prompt too if nothing was typed."""
        if self.is_live and at < self._prompted_at:
            # The prompt came after that Enter, so the cursor is still in its row.
            self.drop_prompt()
        elif self.is_live and self._prompt_shown:
            echoed = (_PROMPT + lines[0], *lines[1:])
            rows = sum(max(1, math.ceil(cell_len(line) / self._console.width)) for line in echoed)
            blank = "" if lines[-1] else _CLOSE_ROW
            # What has scrolled off the screen is out of reach.
            closed = _CLOSE_ROW * max(0, min(len(self._status), self.height - rows))
            write(f"\x1b[{rows}A{closed}\x1b[{rows}B{blank}")
        self._forget_prompt()

    def drop_prompt(self) -> None:
        """Remove the prompt, the status and anything half typed."""
        if self._prompt_shown and self.is_live:
            write(_CLOSE_ROW * len(self._status) + _CLEAR_ROW)
        elif self._prompt_shown:
            write("\n")
        self._forget_prompt()

    def _forget_prompt(self) -> None:
        rows, self._put_off = self._put_off, []
        self._prompt_shown, self._status = False, []
        self.show_rows(rows)

    def _replace_status(self, rows: Sequence[str], status: list[str]) -> None:
        if self._enter_is_pressed():
            self._put_off += rows
            return
        opened = "".join(f"{_OPEN_ROW}{row}{_RETURN}" for row in [*rows, *status])
        write(_CLOSE_ROW * len(self._status) + opened)
        self._status = status
