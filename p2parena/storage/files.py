"""Files that only their owner can read, and that are written whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from p2parena.errors import StorageError


@contextmanager
def storage_errors(doing: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot {doing} {path}: {error.strerror or error}.") from error


def open_private(path: Path, mode: str, flags: int, permissions: int = 0o600) -> FileIO:
    return FileIO(os.open(path, flags | getattr(os, "O_BINARY", 0), permissions), mode)


def sync_folder(folder: Path) -> None:
    """Make a new name in it last through a power cut. Windows cannot open a folder, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_whole(path: Path, data: bytes, *, private: bool = True) -> None:
    with storage_errors("write", path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".{os.urandom(6).hex()}.draft")
        try:
            with open_private(
                draft, "wb", os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666
            ) as file:
                while data:
                    data = data[file.write(data) :]
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
