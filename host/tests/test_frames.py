"""The frame codec."""

from hypothesis import given, seed
from hypothesis import strategies as st

from slicecrypt.device.link import frames

awkward = st.lists(st.sampled_from(b"\xc0\xdb\xdc\xdd") | st.integers(0, 255), max_size=60).map(bytes)


def test_a_frame_is_slip_around_the_standard_crc():
    # CRC-32's published check value is cbf43926.
    assert frames.encode(b"123456789") == b"123456789\x26\x39\xf4\xcb\xc0"
    assert frames.encode(b"\xc0\xdb").startswith(b"\xdb\xdc\xdb\xdd")


@seed(1055)
@given(st.lists(awkward, max_size=5), st.integers(1, 20))
def test_frames_come_back_however_the_bytes_are_split(bodies, piece):
    line, decoder = b"".join(map(frames.encode, bodies)), frames.Decoder()
    assert [body for n in range(0, len(line), piece) for body in decoder.feed(line[n : n + piece])] == bodies


@seed(1055)
@given(awkward.filter(len), st.data())
def test_one_damaged_byte_never_gives_another_body_and_spares_the_next_frame(body, data):
    line = frames.encode(body)
    at = data.draw(st.integers(0, len(line) - 1))
    damaged = line[:at] + data.draw(st.binary(max_size=2)) + line[at + 1 :]
    *first, last = frames.Decoder().feed(damaged + frames.END + frames.encode(b"next"))
    assert set(first) <= {None, body, b""}
    assert last == b"next"


def test_endless_noise_takes_bounded_memory():
    decoder = frames.Decoder()
    for _ in range(100):
        assert decoder.feed(bytes(10_000)) == []
    assert len(decoder._rest) <= frames.LONGEST
    assert decoder.feed(frames.END + frames.encode(b"ok")) == [None, b"ok"]
