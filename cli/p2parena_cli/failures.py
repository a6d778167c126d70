"""Exit statuses, and the one exception that explains a failure."""

from collections.abc import Iterator
from contextlib import contextmanager

import p2parena
from p2parena_cli.streams import OutputClosedError

FAILED = 1
SIGNALLED = 128
"""Plus the signal's number, as a shell reports it."""
INTERRUPTED = 130
OUTPUT_CLOSED = 141

UNSAVED = "The transcript could not be saved."
"""The command fails with this after it has shown the result. A notice has given the cause."""

ADVISES_AN_ADDRESS = ("not-found", "no-discovery")
"""The codes of errors whose message advises `--address`."""


@contextmanager
def ungrouped() -> Iterator[None]:
    """Raise the first of a group of expected failures by itself. A group with a bug in it stays whole."""
    try:
        yield
    except BaseExceptionGroup as group:
        _, bugs = group.split((p2parena.ArenaError, OutputClosedError, KeyboardInterrupt))
        if bugs is not None:
            raise
        first: BaseException = group
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
        raise first from None
