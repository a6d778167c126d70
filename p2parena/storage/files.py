"""Files that only their owner can read, are written whole or not at all, and outlast a power cut."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import BinaryIO

from p2parena.errors import StorageError

ROOM_BYTES = 256 * 1024
"""What a folder must have room for before a game begins."""

# What a file system answers if it has no such way to sync, as some network drives do.
_UNSUPPORTED = (errno.EINVAL, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.ENOSYS, errno.EBADF)


@contextmanager
def storage_errors(doing: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot {doing} {path}: {error.strerror or error}.") from error


def open_private(path: Path, mode: str, flags: int, permissions: int = 0o600) -> FileIO:
    return FileIO(os.open(path, flags | getattr(os, "O_BINARY", 0), permissions), mode)


def open_regular(path: Path) -> BinaryIO:
    """For reading. Raises `OSError` for anything but a plain file, since opening a pipe can block."""
    if not path.is_file():
        raise OSError("there is no such file")
    return path.open("rb")


def files_in(folder: Path, suffix: str) -> dict[Path, os.stat_result]:
    """What a folder holds, by the end of its name. A missing folder is empty. Raises `StorageError`."""
    found = {}
    with storage_errors("read", folder), suppress(FileNotFoundError, NotADirectoryError):
        for path in sorted(path for path in folder.iterdir() if path.name.endswith(suffix)):
            with suppress(OSError):
                found[path] = path.stat()
    return found


@contextmanager
def _if_supported() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


def sync(descriptor: int) -> None:
    """On macOS, `fsync` stops at the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        with _if_supported():
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Make a new name in it last through a power cut."""
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except PermissionError:
        # Windows cannot open a folder, and nor can anyone who may only drop files into it.
        return
    try:
        with _if_supported():
            sync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    """Make a private folder and any that are missing above it, and sync each new name."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(0o700, parents=True, exist_ok=True)
    for each in reversed(missing):
        sync_folder(each.parent)


def write_synced(file: FileIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]
    sync(file.fileno())


@contextmanager
def drafted(folder: Path, data: bytes, *, private: bool = True) -> Iterator[Path]:
    """A hidden file in the folder, with `data` safely in it. It is removed unless the block renames it."""
    draft = folder / f".{os.urandom(6).hex()}.draft"
    permissions = 0o600 if private else 0o666
    try:
        with open_private(draft, "wb", os.O_WRONLY | os.O_CREAT | os.O_EXCL, permissions) as file:
            write_synced(file, data)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def publish(draft: Path, path: Path) -> bool:
    """Give a draft its name, unless something has that name. Of two processes that try, one succeeds."""
    try:
        try:
            os.link(draft, path)
        except OSError as error:
            # A name that was taken a moment ago may be free now, and taken again before a rename.
            if isinstance(error, FileExistsError) or os.path.lexists(path):
                return False
            # A file system with no hard links, such as FAT.
            draft.rename(path)
    except FileExistsError:
        return False
    sync_folder(path.parent)
    return True


def write_whole(path: Path, data: bytes) -> None:
    """Replace a private file. Raises `StorageError`."""
    with storage_errors("write", path), drafted(path.parent, data) as draft:
        draft.replace(path)
        sync_folder(path.parent)


def check_room(folder: Path) -> None:
    """Raises `OSError` unless the folder can take a game's files. Only a real write meets every limit."""
    # Random, so that a file system cannot compress it away.
    with drafted(folder, os.urandom(ROOM_BYTES)):
        pass
