"""Writes the test vectors beside this file. Nothing in them depends on a clock or on real randomness."""

import json
from pathlib import Path

from generator.dealer import chance, commitments, proofs
from generator.encoding import data, encoding, hashes, signatures
from generator.exports import exports
from generator.log import log
from generator.shared import shared
from generator.transcripts import transcripts
from generator.version2 import version2


def files():
    """Each file's name and text."""
    makers = (
        encoding,
        data,
        hashes,
        signatures,
        chance,
        commitments,
        proofs,
        log,
        transcripts,
        version2,
        shared,
        exports,
    )
    return {
        f"{make.__name__}.json": json.dumps(make(), indent=1, default=bytes.hex) + "\n" for make in makers
    }


if __name__ == "__main__":
    for file_name, text in files().items():
        Path(__file__).with_name(file_name).write_bytes(text.encode())
