"""A fuzzer's input as a tree, so that it can reach inside encoded and signed bytes.

A script is msgpack. In it, `["$pack", value]` stands for that value's encoding, and `["$sign", payload]` for
the payload under the real signature of the seat that it names.
"""

import msgpack

from p2parena.wire import limits
from p2parena.wire.codec import pack
from p2parena.wire.keys import SIGNATURE_BYTES

_EDGES = (
    *(None, True, False, -1, 0, 1, 2, 3, 31, 32, 255, limits.MAX_COUNTER, 2**64 - 1, 0.5),
    *("", " ", "\x1b[2J", "x" * 25, b"", bytes(32), b"\xff" * 32, bytes(64), (), (0,), (1,), (1, "kind", 0)),
)


def load(data):
    """The tree, or None if the bytes hold none."""
    try:
        tree = msgpack.unpackb(data, use_list=False, max_map_len=0, max_ext_len=0)
    except (ValueError, msgpack.UnpackException):
        return None
    return tree if _is_plain(tree, 40) else None


def _is_plain(tree, depth):
    if type(tree) is tuple:
        return depth > 0 and all(_is_plain(item, depth - 1) for item in tree)
    return tree is None or type(tree) in (bool, int, float, str, bytes)


def opened(value):
    """Real messages as a tree."""
    if isinstance(value, tuple | list):
        return tuple(map(opened, value))
    if type(value) is bytes and len(value) not in (32, SIGNATURE_BYTES):
        if value[SIGNATURE_BYTES + 2 :].startswith(b"p2parena/"):
            return ("$sign", opened(load(value[SIGNATURE_BYTES:])))
        if type(inner := load(value)) is tuple and pack(inner) == value:
            return ("$pack", opened(inner))
    return value


def closed(tree, keys=(), fill=lambda word: word):
    """The inverse of `opened`. `fill` gives the value of a word that the harness can only know as it runs."""
    if type(tree) is not tuple:
        return fill(tree) if type(tree) is str else tree
    items = tuple(closed(item, keys, fill) for item in tree)
    match items:
        case ("$pack", value):
            return pack(value)
        case ("$sign", (_, _, int(seat), *_) as payload) if keys:
            return keys[seat % len(keys)].sign(pack(payload))
    return items


def frame(value):
    return value if type(value) is bytes else pack(value)


def mutate(data, rng):
    """Change one node: to an edge case, to a neighbour of its value, or to another node of the tree."""
    tree = load(data)
    if type(tree) is not tuple or not tree:
        return None
    nodes = list(_nodes(tree, ()))
    path, old = rng.choice(nodes[1:])
    alike = [node for _, node in nodes if type(node) is type(old)]
    new = rng.choice([rng.choice(_EDGES), rng.choice(alike), _near(old, rng), _near(old, rng)])
    return pack(_replaced(tree, path, new))


def _nodes(tree, path):
    yield path, tree
    for index, item in enumerate(tree if type(tree) is tuple else ()):
        yield from _nodes(item, (*path, index))


def _near(value, rng):
    if type(value) is int:
        return max(-1, min(2**64 - 1, value + rng.choice((-2, -1, 1, 2, 3))))
    if not isinstance(value, tuple | bytes | str) or not value:
        return not value
    at = rng.randrange(len(value))
    before, item, after = value[:at], value[at : at + 1], value[at + 1 :]
    changed = rng.randbytes(1) if type(value) is bytes else item * 2
    return rng.choice([before + after, before + changed + after, before + after + item, before])


def _replaced(tree, path, new):
    if not path:
        return new
    return (*tree[: path[0]], _replaced(tree[path[0]], path[1:], new), *tree[path[0] + 1 :])
