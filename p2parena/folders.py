"""Finds the transcripts in folders."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from p2parena.errors import InputError
from p2parena.log.transcript import MAGIC

MAX_FOLDER_FILES = 1_000_000
"""Of any kind, in a folder and all those inside it."""


def find_transcripts(paths: Iterable[str | os.PathLike[str]]) -> list[str]:
    """These paths, with each folder replaced by the transcripts in it at any depth, sorted by name.

    A folder that has none, or cannot be read, stays in the list. Raises `InputError` for a huge one.
    """
    if isinstance(paths, str | bytes | os.PathLike):
        raise TypeError("a list of paths is needed, even for one")
    found: list[str] = []
    for given in paths:
        path = os.fspath(given)
        inside = sorted(_transcripts_in(path)) if os.path.isdir(path) else []  # noqa: PTH112 - it never raises
        found += inside or [path]
    return found


def _transcripts_in(folder: str) -> Iterator[str]:
    """Hidden names are passed over: macOS puts a `._` file beside each one on a memory stick."""
    closed: list[OSError] = []
    count = 0
    for here, folders, files in os.walk(folder, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        count += len(folders) + len(files)
        if count > MAX_FOLDER_FILES:
            raise InputError(f"{folder} holds over {MAX_FOLDER_FILES} files. Name the folders inside it.")
        for name in files:
            if not name.startswith(".") and _is_transcript(Path(here, name)):
                yield os.path.join(here, name)  # noqa: PTH118 - the folder stays as it was typed
    yield from (error.filename for error in closed)


def _is_transcript(path: Path) -> bool:
    """By its name, so that a damaged one is reported, or by its first line, since mail programs rename."""
    named = path.suffix.lower() == ".p2pa"
    try:
        if not path.is_file():
            # Opening a pipe would block. A broken link is worth a word.
            return named and not path.exists()
        with path.open("rb") as file:
            return named or file.read(len(MAGIC)) == MAGIC
    except OSError:
        return named
