"""Expands the arguments that name files, on Windows, where no shell has done it."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

SHELL_EXPANDS = os.name != "nt"


class FileName(click.Path):
    """Unchecked, because the library explains a bad path better."""

    def __init__(self, kind: type[str] | type[Path]) -> None:
        super().__init__(path_type=kind, readable=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not SHELL_EXPANDS:
            value = os.path.expanduser(value)  # noqa: PTH111 - `Path.expanduser` raises for an unknown user
        return super().convert(value, param, ctx)


def matching_files(ctx: click.Context, param: click.Parameter, names: Iterable[str]) -> tuple[str, ...]:
    """As in a shell, a pattern that matches nothing stays as it is. So does a file's own name."""
    files = []
    for name in names:
        if SHELL_EXPANDS or os.path.lexists(name):
            files.append(name)
        else:
            files += sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207 - it can be absolute
    return tuple(files)
