"""A nursery whose failure is one plain exception, so that callers can catch it by name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from p2parena.errors import ArenaError


def _leaves(error: BaseException) -> list[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return [leaf for inner in error.exceptions for leaf in _leaves(inner)]
    return [error]


def _expected(error: BaseException) -> bool:
    return isinstance(error, ArenaError | ConnectionError)


@asynccontextmanager
async def open_nursery() -> AsyncIterator[trio.Nursery]:
    """Several expected errors at once have one cause, so the first speaks for all. Others stay a group."""
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
    except BaseExceptionGroup as group:
        errors = [leaf for leaf in _leaves(group) if not isinstance(leaf, trio.Cancelled)]
        if len(errors) != 1 and not (errors and all(map(_expected, errors))):
            raise
        failure = errors[0]
    else:
        return
    raise failure
