"""Standard output and error: their encoding, their width, and a reader that has gone away."""

import codecs
import errno
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Mapping
from typing import Any, TextIO

import p2parena


class OutputClosedError(Exception):
    """Nobody reads standard output any more."""


def prefer_utf8() -> None:
    """Use UTF-8, unless the user or a terminal with an encoding of its own says otherwise."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            own_encoding = stream.isatty() and codecs.lookup(stream.encoding).name != "ascii"
            keep = own_encoding or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if keep else "utf-8", errors="replace")


def write(text: str) -> None:
    """Write and flush. Raises `OutputClosedError` if the reader has gone, or else `StorageError`."""
    if sys.stdout is None:
        raise OutputClosedError
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise output_error(error) from error


def output_error(error: OSError) -> Exception:
    # A closed pipe is EINVAL on Windows, and a closed terminal is EIO.
    if error.errno in (errno.EPIPE, errno.EINVAL, errno.EIO):
        return OutputClosedError()
    return p2parena.StorageError(f"Cannot write to standard output: {error.strerror}.")


def write_line(text: str = "") -> None:
    """Write one line, with anything that could steer a terminal taken out."""
    write(p2parena.plain_text(text) + "\n")


def write_wrapped(text: str, hang: int = 0) -> None:
    """As `write_line`, but a terminal gets it broken between words, with later rows indented by `hang`."""
    write(_fitted(text, sys.stdout, hang) + "\n")


def write_json(message: Mapping[str, Any]) -> None:
    write(json.dumps(message) + "\n")


def complain(text: str) -> None:
    """Write one line to standard error. A terminal gets it wrapped, and a list of problems as a list."""
    if sys.stderr is not None:
        message = f"p2parena: {text}"
        lines = message.split("\n") if sys.stderr.isatty() else [message]
        sys.stderr.write("".join(f"{_fitted(line, sys.stderr, 2)}\n" for line in lines))


def _fitted(text: str, stream: TextIO | None, hang: int) -> str:
    """Wrap to the terminal's width. A word is never split, so that a path or an address can be copied.

    `textwrap` counts characters and not cells, `wcwidth` splits words at wide characters, and rich is slow
    to load.
    """
    text, width = p2parena.plain_text(text), _columns(stream)
    if not width:
        return text
    rows = [""]
    for word in re.findall(" *[^ ]+", text):
        if rows[-1] and cells(rows[-1] + word) > width:
            rows.append(" " * hang + word.lstrip(" "))
        else:
            rows[-1] += word
    return "\n".join(rows)


def _columns(stream: TextIO | None) -> int:
    """0 unless it is a terminal that knows its size."""
    try:
        return 0 if stream is None else os.get_terminal_size(stream.fileno()).columns
    except (OSError, ValueError):
        return 0


def cells(text: str) -> int:
    """How wide it is in a terminal."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
