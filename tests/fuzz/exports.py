"""`verify` with an export. The input's first byte picks a transcript, and the rest is the export."""

import json
from functools import cache
from pathlib import Path

from p2parena import verify
from tests.log.test_exports import ODD_VALUES, places

VECTORS = Path(__file__).parents[2] / "protocol" / "vectors" / "exports.json"


@cache
def _pairs():
    return json.loads(VECTORS.read_text())["games"]


def samples():
    return [bytes([index]) + pair["export"].encode() for index, pair in enumerate(_pairs())]


def target(data):
    pair = _pairs()[int.from_bytes(data[:1], "big") % len(_pairs())]
    verdict = verify(bytes.fromhex(pair["hex"]), export=data[1:])
    json.dumps(verdict.to_json())
    assert "code failed" not in verdict.reason, verdict.reason
    if verdict.status == "attested":
        assert list(verdict.winners) == json.loads(pair["export"])["result"]["winners"]
    return verdict.status


def mutate(data, rng):
    """Put an edge case, or a part from elsewhere in the file, in one place."""
    try:
        export = json.loads(data[1:])
        spots = list(places(export))
    except (ValueError, RecursionError):
        return None
    if not spots:
        return None
    (holder, key), (source, at) = rng.choice(spots), rng.choice(spots)
    holder[key] = json.loads(json.dumps(rng.choice([source[at], rng.randrange(20), rng.choice(ODD_VALUES)])))
    return data[:1] + json.dumps(export).encode()
