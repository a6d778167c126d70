"""Vectors for encoding.md: values, data, hashes and signatures."""

import hashlib

from nacl.bindings import crypto_scalarmult_ed25519_base_noclamp

from p2parena.dealer import group
from p2parena.wire.codec import digest, flatten, pack
from p2parena.wire.keys import Key, fingerprint

from .inputs import IDENTITY, ORDER_TWO, any_value, fixed, fixed_scalar, unreduced


def encoding():
    edges = [0, 127, 128, 255, 256, 2**16 - 1, 2**16, 2**32 - 1, 2**32, 2**64 - 1]
    edges += [-1, -32, -33, -128, -129, -(2**15), -(2**15) - 1, -(2**31), -(2**31) - 1, -(2**63)]
    valid = {
        "nil and booleans": [None, False, True],
        **{f"the integer {number}": number for number in edges},
        **{f"text of {size} bytes": "a" * size for size in (0, 31, 32, 255, 256)},
        "text beyond ASCII": "\ufeffé\U0001f3b2",
        **{f"{size} bytes": fixed("bytes", size) for size in (0, 255, 256)},
        **{f"an array of {size}": [0] * size for size in (0, 15, 16)},
        "nested arrays": ["a", [b"a", [1, []]]],
    }
    invalid = {
        "nothing": "",
        "a trailing byte": "0000",
        "a cut array": "9200",
        "cut bytes": "c40200",
        "a long form of 1": "cc01",
        "a signed form of 128": "d10080",
        "a long form of -1": "d0ff",
        "a long form of text": "d90161",
        "a long form of bytes": "c5000161",
        "a long form of an array": "dc000100",
        "an empty map": "80",
        "a map": "81a16101",
        "a float": "cb3ff0000000000000",
        "an extension": "d40100",
        "the unused byte": "c1",
        "overlong UTF-8": "a2c080",
        "a surrogate": "a3eda080",
        "an array of 4097": pack([0] * 4097).hex(),
    }
    return {
        "valid": [{"name": name, "value": any_value(v), "hex": pack(v)} for name, v in valid.items()],
        "invalid": [{"name": name, "hex": raw} for name, raw in invalid.items()],
    }


def data():
    deep = []
    for _ in range(15):
        deep = [deep]
    valid = {
        "nil": None,
        "an empty list": [],
        "an empty record": {},
        "a list": [True, 1, "1", None, -5],
        "a record": {"kind": "played", "scores": [0, 1], "by": {"seat": 2}},
        "keys in code point order": {"\U0001f3b2": 0, "\uff21": 1, "a": 2, "B": 3, "10": 4, "9": 5},
        "16 deep": deep,
    }
    invalid = {
        "bytes": b"a",
        "no tag": [],
        "an unknown tag": [2],
        "a boolean as the tag": [False],
        "a key with no value": [1, "a"],
        "a key that is not text": [1, 1, 1],
        "keys out of order": [1, "b", 0, "a", 0],
        "a key twice": [1, "a", 0, "a", 0],
        "17 deep": flatten([deep]),
    }
    return {
        "valid": [{"name": name, "data": v, "hex": pack(flatten(v))} for name, v in valid.items()],
        "invalid": [{"name": name, "hex": pack(v)} for name, v in invalid.items()],
    }


def hashes():
    inputs = {
        "no fields": ("stream", []),
        "a card": ("card", ["high-card"]),
        "fields of each type": ("step", [fixed("head"), [[1, b"body"]], None, True, -1]),
    }
    key = Key(fixed("key 0")).public
    return {
        "hashes": [
            {
                "name": name,
                "label": label,
                "fields": any_value(fields),
                "digest": digest(label, *fields),
                "scalar": group.encode_scalar(group.hash_to_scalar(label, *fields)),
            }
            for name, (label, fields) in inputs.items()
        ],
        "fingerprints": [{"name": "a key", "key": key, "fingerprint": fingerprint(key)}],
    }


def signatures():
    key, payload = Key(fixed("key 0")), b"payload"
    good = key.sign(payload)[:64]
    a, r = fixed_scalar("a"), fixed_scalar("r")
    public, nonce = (crypto_scalarmult_ed25519_base_noclamp(group.encode_scalar(each)) for each in (a, r))

    def crafted(secret, point, nonce_secret, nonce_point, parity=0):
        """A part of order two in the key cancels exactly if k is even."""
        for number in range(256):
            k = group.reduce_scalar(hashlib.sha512(nonce_point + point + bytes([number])).digest())
            if k % 2 == parity:
                return point, bytes([number]), nonce_point + group.encode_scalar(nonce_secret + k * secret)
        raise AssertionError("no payload gives that parity")

    mixed = group.add(public, ORDER_TWO)
    cases = {
        "a plain signature": (key.public, payload, good, True),
        "another payload": (key.public, b"other", good, False),
        "another key": (public, payload, good, False),
        "S is not below L": (key.public, payload, good[:32] + unreduced(good[32:]), False),
        "the key is the identity": (*crafted(0, IDENTITY, r, nonce), False),
        "the key has order two": (*crafted(0, ORDER_TWO, r, nonce), False),
        "the key is not canonical": (*crafted(0, (2**255 - 18).to_bytes(32, "little"), r, nonce), False),
        "R is the identity": (*crafted(a, public, 0, IDENTITY), False),
        "R has mixed order": (*crafted(a, public, r, group.add(nonce, ORDER_TWO)), False),
        "a key of mixed order, where the equation holds": (*crafted(a, mixed, r, nonce), True),
        "a key of mixed order, where it holds only times 8": (*crafted(a, mixed, r, nonce, 1), False),
    }
    fields = ("key", "payload", "signature", "valid")
    return {"signatures": [{"name": n, **dict(zip(fields, case, strict=True))} for n, case in cases.items()]}
