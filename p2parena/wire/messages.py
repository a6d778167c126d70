"""Messages as frozen classes. On the wire each is an array of its tag and then its fields, in order.

A message class is the one place that says what a message holds:

    @dataclass(frozen=True, slots=True)
    class Follow(Message):
        TAG = "follow"
        number: Count
        head: Hash

Each field's type is annotated with a `Field`, which says what a reader accepts there.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Annotated, Any, ClassVar, Generic, TypeAlias, TypeVar, get_args

from p2parena.errors import ProtocolError
from p2parena.wire import shapes
from p2parena.wire.codec import flatten, pack, unflatten, unpack
from p2parena.wire.limits import MAX_ID_CHARACTERS


def _unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Field:
    """What a field may hold on the wire, and how to turn that into the field's type and back."""

    shape: shapes.Shape
    read: Callable[[Any], Any] = _unchanged
    write: Callable[[Any], Any] = _unchanged


Count: TypeAlias = Annotated[int, Field(shapes.COUNTER)]
Hash: TypeAlias = Annotated[bytes, Field(shapes.HASH)]
Signature: TypeAlias = Annotated[bytes, Field(shapes.SIGNATURE)]
SeatNumber: TypeAlias = Annotated[int, Field(shapes.SEAT)]
Id: TypeAlias = Annotated[str, Field(shapes.text(MAX_ID_CHARACTERS))]
Flag: TypeAlias = Annotated[bool, Field(shapes.boolean)]
Seats: TypeAlias = Annotated[tuple[int, ...], Field(shapes.seats)]
GameData: TypeAlias = Annotated[Any, Field(shapes.data, read=unflatten, write=flatten)]


class Message:
    """The base of all that is sent or journalled as a tagged array."""

    __slots__ = ()
    TAG: ClassVar[str]

    def to_bytes(self) -> bytes:
        values = [field.write(getattr(self, name)) for name, field in _fields(type(self)).items()]
        return pack((self.TAG, *values))


_FIELDS: dict[type, dict[str, Field]] = {}


def _fields(kind: Any) -> dict[str, Field]:
    """A message class's fields by name, read from its annotations once."""
    if kind not in _FIELDS:
        _FIELDS[kind] = {each.name: get_args(each.type)[1] for each in fields(kind)}
    return _FIELDS[kind]


M = TypeVar("M", bound=Message, covariant=True)


class MessageReader(Generic[M]):
    """Reads untrusted bytes as a message of one of some kinds. `what` names the bytes in an error."""

    def __init__(self, what: str, *kinds: type[M]) -> None:
        self._what = what
        self._kinds = {kind.TAG: kind for kind in kinds}
        self._known = shapes.tagged(
            {kind.TAG: tuple(field.shape for field in _fields(kind).values()) for kind in kinds}
        )

    def read(self, raw: bytes) -> M:
        """Raises `ProtocolError` unless `raw` is the one encoding of such a message."""
        tag, *values = unpack(raw, self._fits, self._what)
        if tag not in self._kinds:
            raise ProtocolError(f"{self._what} is of a kind that does not belong here", "malformed")
        kind = self._kinds[tag]
        return kind(*[field.read(value) for field, value in zip(_fields(kind).values(), values, strict=True)])

    def _fits(self, value: Any) -> bool:
        """Another kind passes here, so that it gets an error of its own."""
        if self._known(value):
            return True
        return type(value) is tuple and bool(value) and type(value[0]) is str and value[0] not in self._kinds
