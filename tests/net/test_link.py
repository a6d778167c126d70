import pytest
import trio
from trio.testing import lockstep_stream_pair, memory_stream_pair

from p2parena import ProtocolError
from p2parena.net.transport.link import MAX_QUEUED_BYTES, Link, LinkLostError
from p2parena.wire.limits import MAX_MESSAGE_BYTES


async def test_frames_survive_any_split():
    near, far = memory_stream_pair()
    link = Link(near)
    for byte in b"\0\0\0\2hi" + bytes(4) + b"\0\0\0\3you":
        await far.send_all(bytes([byte]))
    assert await link.receive_all(3) == [b"hi", b"you"]


async def test_an_oversized_frame_is_refused_from_its_length_alone():
    near, far = memory_stream_pair()
    link = Link(near)
    await far.send_all((MAX_MESSAGE_BYTES + 1).to_bytes(4, "big"))
    with pytest.raises(ProtocolError, match=f"over the limit of {MAX_MESSAGE_BYTES}"):
        async with link.running(1, 10):
            await link.receive(MAX_MESSAGE_BYTES)


async def test_a_slow_reader_loses_its_link_and_cannot_grow_the_queue(autojump_clock):
    link, most = Link(lockstep_stream_pair()[0]), 0
    with pytest.raises(LinkLostError):
        async with link.running(1, 1000):
            for _ in range(3 * MAX_QUEUED_BYTES // 100_000):
                link.post(bytes(100_000))
                most = max(most, len(link._queued))
                await trio.sleep(0.01)
    assert 0 < most <= MAX_QUEUED_BYTES


async def test_keep_alives_hold_an_idle_link_and_silence_ends_it(autojump_clock):
    near, far = map(Link, memory_stream_pair())

    async def stay_a_minute():
        async with far.running(1, 3):
            await trio.sleep(60)

    async with trio.open_nursery() as nursery:
        nursery.start_soon(stay_a_minute)
        with pytest.raises(LinkLostError):
            async with near.running(1, 3):
                await near.receive(1)
    assert 60 < trio.current_time() < 65
