"""GCM and XTS from Python: the manners of pycryptodome, each refusal, and a bad line."""

import random
from dataclasses import replace
from itertools import pairwise

import pytest
from Crypto.Cipher import AES
from made_up_vectors import xts
from noisy_port import NoisyPort

from slicecrypt import MODE_GCM, MODE_XTS, CheckError, InputError, TagError, UnsupportedError, connect
from slicecrypt.device import modes, packets, transfer
from slicecrypt.device.link import Request
from slicecrypt.device.modes import Settings, gcm, tagged
from slicecrypt.device.requests import loading, write

KEY, KEYS, NONCE, TWEAK = bytes(range(16)), bytes(range(32)), b"twelve bytes", b"\xff" * 15 + b"\x07"
DATA = random.Random(0).randbytes(6000)


@pytest.fixture(scope="module")
def board():
    with connect("sim://ttable32") as board:
        yield board


def sealed(text, aad=b"", nonce=NONCE, mac_len=16):
    return AES.new(KEY, AES.MODE_GCM, nonce=nonce, mac_len=mac_len).update(aad).encrypt_and_digest(text)


@pytest.mark.parametrize(
    ("nonce", "aad", "text", "mac_len"),
    [(12, 0, 0, 16), (12, 20, 0, 4), (1, 0, 15, 8), (16, 16, 32, 12), (1100, 1030, 1100, 13)],
)
def test_gcm_gives_what_pycryptodome_gives(board, nonce, aad, text, mac_len):
    nonce, aad, text = DATA[-nonce:], DATA[1:][:aad], DATA[:text]

    def new():
        return board.new(KEY, MODE_GCM, nonce=nonce, mac_len=mac_len).update(aad)

    assert new().encrypt_and_digest(text) == sealed(text, aad, nonce, mac_len)
    assert new().decrypt_and_verify(*sealed(text, aad, nonce, mac_len)) == text


def test_gcm_takes_pieces_of_any_length_between_wipes_and_other_ciphers(board, monkeypatch):
    monkeypatch.setattr(tagged, "HELD_BYTES", 20)
    out, back, counts = board.new(KEY, "gcm", verify=True, use_clmul=False), [], []
    into = board.new(KEY, "gcm", out.nonce, verify=True)
    for piece in (DATA[:7], DATA[7:40], DATA[40:45]):
        out.update(piece), into.update(piece)
    cuts = (0, 0, 1, 5, 16, 17, 70, 96, 99)
    pieces = [out.encrypt(DATA[a:b], progress=counts.append) for a, b in pairwise(cuts)]
    for piece in pieces:
        back.append(into.decrypt(piece))
        board.wipe()
    assert (b"".join(pieces), out.digest()) == sealed(DATA[:99], DATA[:45], out.nonce)
    assert (b"".join(back), sum(counts), len(out.nonce)) == (DATA[:99], 99, 16)
    into.hexverify(out.hexdigest())
    into.hexverify(out.hexdigest().encode())
    into.verify(out.digest())
    with pytest.raises(TagError):
        into.verify(bytes(16))


@pytest.mark.parametrize("part", ["nonce", "aad", "text", "tag", "short tag"])
def test_a_forgery_is_a_value_error_that_gives_no_plaintext(board, part):
    text, tag = sealed(DATA[:40], b"header")
    parts = {"nonce": NONCE, "aad": b"header", "text": text, "tag": tag[: 12 if part == "short tag" else 16]}
    if part in parts:
        parts[part] = parts[part][:-1] + bytes([parts[part][-1] ^ 1])
    cipher, output = board.new(KEY, "gcm", parts["nonce"]).update(parts["aad"]), bytearray(40)
    with pytest.raises(ValueError, match="MAC check failed") as error:
        cipher.decrypt_and_verify(parts["text"], parts["tag"], output)
    assert (error.value.exit_status, output) == (1, bytes(40))
    assert board.new(KEY, "gcm", NONCE).update(b"header").decrypt_and_verify(text, tag, output) is None
    assert output == DATA[:40]


@pytest.mark.parametrize("size", [16, 17, 47, 512, 1039, 1041])
def test_each_xts_call_is_the_next_sector(board, size):
    out, back = (board.new(KEYS, MODE_XTS, TWEAK, verify=True) for _ in range(2))
    sectors = [out.encrypt(DATA[:size]), out.encrypt(DATA[size:][:20])]
    assert sectors == [xts(KEYS, TWEAK, DATA[:size]), xts(KEYS, bytes(15) + b"\x08", DATA[size:][:20])]
    assert b"".join(map(back.decrypt, sectors)) == DATA[: size + 20]


