"""Ed25519 keys. PyNaCl is the only verifier: libraries disagree on edge cases, which could split a table."""

import os
import re

from nacl.bindings import crypto_sign, crypto_sign_open, crypto_sign_seed_keypair
from nacl.exceptions import BadSignatureError

from p2parena.wire.codec import digest

SIGNATURE_BYTES = 64
_KEY_FILE = re.compile(rb"p2parena key 1\r?\n([0-9a-f]{64})\s*")


class Key:
    """A signing key, made from 32 secret bytes."""

    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self.public, self._secret = crypto_sign_seed_keypair(seed)

    def sign(self, payload: bytes) -> bytes:
        """The signature, followed by the payload."""
        return crypto_sign(payload, self._secret)


def new_key_file() -> bytes:
    return b"p2parena key 1\n%s\n" % os.urandom(32).hex().encode()


def read_key_file(content: bytes) -> Key | None:
    """None unless it is a key file of version 1."""
    match = _KEY_FILE.fullmatch(content)
    return None if match is None else Key(bytes.fromhex(match[1].decode()))


def is_signed(signed: bytes, public_key: bytes) -> bool:
    try:
        crypto_sign_open(signed, public_key)
    except BadSignatureError:
        return False
    return True


def fingerprint(public_key: bytes) -> str:
    """Short enough to read aloud."""
    return digest("fingerprint", public_key)[:8].hex("-", 2)
