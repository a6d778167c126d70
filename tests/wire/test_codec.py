import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2parena.errors import ProtocolError
from p2parena.wire import shapes
from p2parena.wire.codec import flatten, pack, unflatten, unpack
from p2parena.wire.keys import Key, is_signed

DATA = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=4),
    max_leaves=12,
)


@given(DATA)
def test_data_survives_the_wire(value):
    assert repr(flatten(unflatten(unpack(pack(flatten(value)), shapes.data, "it")))) == repr(flatten(value))
    assert unflatten(flatten(value)) == value


@given(st.binary(max_size=12))
def test_any_bytes_are_refused_or_are_the_one_encoding(raw):
    try:
        value = unpack(raw, shapes.data, "it")
    except ProtocolError:
        return
    assert pack(flatten(unflatten(value))) == raw


@pytest.mark.parametrize(
    "raw",
    [
        pytest.param(b"", id="empty"),
        pytest.param(b"\xcc\x01", id="a long spelling of 1"),
        pytest.param(b"\x01\x01", id="trailing bytes"),
        pytest.param(msgpack.packb(1.0), id="float"),
        pytest.param(msgpack.packb({}), id="empty map"),
        pytest.param(msgpack.packb({"a": 1}), id="map"),
        pytest.param(msgpack.packb(msgpack.ExtType(1, b"")), id="extension"),
        pytest.param(msgpack.packb(msgpack.Timestamp(1)), id="timestamp"),
        pytest.param(b"\xa1\xff", id="bad UTF-8"),
        pytest.param(b"\xdd\xff\xff\xff\xff", id="huge array"),
        pytest.param(b"\x92\x00" * 17 + b"\x00", id="too deep"),
        pytest.param(b"\x91" * 100_000, id="far too deep"),
        pytest.param(pack((1, "b", 0, "a", 0)), id="keys out of order"),
        pytest.param(pack((1, "a", 0, "a", 0)), id="a key twice"),
        pytest.param(pack((True, "a", 0)), id="true as a tag"),
    ],
)
def test_what_is_not_canonical_is_refused(raw):
    with pytest.raises(ProtocolError, match=r"^the thing "):
        unpack(raw, shapes.data, "the thing")


def test_true_is_not_one():
    assert shapes.SEAT(1)
    assert not shapes.SEAT(True)


def test_a_float_cannot_be_signed():
    with pytest.raises(TypeError, match="float"):
        flatten({"life": 0.5})


def test_a_signature_has_no_second_spelling():
    key = Key(bytes(32))
    signed = key.sign(b"hello")
    order = 2**252 + 27742317777372353535851937790883648493
    larger = (int.from_bytes(signed[32:64], "little") + order).to_bytes(32, "little")
    assert is_signed(signed, key.public)
    assert not is_signed(signed[:32] + larger + signed[64:], key.public)
