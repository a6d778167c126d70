"""Repeatable inputs, ways to spoil them, and their JSON form."""

import hashlib
from itertools import count

from p2parena.dealer import group
from p2parena.wire.limits import MAX_COUNTER

IDENTITY = (1).to_bytes(32, "little")
ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


def fixed(label, size=32):
    return hashlib.shake_256(label.encode()).digest(size)


def fixed_stream(label):
    numbers = count()
    return lambda size: fixed(f"{label} {next(numbers)}", size)


def fixed_scalar(label):
    return group.reduce_scalar(fixed(label, 64))


def any_value(value):
    if isinstance(value, bytes):
        return {"hex": value.hex()}
    if isinstance(value, list | tuple):
        return [any_value(item) for item in value]
    return {"int": str(value)} if type(value) is int and abs(value) > MAX_COUNTER else value


def flipped(raw, index):
    changed = bytearray(raw)
    changed[index] ^= 1
    return bytes(changed)


def unreduced(scalar):
    return (int.from_bytes(scalar, "little") + group.ORDER).to_bytes(32, "little")
