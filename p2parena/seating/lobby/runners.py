"""A seat that one player's computer runs for another person. Neither can be claimed without the other."""

from collections.abc import Sequence

from p2parena.errors import ProtocolError, TableError
from p2parena.log.charter import Place, check_runners
from p2parena.seating.lobby.messages import Sit
from p2parena.seating.person import Person
from p2parena.wire.codec import pack
from p2parena.wire.keys import SIGNATURE_BYTES, is_signed


def no_runner() -> TableError:
    return TableError("The player whose computer runs this seat is not in the lobby.", "no-runner")


def vouch(runner: Person | None, lobby: bytes, key: bytes) -> tuple[bytes | None, bytes | None]:
    """The `runner` and `voucher` of the `Sit` that has this key."""
    if runner is None:
        return None, None
    runner.runs.add(key)
    return runner.key.public, runner.key.sign(_payload(lobby, key))[:SIGNATURE_BYTES]


def check_voucher(request: Sit, lobby: bytes) -> None:
    """For the host. Raises `ProtocolError`."""
    if request.runner is None:
        return
    payload = _payload(lobby, request.place.key)
    if request.voucher is None or not is_signed(request.voucher + payload, request.runner):
        raise ProtocolError("the player who is said to run that seat has not signed so", "bad-signature")


def own_runner(places: Sequence[Place], seat: int, person: Person) -> int | None:
    """Who runs a guest's own seat in a roster. Raises `ProtocolError` unless that is the truth."""
    check_runners([place.run_by for place in places], len(places))
    said = places[seat].run_by
    said_key = None if said is None else places[said].key
    if said_key != (None if person.runner is None else person.runner.key.public):
        raise ProtocolError("the roster is wrong about who runs this player's seat", "bad-charter")
    return said


def check_seats_run(places: Sequence[Place], seat: int, person: Person) -> None:
    """Before a guest signs. Raises `ProtocolError` if it is said to run a stranger's seat."""
    if any(place.run_by == seat and place.key not in person.runs for place in places):
        raise ProtocolError("step 0 says that this player runs a seat that they do not", "bad-charter")


def _payload(lobby: bytes, key: bytes) -> bytes:
    return pack(("p2parena/runs", lobby, key))