def used(cipher, *calls):
    for name, *arguments in calls:
        getattr(cipher, name)(*arguments)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda b: b.new(KEY, "gcm", b""), "at least one byte"),
        (lambda b: b.new(KEY, "gcm", bytes(65536)), "65,535 at most"),
        (lambda b: b.new(KEY, "gcm", mac_len=11), "NIST allows tags of"),
        (lambda b: b.new(KEY, "gcm", NONCE, nonce=NONCE), "not both"),
        (lambda b: b.new(KEY, "cbc", mac_len=16), "no argument 'mac_len'"),
        (lambda b: used(b.new(KEY, "gcm"), ("encrypt", b"a"), ("update", b"a")), "must come before"),
        (lambda b: used(b.new(KEY, "gcm"), ("digest",), ("encrypt", b"a")), "has ended"),
        (
            lambda b: used(b.new(KEY, "gcm", NONCE), ("decrypt", b"a"), ("digest",)),
            "both encrypt and decrypt",
        ),
        (lambda b: used(b.new(KEY, "gcm"), ("digest",), ("verify", KEY)), "both encrypt and decrypt"),
        (lambda b: b.new(KEY, "gcm").verify(KEY), "can't decrypt without"),
        (lambda b: b.new(KEYS, "xts", TWEAK, tweak_unit=512), "needs a sector_size"),
        (lambda b: b.new(KEY * 2, "xts", TWEAK), "two XTS keys are equal"),
        (lambda b: b.new(DATA[:48], "xts", TWEAK), "XTS takes 32 or 64"),
        (lambda b: b.new(DATA[:64], "xts", TWEAK), "takes 128-bit keys, not 256"),
        (lambda b: b.new(KEYS, "xts"), "needs the first sector's tweak"),
        (lambda b: b.new(KEYS, "xts", TWEAK).encrypt(bytes(15)), "at least 16 bytes"),
        (lambda b: b.new(KEYS, "xts", TWEAK, sector_size=32).encrypt(bytes(33)), "the last sector is 1 "),
        (lambda b: used(b.new(KEYS, "xts", TWEAK, sector_size=32), *[("encrypt", KEY)] * 2), "only the last"),
        (lambda b: used(b.new(KEYS, "xts", tweak=TWEAK), *[("encrypt", KEY)] * 2), "one whole sector"),
    ],
)
def test_a_mistake_is_refused_by_name(board, call, cause):
    with pytest.raises(InputError, match=cause):
        call(board)


def test_the_host_and_the_board_each_stop_at_gcms_limit(board):
    near = tagged.Position(NONCE, 16, NONCE + b"\0\0\0\1" + bytes(16), text_bytes=gcm.MOST_TEXT - 16)
    cipher = board.new(KEY, "gcm", NONCE)
    cipher._position = near
    last_counter = AES.new(KEY, AES.MODE_ECB).encrypt(NONCE + b"\xff" * 4)
    assert cipher.encrypt(bytes(16)) == last_counter
    with pytest.raises(InputError, match="past GCM's limit"):
        cipher.encrypt(b"a")
    with pytest.raises(InputError, match="the board refused a packet: the message is past GCM"):
        board.carry_out([tagged.Packets(gcm.GCM, KEY, False, near, b"", bytes(17), bytes(16))])


@pytest.mark.parametrize(
    ("mode", "key", "size", "flags", "cause"),
    [
        ("xts", KEY * 2, 16, {}, "keys are equal"),
        ("xts", KEYS, 15, {}, "at least 16 bytes"),
        ("gcm", KEY, 16, {"tag_bytes": 5}, "a tag has 4, 8 or 12"),
        ("gcm", KEY, 16, {"tag_bytes": 16, "carry_on": 1}, "no such message"),
    ],
)
def test_the_board_refuses_what_the_host_would_and_serves_the_next(board, mode, key, size, flags, cause):
    header = write("HEADER", nonce_bytes=12) if mode == "gcm" else Request()
    packet = packets.Packet(write("IV", TWEAK) + header, DATA[:size], False, flags, tag=KEY * (mode == "gcm"))
    request = sum(packet.commands(1024), loading(Settings(key, mode, False), b""))
    with pytest.raises(InputError, match=cause):
        packet.answer(board.run(lambda: board.link.ask(request)))
    assert board.new(KEY, "gcm", NONCE).encrypt_and_digest(b"a") == sealed(b"a")


def test_verify_catches_a_board_that_accepts_a_forgery(board, monkeypatch):
    honest = packets.Packet.answer
    monkeypatch.setattr(packets.Packet, "answer", lambda *given: replace(honest(*given), authentic=True))
    with pytest.raises(CheckError, match="differs from pycryptodome"):
        board.new(KEY, "gcm", NONCE, verify=True).verify(bytes(16))


@pytest.mark.parametrize(("mode", "key"), [("gcm", KEY), ("xts", KEYS)])
def test_a_board_without_the_mode_says_so(mode, key):
    with connect(NoisyPort()) as board, pytest.raises(UnsupportedError, match=f"has no {mode.upper()} mode"):
        board.new(key, mode, TWEAK)


@pytest.mark.parametrize(
    "trouble",
    [
        {"seed": 1, "one_in": 6000, "resets": range(400, 30_000, 2300)},
        pytest.param({"seed": 5, "one_in": 700}, marks=pytest.mark.slow),
    ],
    ids=["resets", "noise"],
)
def test_messages_survive_a_bad_line(trouble):
    port, text, aad = NoisyPort(modes=modes.ALL_MODES, **trouble), DATA[:3003], DATA[-1501:]
    with connect(port) as board:
        assert board.new(KEY, "gcm", KEY).update(aad).encrypt_and_digest(text) == sealed(text, aad, KEY)
        assert board.new(KEY, "gcm", NONCE).update(aad).decrypt_and_verify(*sealed(text, aad)) == text
        faults = board.link.faults
        assert board.new(KEYS, "xts", TWEAK).encrypt(text) == xts(KEYS, TWEAK, text)
        assert board.new(KEYS, "xts", TWEAK).decrypt(xts(KEYS, TWEAK, text)) == text
        assert faults >= 4 and board.link.faults >= faults + 2


def test_a_reset_just_before_the_verdict_is_read_passes_no_forgery(monkeypatch):
    port = NoisyPort(modes=modes.ALL_MODES)
    with connect(port) as board:

        def stream(requests):
            for request in requests:
                if request == packets.read("RESULT") and not board.link.faults:
                    port.press_reset()
                    port.wait(1e-3)
                yield board.link.ask(request)

        monkeypatch.setattr(transfer.Pipeline, "_frames", lambda _, commands: list(commands))
        monkeypatch.setattr(board.link, "stream", stream)
        with pytest.raises(TagError):
            board.new(KEY, "gcm", NONCE).verify(bytes(16))
        assert board.link.faults == 1
