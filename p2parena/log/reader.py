"""Walks a transcript through the same checks as a seat makes. It is a peer with no seat and no network."""

import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, TypeAlias

from p2parena.engine.match import Match
from p2parena.engine.text import plain_text
from p2parena.errors import ProtocolError, TranscriptError
from p2parena.log.chain import Applied, Chain, StartMatch
from p2parena.log.charter import FindRules, read_charter
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import Certificate, Ordinary, Regroup, check_certificate, read_record
from p2parena.log.transcript import read_transcript

Source: TypeAlias = str | os.PathLike[str] | bytes


def path_or_bytes(source: Source) -> Path | bytes:
    return bytes(source) if isinstance(source, bytes | bytearray) else Path(source)


def open_source(source: Path | bytes) -> BinaryIO:
    if isinstance(source, bytes):
        return io.BytesIO(source)
    try:
        return source.open("rb")
    except IsADirectoryError as error:
        raise OSError("it is a folder, and no transcript was taken from it") from error
    except ValueError as error:
        raise OSError("that is no file name") from error


class Reader:
    """One pass over a transcript. Iterating yields each step as it is applied, and each certificate.

    `chain` stands at the last step that held. Iterating raises `TranscriptError` at the first fault.
    """

    def __init__(self, source: Source, find_rules: FindRules, start_match: StartMatch = Match) -> None:
        self._source = path_or_bytes(source)
        self._start_match = start_match
        self._find_rules = find_rules
        self._number = 0
        self.chain: Chain | None = None

    def __iter__(self) -> Iterator[Applied | Certificate]:
        try:
            with open_source(self._source) as file:
                yield from self._walk(read_transcript(file))
        except OSError as error:
            raise TranscriptError(f"It cannot be read: {error.strerror or error}.") from error
        except ProtocolError as error:
            if error.code in ("version", "unknown-game"):
                raise TranscriptError(plain_text(str(error))) from error
            raise TranscriptError(plain_text(f"Step {self._number}: {error}."), "invalid") from error

    def _walk(self, records: Iterator[bytes]) -> Iterator[Applied | Certificate]:
        first = next(records, None)
        if first is None:
            raise ProtocolError("the file is cut off after its header", "cut")
        chain = self.chain = Chain(read_charter(first, self._find_rules), self._start_match)
        yield chain.opening
        certified = False
        for record in map(read_record, records):
            if isinstance(record, Certificate):
                self._number = chain.tip.number
                if certified:
                    raise ProtocolError("it has two certificates", "bad-certificate")
                check_certificate(chain.messages, record, chain.tip)
                yield record
            else:
                self._check_place(chain, record, certified)
                if isinstance(record, Regroup):
                    node = check_regroup_step(chain, record)
                    yield record.base
                else:
                    node = chain.check_step(record)
                yield chain.apply(node)
            certified = isinstance(record, Certificate)
            self._number = chain.tip.number + 1
        if not certified:
            self._number = chain.tip.number
            raise ProtocolError("the file is cut off before this step's certificate", "cut")

    @staticmethod
    def _check_place(chain: Chain, step: Ordinary | Regroup, certified: bool) -> None:
        """Certificates stand in fixed places, so that a game has no second spelling."""
        follows_a_regroup = isinstance(step, Ordinary) and isinstance(chain.tip.step, Regroup)
        needs_certificate = chain.tip.number == 0 or follows_a_regroup
        if certified != needs_certificate:
            fault = "a needless certificate" if certified else "a step whose certificate is missing"
            raise ProtocolError(f"it follows {fault}", "bad-certificate")
