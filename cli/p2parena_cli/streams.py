"""Standard output and error: their encoding, and a reader that has gone away."""

import codecs
import errno
import io
import json
import os
import sys
from collections.abc import Mapping
from typing import Any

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
    """Write and flush. Raises `OutputClosedError` if the reader has gone."""
    if sys.stdout is None:
        raise OutputClosedError
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # A closed pipe is EINVAL on Windows, and a closed terminal is EIO.
        if error.errno not in (errno.EPIPE, errno.EINVAL, errno.EIO):
            raise
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise OutputClosedError from None


def write_line(text: str = "") -> None:
    """Write one line, with anything that could steer a terminal taken out."""
    write(p2parena.plain_text(text) + "\n")


def write_json(message: Mapping[str, Any]) -> None:
    write(json.dumps(message) + "\n")


def complain(text: str) -> None:
    """Write one line to standard error."""
    if sys.stderr is not None:
        sys.stderr.write(f"p2parena: {p2parena.plain_text(text)}\n")
