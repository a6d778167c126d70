"""`verify` and `replay`, on raw files and on records that the whole table has signed whatever they say."""

import io
import json
from contextlib import suppress
from dataclasses import asdict

from p2parena import ProtocolError, TranscriptError, replay, verify
from p2parena.log.chain import Chain
from p2parena.log.charter import read_charter
from p2parena.log.messages import Ack, Entry, signature
from p2parena.log.regroup import check_regroup_step
from p2parena.log.steps import Certificate, Ordinary, StoredEntry, read_record, write_record
from p2parena.log.transcript import read_transcript, write_transcript
from p2parena.registry import rules_finder
from p2parena.testing.tiny import TINY
from p2parena.wire.codec import pack
from tests.fuzz.scripts import closed, frame, load, mutate, opened
from tests.fuzz.tables import NAMES, keys, recorded

__all__ = ["mutate", "samples", "target"]


def samples():
    files = {name: recorded(name)[0].peers[0].transcript() for name in NAMES}
    scripts = [pack((name, opened(list(read_transcript(io.BytesIO(file)))))) for name, file in files.items()]
    return [files["whole"], files["cheated"], *scripts]


def target(data):
    match load(data):
        case (str(name), tuple(records)) if name in NAMES and records:
            seats = keys(recorded(name)[0])
            data = write_transcript(_signed([frame(record) for record in closed(records, seats)], seats))
    verdict = verify(data, game=TINY)
    json.dumps(verdict.to_json())
    try:
        for event in replay(data, game=TINY):
            asdict(event)
    except TranscriptError as error:
        assert error.code == verdict.status
    else:
        assert verdict.status in ("finished", "unfinished")
    return verdict.status


def _signed(records, seats):
    """The records with true signatures and heads, up to and including the first one that is refused."""
    with suppress(ProtocolError):
        chain = Chain(read_charter(records[0], rules_finder(TINY)))

        def sign(kind, seat, *fields):
            return signature(chain.messages.sign(seats[seat % len(seats)], kind, seat, *fields))

        def certify(epoch):
            place = (epoch, chain.tip.number, chain.tip.head)
            return Certificate(*place, tuple(sign(Ack, seat, *place) for seat in chain.tip.members))

        for index in range(1, len(records)):
            record = read_record(records[index])
            if isinstance(record, Certificate):
                records[index] = write_record(certify(record.epoch))
            elif isinstance(record, Ordinary):
                asked = chain.dealer.asked
                step = Ordinary(
                    tuple(StoredEntry(s, body, sign(Entry, s, asked, body)) for s, body, _ in record.entries)
                )
                records[index] = write_record(step)
                chain.apply(chain.check_step(step))
            else:
                regroup = record._replace(base=certify(record.base.epoch))
                records[index] = write_record(regroup)
                chain.apply(check_regroup_step(chain, regroup))
    return records
